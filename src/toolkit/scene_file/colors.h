#pragma once

#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

// In sRGB, perhaps beyond 0 to 1.
Color read_color(const Value& value, Source& source);
Float4 linear_rgba(const Value& value, Source& source);
Float3 linear_rgb(const Value& value, Source& source);

// Colours along the numbers, mixed in stored values.
struct Ramp {
    std::vector<std::pair<double, Color>> stops{{0, kBlack}, {1, kWhite}};

    Color at(double place) const;
};

// A list, spread from 0 to 1, or {PLACE: COLOUR, ...}.
Ramp read_ramp(const Value& value, Source& source);

// How stored values that are not sRGB's are to be understood.
class ColorSpace {
public:
    // "primaries", "gamma" and "profile".
    Fields fields(Source& source);
    bool is_srgb() const { return !to_srgb_ && !transfer_ && !profile_; }
    bool has_profile() const { return bool(profile_); }
    Vec3 to_srgb(std::span<const double> channels) const;

private:
    std::optional<Mat3> to_srgb_;
    std::optional<Transfer> transfer_;
    std::shared_ptr<const IccConversion> profile_;
};

// "palette", "colors", "levels" and "dither".
Fields few_color_fields(OutputSettings& output, Source& source);

}  // namespace rastrum::scene_file

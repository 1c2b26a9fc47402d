// ICC profiles, through Little CMS.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "rastrum/color.h"

namespace rastrum {

// A grey, RGB or CMYK profile.
class IccProfile {
public:
    explicit IccProfile(std::vector<uint8_t> bytes);
    static IccProfile load(const std::string& file);
    static IccProfile srgb();

    // 1, 3 or 4.
    int channels() const { return channels_; }
    // As an image file would embed it.
    std::span<const uint8_t> bytes() const { return bytes_; }

private:
    std::vector<uint8_t> bytes_;
    int channels_ = 0;
};

enum class RenderingIntent { perceptual, relative_colorimetric, saturation, absolute_colorimetric };

// Converts colours from one profile to another. Any number of threads may use it.
class IccConversion {
public:
    IccConversion(const IccProfile& from, const IccProfile& to,
                  RenderingIntent intent = RenderingIntent::relative_colorimetric);

    // Any number of colours, channel after channel, each from 0 to 1. In CMYK, 1 is full ink.
    std::vector<double> operator()(std::span<const double> colors) const;

private:
    std::shared_ptr<void> transform_;
    int from_channels_, to_channels_;
};

}  // namespace rastrum

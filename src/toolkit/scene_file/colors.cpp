#include "toolkit/scene_file/colors.h"

#include <algorithm>

#include "rastrum/color_models.h"
#include "toolkit/scene_file/keyframes.h"

namespace rastrum::scene_file {
namespace {

// Channels from 0 to 255 are a common slip, and would otherwise give a blinding white.
std::vector<double> channels(const Value& value, size_t least, size_t most) {
    std::vector<double> parts = numbers(value, least, most);
    for (const Value* item : value.items)
        if (number(*item) < 0 || number(*item) > 1)
            item->fail({"a colour's channels run from 0 to 1; for more light, write {linear: [r, g, b]}"});
    return parts;
}

Primaries read_primaries(const Value& value) {
    if (!value.is_mapping())
        return std::array{Primaries::srgb(), Primaries::display_p3(), Primaries::adobe_rgb(), Primaries::rec2020(),
                          Primaries::prophoto()}[word_index(value, "srgb display_p3 adobe_rgb rec2020 prophoto")];
    Primaries primaries = Primaries::srgb();
    read(value, {{"red", primaries.red, vec2},
                 {"green", primaries.green, vec2},
                 {"blue", primaries.blue, vec2},
                 {"white", primaries.white, vec2}});
    return primaries;
}

template <class Model>
Model triple(const Value& value) {
    const Vec3 parts = vec3(value);
    return {parts.x, parts.y, parts.z};
}

Color cmyk_color(const Value& value, const ColorSpace& space) {
    const std::vector<double> inks = channels(value, 4, 4);
    return space.has_profile() ? Color::from_rgb(space.to_srgb(inks))
                               : to_color(Cmyk{inks[0], inks[1], inks[2], inks[3]});
}

Color model_color(const Value& value, Source& source) {
    using V = const Value&;
    Color color;
    double alpha = 1;
    ColorSpace space;
    YuvMatrix matrix = YuvMatrix::bt601;
    const Fields models{
        {"rgb", color, [&](V v) { return Color::from_rgb(space.to_srgb(channels(v, 3, 3))); }},
        {"linear", color, [](V v) { return Color::from_rgb(Transfer::srgb().encode(factors3(v))); }},
        {"hsv", color, [](V v) { return to_color(triple<Hsv>(v)); }},
        {"hls", color, [](V v) { return to_color(triple<Hls>(v)); }},
        {"yuv", color, [&](V v) { return to_color(triple<Yuv>(v), matrix); }},
        {"cmy", color, [](V v) { return to_color(triple<Cmy>(v)); }},
        {"cmyk", color, [&](V v) { return cmyk_color(v, space); }},
        {"xyz", color, [](V v) { return to_color(triple<Xyz>(v)); }},
        {"xyy", color, [](V v) { return to_color(to_xyz(Vec2(vec3(v)), vec3(v).z)); }},
        {"lab", color, [](V v) { return to_color(to_xyz(triple<Lab>(v))); }},
    };
    read(value, Fields{{"alpha", alpha, fraction}, {"matrix", matrix, one_of<YuvMatrix>("bt601 bt709 bt2020")}} +
                    space.fields(source) + models);
    check_alternatives(value, models, true);
    if (!space.is_srgb() && !value.find("rgb") && !(value.find("cmyk") && space.has_profile()))
        value.fail({"primaries and gamma go with rgb, and a profile with rgb or cmyk"});
    for (int channel = 0; channel < 3; ++channel) detail::check_range(color.rgb()[channel], -1e9, 1e9, "a channel");
    return color.with_alpha(alpha);
}

DitherStyle read_dither(const Value& value) {
    DitherStyle style;
    read_short(
        value,
        {{"method", style.method, one_of<DitherMethod>("none ordered halftone floyd_steinberg jarvis stucki")},
         {"linear_light", style.linear_light, boolean},
         {"matrix_size", style.matrix_size, [](const Value& size) { return 2 << word_index(size, "2 4 8 16 32 64"); }},
         {"dot_spacing", style.dot_spacing, between(2, 1024)},
         {"screen_angle", style.screen_angle, angle}});
    return style;
}

}  // namespace

Color read_color(const Value& value, Source& source) {
    if (value.is_mapping()) return model_color(value, source);
    if (is_number(value)) return Color::from_rgb(Vec3(fraction(value)));
    if (!value.is_list()) return located(value, [](const Value& name) { return Color::parse(text(name)); });
    const std::vector<double> parts = channels(value, 3, 4);
    return {parts[0], parts[1], parts[2], parts.size() == 4 ? parts[3] : 1};
}

Float4 linear_rgba(const Value& value, Source& source) {
    return glm::max(linear_color(read_color(value, source)), 0.0f);
}
Float3 linear_rgb(const Value& value, Source& source) { return linear_rgba(value, source); }

Color Ramp::at(double place) const {
    const auto above =
        std::upper_bound(stops.begin(), stops.end(), place, [](double x, const auto& stop) { return x < stop.first; });
    if (above == stops.begin()) return above->second;
    const auto& below = above[-1];
    return above == stops.end()
               ? below.second
               : mix(below.second, above->second, (place - below.first) / (above->first - below.first));
}

Ramp read_ramp(const Value& value, Source& source) {
    Ramp ramp{{}};
    if (value.is_mapping()) {
        for (const auto& [place, color] : by_number(value)) ramp.stops.emplace_back(place, read_color(*color, source));
        return ramp;
    }
    for (const Value* color : list(value, 2))
        ramp.stops.emplace_back(double(ramp.stops.size()) / double(value.items.size() - 1), read_color(*color, source));
    return ramp;
}

Fields ColorSpace::fields(Source& source) {
    const auto read_profile = [&source](const Value& value) {
        const std::string path = source.path(value);
        auto& conversion = source.load().profiles[path];
        if (!conversion) conversion = std::make_shared<const IccConversion>(IccProfile::load(path), IccProfile::srgb());
        return conversion;
    };
    return {{"primaries", to_srgb_,
             [](const Value& value) { return rgb_conversion(read_primaries(value), Primaries::srgb()); }},
            {"gamma", transfer_, [](const Value& value) { return Transfer::gamma(number_in(value, 0.1, 10)); }},
            {"profile", profile_, read_profile}};
}

Vec3 ColorSpace::to_srgb(std::span<const double> channels) const {
    if (profile_) {
        const std::vector<double> converted = (*profile_)(channels);
        if (converted.size() != 3) detail::fail({"the profile is not for colours of ", channels.size(), " channels"});
        return {converted[0], converted[1], converted[2]};
    }
    const Vec3 stored(channels[0], channels[1], channels[2]);
    if (is_srgb()) return stored;
    return Transfer::srgb().encode(to_srgb_.value_or(Mat3(1)) * transfer_.value_or(Transfer::srgb()).decode(stored));
}

Fields few_color_fields(OutputSettings& output, Source& source) {
    const auto entry = [&source](const Value& value) { return read_color(value, source).to_rgba8(); };
    return {{"palette", output.palette, list_of(entry, 1, 256)},
            {"colors", output.colors, whole(1, 256)},
            {"levels", output.levels, whole(2, 256)},
            {"dither", output.dither, read_dither}};
}

}  // namespace rastrum::scene_file

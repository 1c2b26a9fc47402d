// sRGB's curve is that of IEC 61966-2-1, and colour names are those of CSS 2.1.
#include "rastrum/color.h"

#include <algorithm>
#include <charconv>

#include "toolkit/color/srgb_table.h"
#include "toolkit/support/check.h"
#include "toolkit/support/portable_math.h"
#include "toolkit/support/text.h"

namespace rastrum {
namespace {

constexpr std::array<std::array<std::string_view, 2>, 19> kColorNames{{
    {"black", "#000"},     {"silver", "#c0c0c0"}, {"gray", "#808080"},   {"grey", "#808080"},      {"white", "#fff"},
    {"maroon", "#800000"}, {"red", "#f00"},       {"purple", "#800080"}, {"fuchsia", "#f0f"},      {"green", "#008000"},
    {"lime", "#0f0"},      {"olive", "#808000"},  {"yellow", "#ff0"},    {"navy", "#000080"},      {"blue", "#00f"},
    {"teal", "#008080"},   {"aqua", "#0ff"},      {"orange", "#ffa500"}, {"transparent", "#0000"},
}};

uint8_t to_byte(double channel) {
    detail::check_finite(channel, "a colour's channel");
    return uint8_t(unsigned(std::clamp(channel, 0.0, 1.0) * 510 + 1) / 2);
}

}  // namespace

Color Color::parse(std::string_view text) {
    std::string code = detail::lower_case(text);
    code.erase(code.find_last_not_of(" \t\r\n") + 1).erase(0, code.find_first_not_of(" \t\r\n"));
    for (const auto& [name, hex] : kColorNames)
        if (code == name) code = hex;
    const bool known_length = code.size() == 4 || code.size() == 5 || code.size() == 7 || code.size() == 9;
    if (!known_length || code[0] != '#' || code.find_first_not_of("0123456789abcdef", 1) != std::string::npos)
        detail::fail({"\"", text, "\" is not a colour; write #rgb, #rrggbb, #rrggbbaa or a name such as navy"});
    const size_t digits = code.size() < 7 ? 1 : 2;
    Vec4 channels(1);
    for (int i = 0; 1 + i * digits < code.size(); ++i) {
        int value = 0;
        std::from_chars(&code[1 + i * digits], &code[1 + (i + 1) * digits], value, 16);
        channels[i] = (digits == 1 ? value * 17 : value) / 255.0;
    }
    return from_rgb(Vec3(channels), channels.a);
}

Rgba8 Color::to_rgba8() const { return {to_byte(r), to_byte(g), to_byte(b), to_byte(a)}; }

Transfer Transfer::gamma(double exponent) {
    detail::check_positive(exponent, "gamma");
    return Transfer(exponent);
}

double Transfer::decode(double stored) const {
    detail::check_finite(stored, "a colour's channel");
    if (stored < 0) return -decode(-stored);
    if (exponent_ == 1 || stored == 1) return stored;
    if (exponent_ != 0) return portable::pow(stored, exponent_);
    return stored <= 0.04045 ? stored / 12.92 : portable::pow((stored + 0.055) / 1.055, 2.4);
}

double Transfer::encode(double light) const {
    detail::check_finite(light, "a colour's channel");
    if (light < 0) return -encode(-light);
    if (exponent_ == 1 || light == 1) return light;
    if (exponent_ != 0) return portable::pow(light, 1 / exponent_);
    return light <= 0.0031308 ? light * 12.92 : 1.055 * portable::pow(light, 1 / 2.4) - 0.055;
}

detail::SrgbTable::SrgbTable() {
    for (size_t i = 0; i < light_.size(); ++i) light_[i] = float(Transfer::srgb().decode(double(i) / 255));
    for (size_t i = 0; i < stored_.size(); ++i) stored_[i] = to_byte(Transfer::srgb().encode(double(i) / kSteps));
}

const detail::SrgbTable& detail::SrgbTable::get() {
    static const SrgbTable table;
    return table;
}

}  // namespace rastrum

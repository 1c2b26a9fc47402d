#include "glsl/text/characters.h"

#include <algorithm>
#include <charconv>
#include <limits>

namespace rastrum::glsl {
namespace {

// For a number out of float's range: whether its first significant digit lies left of the point.
bool is_huge(std::string_view text) {
    const size_t mark = std::min(text.find_first_of("eE"), text.size());
    const auto point = static_cast<int64_t>(std::min(text.find('.'), mark));
    const int64_t magnitude = point - static_cast<int64_t>(text.find_first_of("123456789"));
    if (mark == text.size()) return magnitude > 0;
    constexpr uint64_t kBeyondAnyText = uint64_t{1} << 40;
    const std::string_view digits = text.substr(mark + (is_digit(text[mark + 1]) ? 1 : 2));
    const auto exponent = static_cast<int64_t>(std::min(parse_digits(digits).value_or(kBeyondAnyText), kBeyondAnyText));
    return magnitude + (text[mark + 1] == '-' ? -exponent : exponent) > 0;
}

}  // namespace

std::optional<uint64_t> parse_digits(std::string_view text, int base) {
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::optional<uint64_t> parse_integer(std::string_view text) {
    if (has_unsigned_suffix(text)) text.remove_suffix(1);
    if (text.starts_with("0x") || text.starts_with("0X")) return parse_digits(text.substr(2), 16);
    return parse_digits(text, text.starts_with('0') ? 8 : 10);
}

std::optional<float> parse_float(std::string_view text) {
    float value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc::invalid_argument || end != text.data() + text.size()) return std::nullopt;
    if (error == std::errc::result_out_of_range) return is_huge(text) ? std::numeric_limits<float>::infinity() : 0.0F;
    return value;
}

}  // namespace rastrum::glsl

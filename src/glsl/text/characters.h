// Character classes and numbers, whatever the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace rastrum::glsl {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }

constexpr bool has_unsigned_suffix(std::string_view number) { return number.ends_with('u') || number.ends_with('U'); }

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

// Each takes the whole text or gives nothing.
std::optional<uint64_t> parse_digits(std::string_view text, int base = 10);
// Decimal, octal or hexadecimal, as in C, and perhaps with the suffix of an unsigned number.
std::optional<uint64_t> parse_integer(std::string_view text);
// What is too large becomes infinity, and what is too small 0.
std::optional<float> parse_float(std::string_view text);

}  // namespace rastrum::glsl

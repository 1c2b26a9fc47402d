// Checks of the caller's input. They cost a comparison; messages are built only on failure.
#pragma once

#include <cmath>
#include <span>
#include <string>
#include <string_view>

#include "rastrum/vector.h"

namespace rastrum::detail {

// The shortest text that reads back as `value`, whatever the locale.
std::string to_text(double value);
// The same, of `value` rounded to so many decimals.
std::string to_text(double value, int decimals);

// A value in an error message.
class MessagePart {
public:
    MessagePart(const char* text) : text_(text) {}
    MessagePart(std::string_view text) : text_(text) {}
    MessagePart(const std::string& text) : text_(text) {}
    template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
    MessagePart(Number number) : number_(double(number)), is_number_(true) {}

    std::string text() const;

private:
    std::string_view text_;
    double number_ = 0;
    bool is_number_ = false;
};

// Throws an Error whose message is the parts joined.
[[noreturn, gnu::cold]] void fail(std::initializer_list<MessagePart> parts);
[[noreturn, gnu::cold]] void fail_number(double value, const char* what);

inline void check_finite(double value, const char* what) {
    if (!(std::abs(value) <= kMaxMagnitude)) fail_number(value, what);
}

template <int N>
void check_finite(const Vec<N>& vector, const char* what) {
    for (int axis = 0; axis < N; ++axis) check_finite(vector[axis], what);
}

template <class Values>
void check_all_finite(const Values& values, const char* what) {
    for (const auto& value : values) check_finite(value, what);
}

inline void check_positive(double value, const char* what) {
    check_finite(value, what);
    if (value <= 0) fail({what, " is ", value, "; it must be above 0"});
}

inline void check_not_negative(double value, const char* what) {
    check_finite(value, what);
    if (value < 0) fail({what, " is ", value, "; it must not be negative"});
}

inline void check_range(double value, double low, double high, const char* what) {
    if (!(value >= low && value <= high)) fail({what, " is ", value, "; it must be from ", low, " to ", high});
}

}  // namespace rastrum::detail

#include "toolkit/support/check.h"

#include <array>
#include <charconv>

#include "rastrum/error.h"

namespace rastrum::detail {

std::string to_text(double value) {
    if (std::isnan(value)) return "NaN";
    std::array<char, 32> text{};
    char* const end = text.data() + text.size();
    const bool whole = std::abs(value) < 1e15 && value == std::floor(value);
    return {text.data(),
            (whole ? std::to_chars(text.data(), end, int64_t(value)) : std::to_chars(text.data(), end, value)).ptr};
}

std::string to_text(double value, int decimals) {
    double scale = 1;
    for (int i = 0; i < decimals; ++i) scale *= 10;
    return to_text(std::round(value * scale) / scale);
}

std::string MessagePart::text() const { return is_number_ ? to_text(number_) : std::string(text_); }

void fail(std::initializer_list<MessagePart> parts) {
    std::string message;
    for (const MessagePart& part : parts) message += part.text();
    throw Error(message);
}

void fail_number(double value, const char* what) {
    if (std::isfinite(value)) fail({what, " is ", value, "; the limit is ", kMaxMagnitude, " either side of 0"});
    fail({what, " is ", value, "; it must be a finite number"});
}

}  // namespace rastrum::detail

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rastrum/color.h"

namespace rastrum::cli {

// What was typed for an option. Each reading of it throws a Failure that says what the option takes. None depends on
// the locale.
class Value {
public:
    Value(std::string option, std::string_view text) : option_(std::move(option)), text_(text) {}

    const std::string& option() const { return option_; }
    const std::string& text() const { return text_; }

    double number(double low = -kMaxMagnitude, double high = kMaxMagnitude) const;
    double positive_number() const;
    // Typed in degrees.
    double angle(double low = -1e6, double high = 1e6) const { return radians(number(low, high)); }
    int whole_number(int low, int high) const;
    uint64_t large_whole_number() const;
    Color color() const;
    Vec3 point() const;
    // Such as "z" or "-y".
    Vec3 axis() const;
    // Of a picture.
    glm::ivec2 size() const;

    // From `least` to `most` parts. `shape` is an example for the message.
    std::vector<Value> parts(std::string_view separators, size_t least, size_t most, const char* shape) const;

    // The place of the text among words with | between them, in either case.
    size_t choice(std::string_view words) const;

    [[noreturn]] void refuse(const std::string& wanted) const;

private:
    std::string option_, text_;
};

}  // namespace rastrum::cli

#include "cli/render/value.h"

#include <charconv>
#include <optional>

#include "cli/commands.h"
#include "rastrum/error.h"
#include "rastrum/image.h"
#include "toolkit/support/check.h"
#include "toolkit/support/suggest.h"

namespace rastrum::cli {
namespace {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (size_t start = 0, end = 0; end != text.size(); start = end + 1) {
        end = std::min(text.find_first_of(separators, start), text.size());
        pieces.push_back(text.substr(start, end - start));
    }
    return pieces;
}

template <class Number>
std::optional<Number> read_number(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
    while (text.ends_with(' ') || text.ends_with('\r')) text.remove_suffix(1);
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

}  // namespace

void Value::refuse(const std::string& wanted) const {
    throw Failure(kBadUsage, option_ + " cannot take '" + text_ + "'; " + wanted);
}

double Value::number(double low, double high) const {
    const std::optional<double> value = read_number<double>(text_);
    if (!value)
        refuse(text_.find(',') == std::string::npos ? "it needs a number"
                                                    : "it needs a number with a point, such as 1.5");
    if (!(*value >= low && *value <= high))
        refuse("it must be from " + detail::to_text(low) + " to " + detail::to_text(high));
    return *value;
}

double Value::positive_number() const {
    const double value = number();
    if (value <= 0) refuse("it must be above 0");
    return value;
}

int Value::whole_number(int low, int high) const {
    const std::optional<int> value = read_number<int>(text_);
    if (!value || *value < low || *value > high)
        refuse("it needs a whole number from " + std::to_string(low) + " to " + std::to_string(high));
    return *value;
}

uint64_t Value::large_whole_number() const {
    const std::optional<uint64_t> value = read_number<uint64_t>(text_);
    if (!value) refuse("it needs a whole number, from 0 and below 2^64");
    return *value;
}

Color Value::color() const {
    // A shell takes # for the start of a comment, so it may be left out.
    const bool is_bare_code = !text_.empty() && text_.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
    try {
        return Color::parse(is_bare_code ? '#' + text_ : text_);
    } catch (const Error&) {
        refuse("it needs a colour, such as 1e90ff, '#fff' or navy");
    }
}

Vec3 Value::point() const {
    const std::vector<Value> axes = parts(",", 3, 3, "X,Y,Z");
    return {axes[0].number(), axes[1].number(), axes[2].number()};
}

Vec3 Value::axis() const {
    const size_t place = choice("x|y|z|+x|+y|+z|-x|-y|-z");
    Vec3 direction(0);
    direction[int(place % 3)] = place < 6 ? 1 : -1;
    return direction;
}

glm::ivec2 Value::size() const {
    const std::vector<Value> sides = parts("xX,", 1, 2, "a width and a height, such as 1920x1080");
    const glm::ivec2 pixels(sides.front().whole_number(1, kMaxImageSide), sides.back().whole_number(1, kMaxImageSide));
    if (size_t(pixels.x) * pixels.y > kMaxImagePixels)
        refuse("a picture may have " + std::to_string(kMaxImagePixels) + " pixels");
    return pixels;
}

std::vector<Value> Value::parts(std::string_view separators, size_t least, size_t most, const char* shape) const {
    std::vector<Value> values;
    for (const std::string_view piece : split(text_, separators)) values.emplace_back(option_, piece);
    if (values.size() < least || values.size() > most) refuse(std::string("it needs ") + shape);
    return values;
}

size_t Value::choice(std::string_view words) const {
    const std::vector<std::string_view> choices = split(words, "|");
    std::string typed = detail::lower_case(text_), list;
    std::replace(typed.begin(), typed.end(), '_', '-');  // as scene files spell them
    for (size_t i = 0; i < choices.size(); ++i) {
        if (choices[i] == typed) return i;
        list += (i == 0 ? "" : i + 1 < choices.size() ? ", " : " or ") + std::string(choices[i]);
    }
    const std::string nearest = detail::nearest_word(typed, choices);
    refuse((nearest.empty() ? "it takes " : "did you mean " + nearest + "? It takes ") + list);
}

}  // namespace rastrum::cli

// Path data, read and written by the grammar of SVG 1.1, section 8.3.
#include <charconv>

#include "rastrum/path.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

class PathScanner {
public:
    explicit PathScanner(std::string_view text) : text_(text) {
        if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
    }

    bool at_end() {
        while (at_ < text_.size() && std::string_view(" \t\r\n\f").find(text_[at_]) != std::string_view::npos) ++at_;
        return at_ == text_.size();
    }

    bool next_is_one_of(std::string_view characters) {
        return !at_end() && characters.find(text_[at_]) != std::string_view::npos;
    }
    bool next_is_argument() { return next_is_one_of("0123456789+-.,"); }

    char take_one_of(std::string_view characters, const char* description) {
        if (!next_is_one_of(characters)) expected(description);
        return text_[at_++];
    }

    bool flag() {
        skip_comma();
        return take_one_of("01", "an arc flag, 0 or 1") == '1';
    }

    double number() {
        skip_comma();
        const bool negative = next_is_one_of("+-") && text_[at_++] == '-';
        if (!next_is_one_of("0123456789.")) expected("a number");
        double value = 0;
        const auto [end, error] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), value);
        if (error != std::errc() || value > kMaxMagnitude) expected("a number no larger than 1e50");
        at_ = end - text_.data();
        return negative ? -value : value;
    }

    Vec2 pair() {
        const double x = number();
        return {x, number()};
    }

private:
    void skip_comma() { at_ += next_is_one_of(","); }

    [[noreturn]] void expected(const char* what) {
        if (at_end()) detail::fail({"path data ends where it needs ", what});
        size_t end = std::min(at_ + 12, text_.size());
        while (end < text_.size() && (text_[end] & 0xC0) == 0x80) ++end;  // never quote half a character
        detail::fail({"path data needs ", what, " at character ", at_ + 1, ": \"", text_.substr(at_, end - at_), "\""});
    }

    std::string_view text_;
    size_t at_ = 0;
};

class PathReader {
public:
    explicit PathReader(std::string_view text) : in_(text) {}

    Path read() {
        while (!in_.at_end()) {
            const char letter =
                path_.empty() ? in_.take_one_of("Mm", "M or m") : in_.take_one_of("MmLlHhVvCcSsQqTtAaZz", "a command");
            const bool relative = letter >= 'a';
            char command = char(relative ? letter - 'a' + 'A' : letter);
            do {
                run(command, relative ? path_.current_point() : Vec2(0));
                previous_ = command;
                if (command == 'M') command = 'L';
            } while (command != 'Z' && in_.next_is_argument());
        }
        return std::move(path_);
    }

private:
    void run(char command, Vec2 base) {
        const Vec2 current = path_.current_point();
        switch (command) {
            case 'M': path_.move_to(base + in_.pair()); break;
            case 'L': path_.line_to(base + in_.pair()); break;
            case 'H': path_.line_to({base.x + in_.number(), current.y}); break;
            case 'V': path_.line_to({current.x, base.y + in_.number()}); break;
            case 'C': cubic(base + in_.pair(), base); break;
            case 'S': cubic(mirrored_control('C', 'S'), base); break;
            case 'Q': quadratic(base + in_.pair(), base); break;
            case 'T': quadratic(mirrored_control('Q', 'T'), base); break;
            case 'A': arc(base); break;
            default: path_.close();
        }
    }

    // A smooth curve continues the last one only if that was of its own kind.
    Vec2 mirrored_control(char plain, char smooth) const {
        const Vec2 current = path_.current_point();
        return previous_ == plain || previous_ == smooth ? 2.0 * current - control_ : current;
    }

    void cubic(Vec2 first, Vec2 base) {
        control_ = base + in_.pair();
        path_.cubic_to(first, control_, base + in_.pair());
    }

    void quadratic(Vec2 control, Vec2 base) {
        control_ = control;
        path_.quadratic_to(control, base + in_.pair());
    }

    void arc(Vec2 base) {
        const SvgArc shape{in_.pair(), radians(in_.number()), in_.flag(), in_.flag()};
        path_.arc_to(shape, base + in_.pair());
    }

    PathScanner in_;
    Path path_;
    Vec2 control_{0};
    char previous_ = 0;
};

}  // namespace

Path Path::from_svg(std::string_view data) { return PathReader(data).read(); }

std::string Path::to_svg(std::optional<int> decimals) const {
    if (decimals) detail::check_range(*decimals, 0, 15, "the number of decimals");
    const auto text = [&](double value) {
        return decimals ? detail::to_text(value, *decimals) : detail::to_text(value);
    };
    constexpr std::array kPointCounts{1, 1, 3, 0};
    std::string data;
    const Vec2* point = points_.data();
    for (const Verb verb : verbs_) {
        data += "MLCZ"[size_t(verb)];
        for (int i = 0; i < kPointCounts[size_t(verb)]; ++i, ++point)
            data += (i > 0 ? " " : "") + text(point->x) + ' ' + text(point->y);
    }
    return data;
}

}  // namespace rastrum

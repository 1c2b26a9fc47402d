#pragma once

#include <optional>
#include <string>
#include <vector>

namespace rastrum::cli {

// The name of an output, with places for {name}, {ext} and {dir} of the input and for a frame's number: {frame},
// {frame:DIGITS}, #### or %04d.
class NamePattern {
public:
    // Throws Failure for a word in braces that is none of those.
    explicit NamePattern(const std::string& text);

    bool has_frame() const;
    // Adds a place for the frame before the name's ending.
    void add_frame();

    std::string fill(const std::string& input, int frame) const;

private:
    enum class Kind { text, name, ext, dir, frame };
    struct Piece {
        Kind kind = Kind::text;
        std::string text;
        size_t digits = 4;
    };

    static std::optional<Piece> take_place(std::string_view& rest);
    static std::optional<Piece> take_braces(std::string_view& rest);

    std::vector<Piece> pieces_{{}};  // the last is text
};

}  // namespace rastrum::cli

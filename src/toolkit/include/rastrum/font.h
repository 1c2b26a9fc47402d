#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "rastrum/path.h"

namespace rastrum {
namespace detail {
class Typeface;
}

enum class TextAlign { left, center, right };

struct TextStyle {
    std::optional<double> size;         // of the em; with none, a bitmap font's own size, or 16
    TextAlign align = TextAlign::left;  // which part of each line is at the given position
    double pen = 0.06;                  // the width of a stroke font's lines, in ems
    bool antialias = true;
};

// Text is UTF-8, set left to right with kerning. A line feed starts a new line, and a character that the font lacks
// shows as a box. Copies of a font share its data, and any number of threads may use them.
class Font {
public:
    enum class Kind { outline, bitmap, stroke };

    // Whatever FreeType reads: outlines (TrueType, OpenType, Type 1) or bitmaps (BDF, PCF).
    static Font load(const std::string& file);

    // Hershey's simplex strokes, built in: ASCII, Greek, accented Latin letters and a few signs.
    static Font hershey();

    Kind kind() const;
    const std::string& family() const;

    // These are in the units of the style's size.
    double size(const TextStyle& style) const;
    double ascent(const TextStyle& style = {}) const;
    double descent(const TextStyle& style = {}) const;
    double line_height(const TextStyle& style = {}) const;
    // How far the longest line advances.
    double width(std::string_view text, const TextStyle& style = {}) const;

    // The text about the origin, y down: a shape to fill or, from a stroke font, the centre lines to stroke.
    Path path(std::string_view text, const TextStyle& style = {}) const;

    const std::shared_ptr<detail::Typeface>& typeface() const { return typeface_; }

private:
    explicit Font(std::shared_ptr<detail::Typeface> typeface) : typeface_(std::move(typeface)) {}

    std::shared_ptr<detail::Typeface> typeface_;
};

}  // namespace rastrum

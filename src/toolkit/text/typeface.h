// Every kind of font is a source of paths, measured in ems with y down, so that one layout and one cache serve all.
#pragma once

#include <array>
#include <mutex>
#include <unordered_map>

#include "rastrum/font.h"
#include "rastrum/style.h"

namespace rastrum::detail {

struct Glyph {
    Path shape;
    double advance = 0;
    unsigned index = 0;  // the font's own number for it
    size_t serial = 0;   // counts a typeface's glyphs from 0, in the order of first use
    double reach = 0;    // no point of the shape is further than this from the origin
};

struct PlacedGlyph {
    const Glyph* glyph = nullptr;
    Vec2 position{0};
};

struct TypefaceInfo {
    Font::Kind kind = Font::Kind::outline;
    std::string family;
    double ascent = 0, descent = 0, line_height = 0;
    double usual_size = 16;
    bool bold = false, italic = false;
};

class Typeface {
public:
    explicit Typeface(TypefaceInfo info) : info_(std::move(info)) {}
    virtual ~Typeface() = default;

    const TypefaceInfo& info() const { return info_; }

    // Replaces `placed`, and returns the advance of the longest line. Glyphs live as long as the typeface.
    double lay_out(std::string_view text, TextAlign align, std::vector<PlacedGlyph>& placed);

private:
    // These are called by one thread at a time. Number 0 is the glyph for missing characters.
    virtual unsigned index_of(char32_t code) = 0;
    virtual Glyph load(unsigned index) = 0;
    virtual double load_kerning(unsigned left, unsigned right) = 0;

    double lay_out_line(std::string_view line, double y, std::vector<PlacedGlyph>& placed);
    const Glyph& glyph_for(char32_t code);
    double kerning(const Glyph& left, const Glyph& right);

    struct KernedPair {
        const Glyph *left = nullptr, *right = nullptr;
        double distance = 0;
    };

    TypefaceInfo info_;
    std::mutex mutex_;
    std::unordered_map<unsigned, Glyph> glyphs_;
    std::array<const Glyph*, 256> latin_{};
    std::array<KernedPair, 4096> recent_pairs_{};
};

// How a stroke font's lines are drawn.
inline StrokeStyle pen_style(double width, bool antialias) {
    return {.width = width, .cap = LineCap::round, .join = LineJoin::round, .antialias = antialias};
}

}  // namespace rastrum::detail

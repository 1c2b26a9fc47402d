#pragma once

#include <memory>

#include "toolkit/canvas/rasterizer.h"
#include "toolkit/text/typeface.h"

namespace rastrum::detail {

// Paints text from masks of its glyphs, each rasterized once for a size, a slant and a place within the pixel.
class GlyphCache {
public:
    explicit GlyphCache(Rasterizer& rasterizer) : rasterizer_(rasterizer) {}

    // `placement` takes ems to pixels.
    void paint(std::string_view text, const Font& font, const TextStyle& style, const Transform& placement,
               const Rect& window, const Brush& brush);

private:
    // A mask, and where its corner is from the pixel that the glyph starts in.
    struct Stamp {
        Mask mask;
        glm::ivec2 offset;
        Strips strips{mask};
    };

    // One typeface, drawn one way.
    struct Strike {
        std::shared_ptr<Typeface> typeface;
        Transform linear;
        double pen = 0;
        bool antialias = true;
        std::vector<std::unique_ptr<Stamp>> stamps;  // by glyph, and then place within the pixel
    };

    Strike& strike_for(const Font& font, const TextStyle& style, const Transform& linear);
    const Stamp& stamp_for(Strike& strike, const Glyph& glyph, glm::ivec2 phase);
    void set_shape(const Strike& strike, const Glyph& glyph, Vec2 origin, const Rect& window);

    Rasterizer& rasterizer_;
    std::vector<Strike> strikes_;
    std::vector<PlacedGlyph> placed_;
    size_t bytes_ = 0;
};

}  // namespace rastrum::detail

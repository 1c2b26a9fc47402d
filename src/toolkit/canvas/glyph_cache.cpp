#include "toolkit/canvas/glyph_cache.h"

#include <algorithm>

namespace rastrum::detail {
namespace {

constexpr int kPhases = 4;             // places within a pixel, along each axis
constexpr double kLargestStamp = 384;  // pixels from a glyph's origin; a larger glyph is quicker to draw as a path
constexpr size_t kMaxStrikes = 64, kMaxStampBytes = size_t{32} << 20;

}  // namespace

void GlyphCache::paint(std::string_view text, const Font& font, const TextStyle& style, const Transform& placement,
                       const Rect& window, const Brush& brush) {
    font.typeface()->lay_out(text, style.align, placed_);
    Strike& strike = strike_for(font, style, {placement.x_axis, placement.y_axis});
    const double scale = placement.greatest_scale();
    // A bitmap's dots stay on whole pixels.
    const int step = font.kind() == Font::Kind::bitmap ? kPhases : 1;
    const double steps_per_pixel = double(kPhases) / step;
    for (const auto& [glyph, position] : placed_) {
        const Vec2 origin = placement(position);
        const double reach = (glyph->reach + strike.pen) * scale;
        if (glyph->shape.empty() || !to_box(window).grown(reach + 1).contains(origin)) continue;
        if (reach > kLargestStamp) {
            set_shape(strike, *glyph, origin, window);
            rasterizer_.paint(brush);
            continue;
        }
        // The bias makes every origin positive, so that conversion and division round down.
        constexpr int kBias = 2 * int(kLargestStamp);
        const glm::ivec2 fine = glm::ivec2((origin + double(kBias)) * steps_per_pixel + 0.5) * step;
        const Stamp& stamp = stamp_for(strike, *glyph, fine % kPhases);
        const glm::ivec2 corner = fine / kPhases - kBias + stamp.offset;
        const Rect whole = stamp.mask.area().moved(corner.x, corner.y);
        if (window.contains(whole))
            paint_strips(stamp.strips, corner.x, corner.y, brush);
        else if (const Rect part = intersect(whole, window); !part.empty())
            paint_mask(stamp.mask, corner.x, corner.y, part, brush);
    }
}

GlyphCache::Strike& GlyphCache::strike_for(const Font& font, const TextStyle& style, const Transform& linear) {
    const double pen = font.kind() == Font::Kind::stroke ? style.pen : 0;
    const auto found = std::find_if(strikes_.begin(), strikes_.end(), [&](const Strike& strike) {
        return strike.typeface == font.typeface() && strike.linear == linear && strike.pen == pen &&
               strike.antialias == style.antialias;
    });
    if (found != strikes_.end()) return *found;
    if (strikes_.size() == kMaxStrikes) {
        strikes_.clear();
        bytes_ = 0;
    }
    return strikes_.emplace_back(Strike{font.typeface(), linear, pen, style.antialias});
}

const GlyphCache::Stamp& GlyphCache::stamp_for(Strike& strike, const Glyph& glyph, glm::ivec2 phase) {
    const size_t index = (glyph.serial * kPhases + phase.y) * kPhases + phase.x;
    if (index < strike.stamps.size() && strike.stamps[index]) return *strike.stamps[index];
    if (bytes_ > kMaxStampBytes) {
        for (Strike& each : strikes_) each.stamps.clear();
        bytes_ = 0;
    }
    const Vec2 origin = Vec2(phase) / double(kPhases);
    const Box2 box = strike.linear(glyph.shape.bounds().grown(strike.pen / 2));
    const glm::ivec2 corner(glm::floor(box.min + origin)), size = glm::ivec2(glm::ceil(box.max + origin)) - corner;
    set_shape(strike, glyph, origin - Vec2(corner), {0, 0, size.x, size.y});
    strike.stamps.resize(std::max(strike.stamps.size(), index + 1));
    strike.stamps[index] = std::make_unique<Stamp>(Stamp{rasterizer_.mask(), corner});
    bytes_ += strike.stamps[index]->mask.bytes() + strike.stamps[index]->strips.coverage.size();
    return *strike.stamps[index];
}

void GlyphCache::set_shape(const Strike& strike, const Glyph& glyph, Vec2 origin, const Rect& window) {
    const Transform transform = Transform::translation(origin) * strike.linear;
    if (strike.typeface->info().kind == Font::Kind::stroke)
        rasterizer_.set_stroke(glyph.shape, transform, pen_style(strike.pen, strike.antialias), window);
    else
        rasterizer_.set_fill(glyph.shape, transform, {FillRule::nonzero, strike.antialias}, window);
}

}  // namespace rastrum::detail

#include "rastrum/pixel_canvas.h"

#include "toolkit/canvas/glyph_cache.h"
#include "toolkit/canvas/pixel.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

using detail::kBlock;

void multiply_masks(detail::Mask& mask, const detail::Mask& outer) {
    const Rect area = mask.area();
    for (int y = area.y0; y < area.y1; ++y)
        for (int x = area.x0; x < area.x1; ++x)
            *mask.at(x, y) = uint8_t(detail::multiply_bytes(*mask.at(x, y), *outer.at(x, y)));
}

void paint_span(const PixelSpan& span, const detail::Brush& brush) {
    using detail::kOne;
    detail::paint_box({span.x0 * kOne, span.y * kOne, span.x1 * kOne, (span.y + 1) * kOne}, brush);
}

bool pixels_match(uint32_t a, uint32_t b, int tolerance) {
    for (int shift = 0; shift < 32; shift += 8)
        if (std::abs(int(a >> shift & 255) - int(b >> shift & 255)) > tolerance) return false;
    return true;
}

}  // namespace

struct PixelCanvas::State {
    struct alignas(kBlock * sizeof(uint32_t)) PixelBlock {
        std::array<uint32_t, kBlock> pixels;
    };

    // Drawing shows inside `area`, through the mask if there is one.
    struct Clip {
        Rect area;
        std::shared_ptr<const detail::Mask> mask;
    };

    // Spare blocks at the end take what a vector or a prefetch overhangs the last row by.
    State(int width, int height, Blending blending)
        : stride(detail::padded_width(0, width)),
          blocks(stride / kBlock * height + 3),
          linear_light(blending == Blending::linear_light),
          clip{{0, 0, width, height}} {}

    uint32_t* row(int y) { return reinterpret_cast<uint32_t*>(blocks.data()) + y * stride; }
    Window window() const { return {{clip.area.x0, clip.area.y0}, {clip.area.x1, clip.area.y1}}; }

    detail::Brush brush(const Color& color) {
        const Rgba8 bytes = color.to_rgba8();
        return {row(0),  stride,          detail::premultiplied({bytes.r, bytes.g, bytes.b, 255}),
                bytes.a, clip.mask.get(), linear_light};
    }

    size_t stride;
    std::vector<PixelBlock> blocks;
    bool linear_light;
    Clip clip;
    std::vector<Clip> saved;
    detail::Rasterizer rasterizer;
    detail::GlyphCache glyphs{rasterizer};
};

PixelCanvas::PixelCanvas(int width, int height, const Color& background, Blending blending)
    : Canvas(width, height), state_(std::make_unique<State>(width, height, blending)) {
    if (background != kTransparent) clear(background);
}

PixelCanvas::PixelCanvas(const Image& background, Blending blending)
    : PixelCanvas(background.width(), background.height(), kTransparent, blending) {
    for (int y = 0; y < height(); ++y)
        std::transform(&background(0, y), &background(0, y) + width(), state_->row(y), detail::premultiplied);
}

PixelCanvas::PixelCanvas(PixelCanvas&&) noexcept = default;
PixelCanvas& PixelCanvas::operator=(PixelCanvas&&) noexcept = default;
PixelCanvas::~PixelCanvas() = default;

void PixelCanvas::clear(const Color& color) {
    State::PixelBlock block{};
    block.pixels.fill(detail::premultiplied(color.to_rgba8()));
    std::fill(state_->blocks.begin(), state_->blocks.end(), block);
}

Rgba8 PixelCanvas::pixel(int x, int y) const {
    detail::check_range(x, 0, width() - 1, "the pixel's x");
    detail::check_range(y, 0, height() - 1, "the pixel's y");
    return detail::straight(state_->row(y)[x]);
}

Image PixelCanvas::image() const {
    Image result(width(), height());
    for (int y = 0; y < height(); ++y)
        std::transform(state_->row(y), state_->row(y) + width(), &result(0, y), detail::straight);
    return result;
}

void PixelCanvas::save_clip() { state_->saved.push_back(state_->clip); }

void PixelCanvas::restore_clip() {
    state_->clip = std::move(state_->saved.back());
    state_->saved.pop_back();
}

void PixelCanvas::narrow_clip(const Path& path, const FillStyle& style) {
    State::Clip& clip = state_->clip;
    detail::Rasterizer& rasterizer = state_->rasterizer;
    rasterizer.set_fill(path, current_transform(), style, clip.area);
    if (const std::optional<Rect> area = rasterizer.as_whole_pixels()) {
        clip.area = *area;
        return;
    }
    detail::Mask mask = rasterizer.mask();
    if (clip.mask) multiply_masks(mask, *clip.mask);
    clip = {mask.area(), std::make_shared<detail::Mask>(std::move(mask))};
}

void PixelCanvas::draw_fill(const Path& path, const Transform& transform, const Color& color, const FillStyle& style) {
    state_->rasterizer.set_fill(path, transform, style, state_->clip.area);
    state_->rasterizer.paint(state_->brush(color));
}

void PixelCanvas::draw_stroke(const Path& path, const Color& color, const StrokeStyle& style) {
    state_->rasterizer.set_stroke(path, current_transform(), style, state_->clip.area);
    state_->rasterizer.paint(state_->brush(color));
}

void PixelCanvas::draw_line(Vec2 from, Vec2 to, const Color& from_color, const Color& to_color,
                            LineAlgorithm algorithm) {
    const auto scan = algorithm == LineAlgorithm::wu    ? wu_line
                      : algorithm == LineAlgorithm::dda ? dda_line
                                                        : bresenham_line;
    const Color first = Color::from_rgba8(from_color.to_rgba8()), last = Color::from_rgba8(to_color.to_rgba8());
    scan(from, to, state_->window(), [&](const LinePixel& pixel) {
        const Color color = mix(first, last, pixel.along);
        paint_span({pixel.y, pixel.x, pixel.x + 1}, state_->brush(color.with_alpha(color.a * pixel.coverage)));
    });
}

void PixelCanvas::draw_text(std::string_view utf8, const Transform& placement, const Font& font, const Color& color,
                            const TextStyle& style) {
    state_->glyphs.paint(utf8, font, style, placement, state_->clip.area, state_->brush(color));
}

void PixelCanvas::flood_fill(Vec2 seed, const Color& color, const FloodStyle& style) {
    detail::check_finite(seed, "the seed's coordinate");
    detail::check_range(style.tolerance, 0, 255, "the flood's tolerance");
    const detail::Brush brush = state_->brush(color);
    const glm::ivec2 start(glm::clamp(glm::floor(current_transform()(seed)), -1.0, double(kMaxImageSide)));
    if (!state_->window().contains(start.x, start.y)) return;
    const uint32_t sample =
        style.boundary ? detail::premultiplied(style.boundary->to_rgba8()) : state_->row(start.y)[start.x];
    const auto belongs = [&](int x, int y) {
        if (brush.clip && *brush.clip->at(x, y) == 0) return false;
        return pixels_match(state_->row(y)[x], sample, style.tolerance) != style.boundary.has_value();
    };
    for (const PixelSpan& span : flood(start, state_->window(), style.connectivity, belongs)) paint_span(span, brush);
}

}  // namespace rastrum

#pragma once

#include <memory>

#include "rastrum/canvas.h"
#include "rastrum/image.h"
#include "rastrum/scan.h"

namespace rastrum {

enum class Blending {
    srgb,          // mixes stored values, as SVG, browsers and Cairo do
    linear_light,  // mixes light, so that edges keep their brightness between any two colours; slower
};

struct FloodStyle {
    Connectivity connectivity = Connectivity::four;
    int tolerance = 0;              // how far, of 255, a channel may differ and still match
    std::optional<Color> boundary;  // with one, the fill spreads up to this colour; with none, through the seed's
};

// A canvas of 8-bit sRGB pixels with premultiplied alpha. Its bytes are the same on every CPU.
class PixelCanvas final : public Canvas {
public:
    PixelCanvas(int width, int height, const Color& background = kTransparent, Blending blending = Blending::srgb);
    explicit PixelCanvas(const Image& background, Blending blending = Blending::srgb);
    PixelCanvas(PixelCanvas&&) noexcept;
    PixelCanvas& operator=(PixelCanvas&&) noexcept;
    ~PixelCanvas() override;

    // Replaces every pixel, whatever the clip.
    void clear(const Color& color = kTransparent);

    // Paints the region of like pixels around `seed`, which is transformed as any point is.
    void flood_fill(Vec2 seed, const Color& color, const FloodStyle& style = {});

    // These give straight alpha, as image files have it.
    Rgba8 pixel(int x, int y) const;
    Image image() const;

private:
    struct State;

    void save_clip() override;
    void restore_clip() override;
    void narrow_clip(const Path& path, const FillStyle& style) override;
    void draw_fill(const Path& path, const Transform& transform, const Color& color, const FillStyle& style) override;
    void draw_stroke(const Path& path, const Color& color, const StrokeStyle& style) override;
    void draw_line(Vec2 from, Vec2 to, const Color& from_color, const Color& to_color,
                   LineAlgorithm algorithm) override;
    void draw_text(std::string_view utf8, const Transform& placement, const Font& font, const Color& color,
                   const TextStyle& style) override;

    std::unique_ptr<State> state_;
};

}  // namespace rastrum

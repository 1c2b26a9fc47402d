#include "toolkit/vector/backdrop.h"

#include "rastrum/shading.h"
#include "toolkit/vector/fills.h"

namespace rastrum::drawing {

// A stripe for each eight-bit colour.
void paint_backdrop(const Backdrop& backdrop, Canvas& canvas) {
    const int height = canvas.height();
    const auto color = [&](int row) { return mix(backdrop.top, backdrop.bottom, (row + 0.5) / height).to_rgba8(); };
    for (int first = 0, end = 0; first < height; first = end) {
        while (end < height && color(end) == color(first)) ++end;
        const bool whole = end - first == height;
        canvas.fill(Path().rectangle({0, first}, {canvas.width(), end - first}), Color::from_rgba8(color(first)),
                    {.antialias = whole});
    }
}

void paint_surroundings(const Frame& frame, const Tone& tone, SvgCanvas& canvas) {
    if (background(frame, frame.camera.forward()).a == 0) return;
    const Vec2 size(canvas.width(), canvas.height());
    std::vector<Tiles> tiles(1);
    Tiler(tiles[0]).add(Polygon{{0, 0}, {size.x, 0}, size, {0, size.y}}, 0,
                        [&](Vec2 pixel) { return tone(background(frame, frame.camera.ray(pixel).direction)); });
    Fills(std::move(tiles)).paint_up_to(0, canvas);
}

}  // namespace rastrum::drawing

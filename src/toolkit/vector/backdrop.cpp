#include "toolkit/vector/backdrop.h"

#include "rastrum/shading.h"
#include "toolkit/vector/fills.h"

namespace rastrum::drawing {

void paint_backdrop(const Backdrop& backdrop, SvgCanvas& canvas) {
    const Vec2 size(canvas.width(), canvas.height());
    canvas.fill_gradient(Path().rectangle({0, 0}, size), {0, 0}, {0, size.y}, backdrop.top, backdrop.bottom);
}

void paint_surroundings(const Frame& frame, const Tone& tone, SvgCanvas& canvas) {
    if (background(frame, frame.camera.forward()).a == 0) return;
    const Vec2 size(canvas.width(), canvas.height());
    std::vector<Tiles> tiles(1);
    Tiler(tiles[0]).add(Polygon{{0, 0}, {size.x, 0}, size, {0, size.y}}, 0, true,
                        [&](Vec2 pixel) { return tone(background(frame, frame.camera.ray(pixel).direction)); });
    Fills(std::move(tiles)).paint_up_to(0, canvas);
}

}  // namespace rastrum::drawing

#include "toolkit/vector/fills.h"

#include <bit>

#include "toolkit/vector/band_palette.h"
#include "toolkit/vector/chains.h"

namespace rastrum::drawing {
namespace {

void paint_merged(std::span<const Corners> shapes, Rgba8 color, SvgCanvas& canvas) {
    // Opaque shapes overlap their neighbours, so their outlines may stray.
    const double tolerance = color.a == 255 ? 0.1 : 0.008;
    Path path;
    for (Polygon& loop : merged_outline(shapes)) {
        simplify(loop, tolerance);
        if (loop.size() > 2) path.polygon(Corners(loop).first(loop.size() - 1));
    }
    if (!path.empty()) canvas.fill_seamless(path, Color::from_rgba8(color));
}

}  // namespace

Fills::Fills(std::vector<Tiles> tiles) : tiles_(std::move(tiles)) {
    BandPalette palette;
    for (const Tiles& batch : tiles_) {
        for (size_t i = 0; i < batch.paints.size(); ++i) {
            const Tiles::Paint& paint = batch.paints[i];
            const Rgba8 color = paint.exact ? paint.color : palette.nearest(paint.color);
            shapes_[{paint.coat, -(2 * color.r + 7 * color.g + color.b), std::bit_cast<uint32_t>(color)}].push_back(
                batch.shapes[i]);
        }
    }
}

void Fills::paint_up_to(uint32_t coat, SvgCanvas& canvas) {
    constexpr size_t kMostShapes = 1 << 16;  // XML parsers refuse very long attributes
    for (; !shapes_.empty() && std::get<0>(shapes_.begin()->first) >= coat; shapes_.erase(shapes_.begin())) {
        const std::span<const Corners> shapes = shapes_.begin()->second;
        for (size_t first = 0; first < shapes.size(); first += kMostShapes)
            paint_merged(shapes.subspan(first, std::min(kMostShapes, shapes.size() - first)),
                         std::bit_cast<Rgba8>(std::get<2>(shapes_.begin()->first)), canvas);
    }
}

}  // namespace rastrum::drawing

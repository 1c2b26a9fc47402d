#include "toolkit/raster/film.h"

#include "toolkit/raster/highlights.h"
#include "toolkit/raster/viewpoint.h"

namespace rastrum::raster {

void Film::add(const Target& target, const Tile& tile) {
    const Rect& kept = tile.kept;
    const auto read = [&](const Rect& part, Float4& first, int row_length) {
        target.finished.read(0, part.moved(-tile.rendered.x0, -tile.rendered.y0), GL_RGBA, &first.x, row_length);
    };
    exposed_ = hull(exposed_, kept);
    if (exposures_ == 1) return read(kept, picture_(kept.x0, kept.y0), picture_.width());

    constexpr int kStripRows = 16;  // These stay in the cache.
    const float weight = 1.0f / float(exposures_);
    FloatImage strip(kept.width(), kStripRows);
    for (int top = kept.y0; top < kept.y1; top += kStripRows) {
        const Rect part{kept.x0, top, kept.x1, std::min(top + kStripRows, kept.y1)};
        read(part, strip(0, 0), 0);
        for (int y = part.y0; y < part.y1; ++y)
            for (int x = part.x0; x < part.x1; ++x) picture_(x, y) += weight * strip(x - part.x0, y - top);
    }
}

void Film::finish() {
    if (white_ == kNoSqueezing) return;
    for (int y = exposed_.y0; y < exposed_.y1; ++y)
        for (Float4& pixel : std::span(&picture_(exposed_.x0, y), exposed_.width()))
            if (pixel.r > white_ || pixel.g > white_ || pixel.b > white_)
                pixel = Float4(unsqueeze(Float3(pixel), white_), pixel.a);
}

}  // namespace rastrum::raster

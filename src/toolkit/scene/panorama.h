#pragma once

#include "base/settings.h"
#include "base/workers.h"
#include "rastrum/texture.h"
#include "toolkit/support/portable_math.h"

namespace rastrum::detail {

// The directions of an equirectangular picture's texels, from a table for each axis.
class PanoramaGrid {
public:
    explicit PanoramaGrid(int width) {
        for (int x = 0; x < width; ++x) columns_.emplace_back(portable::direction(2 * kPi * ((x + 0.5) / width - 0.5)));
        for (int y = 0; y < width / 2; ++y) rows_.emplace_back(portable::direction(2 * kPi * (y + 0.5) / width));
    }

    Float3 direction(int x, int y) const {
        return {columns_[x].y * rows_[y].y, rows_[y].x, -columns_[x].x * rows_[y].y};
    }
    // In proportion to the solid angle of a texel in this row.
    float area(int y) const { return rows_[y].y; }

private:
    std::vector<Float2> columns_, rows_;
};

// The equirectangular picture of a function from directions to colours.
template <class Light>
FloatImage paint_panorama(int width, const Light& light) {
    const PanoramaGrid grid(width);
    FloatImage picture(width, width / 2);
    parallel_for(picture.height(), thread_count(), [&](size_t y, int /*thread*/) {
        for (int x = 0; x < width; ++x) picture(x, int(y)) = Float4(light(grid.direction(x, int(y))), 1);
    });
    return picture;
}

}  // namespace rastrum::detail

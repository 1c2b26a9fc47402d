// From coverage to pixels. Rows are handled in aligned blocks, and every buffer has room for whole ones.
#pragma once

#include <cstdint>
#include <vector>

#include "base/rect.h"
#include "rastrum/polygon.h"

namespace rastrum::detail {

inline constexpr int kBlock = 16;

constexpr int block_start(int x) { return x & -kBlock; }

// The columns that a buffer needs for pixels x0 to x1: an edge at x1 writes up to two cells beyond it.
constexpr int padded_width(int x0, int x1) { return block_start(x1 + 2) + kBlock - block_start(x0); }

// Some rows of a shape. A pixel's winding number, in fixed point, is the sum of the cells up to its own.
struct CellBand {
    int32_t* cells = nullptr;
    uint64_t* touched = nullptr;  // a bit for each block of cells that may not be all zero
    int stride = 0, words_per_row = 0;
    int x = 0, y = 0, rows = 0;
    FillRule rule = FillRule::nonzero;
};

// Coverage from 0 to 255 over an area.
class Mask {
public:
    explicit Mask(const Rect& area)
        : area_(area), stride_(padded_width(area.x0, area.x1)), values_(size_t(stride_) * area.height() + 2 * kBlock) {}

    const Rect& area() const { return area_; }
    size_t bytes() const { return values_.size(); }
    uint8_t* at(int x, int y) { return &values_[offset(x, y)]; }
    const uint8_t* at(int x, int y) const { return &values_[offset(x, y)]; }

private:
    size_t offset(int x, int y) const { return size_t(y - area_.y0) * stride_ + (x - block_start(area_.x0)); }

    Rect area_;
    int stride_;
    std::vector<uint8_t> values_;
};

// A mask cut into strips of one vector, with the empty ones left out, to be painted over and over.
struct Strips {
    struct Place {
        int16_t x = 0, y = 0;
    };

    std::vector<Place> full, partial;
    std::vector<uint8_t> coverage;  // of the partial ones

    explicit Strips(const Mask& mask);
};

// What to paint and where. A pixel is r, g, b and a from the low byte up, premultiplied.
struct Brush {
    uint32_t* pixels = nullptr;
    size_t stride = 0;
    uint32_t opaque = 0;  // the colour at full alpha
    uint32_t alpha = 0;
    const Mask* clip = nullptr;
    bool linear_light = false;
};

// These two leave the band's cells and bits zero, ready for the next.
void paint_cells(const CellBand& band, const Brush& brush);
void write_cells(const CellBand& band, Mask& mask);

// Paints `area` of the canvas through a mask that has been moved by `dx` and `dy`.
void paint_mask(const Mask& mask, int dx, int dy, const Rect& area, const Brush& brush);

// The same, more quickly, for a mask that needs no cropping.
void paint_strips(const Strips& strips, int dx, int dy, const Brush& brush);

// Paints a box whose sides are in fixed point, by the area that it covers of each pixel.
void paint_box(const Rect& box, const Brush& brush);

// `pixel` with an opaque colour laid over it at `alpha`, mixing light.
uint32_t blend_linear_light(uint32_t pixel, uint32_t opaque, uint32_t alpha);

}  // namespace rastrum::detail

// Scan-line filling with no sorting along the line. Each edge marks, in every row that it crosses, how the winding
// number changes there, and a running sum along the row gives the rest: Ackland and Weste, "The edge flag algorithm",
// 1981. For exact coverage the marks are the signed areas of trapezoids: Catmull, "A hidden-surface algorithm with
// anti-aliasing", 1978. Rows go in bands that fit the cache, with a list of the edges that are active in each.
#include "toolkit/canvas/rasterizer.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

namespace rastrum::detail {
namespace {

constexpr int kCellsPerBand = 1 << 16;

// One row of a band's cells.
struct CellRow {
    int32_t* cells;
    uint64_t* touched;

    CellRow(const CellBand& band, int y)
        : cells(band.cells + size_t(y - band.y) * band.stride),
          touched(band.touched + size_t(y - band.y) * band.words_per_row) {}

    void advance(const CellBand& band) {
        cells += band.stride;
        touched += band.words_per_row;
    }

    void touch(unsigned x) const { touched[x / (64 * kBlock)] |= uint64_t{1} << (x / kBlock % 64); }

    // An edge crosses this row between `left` and `right`. It has a signed `height`, of which `rate` falls in each unit
    // of x. A cell gets the area right of the edge in its pixel, less that in the pixel before.
    void add_trapezoid(double left, double right, int height, double rate) const {
        const int first = int(left);
        if (right > first + 2) return add_wide_trapezoid(left, right, height, rate);
        // The triangle that the edge cuts from the next pixel is zero if it stays in this one, so there is no branch.
        const double over = right - (first + 1), spill = (over + std::abs(over)) * over * rate / 4;
        const int in_first = int(height * (first + 1 - (left + right) / 2) + spill), missing = int(spill);
        cells[first] += in_first;
        cells[first + 1] += height - missing - in_first;
        cells[first + 2] += missing;
        touch(first);
        touch(first + 2);
    }

    void add_wide_trapezoid(double left, double right, int height, double rate) const {
        const int first = int(left), last = int(right);
        const double head = first + 1 - left, tail = right - last;
        int before = 0;
        const auto cover = [&](int x, int area) { cells[x] += area - std::exchange(before, area); };
        cover(first, int(head * head * rate / 2));
        for (int x = first + 1; x < last; ++x) cover(x, int((x + 0.5 - left) * rate));
        cover(last, height - int(tail * tail * rate / 2));
        cover(last + 1, height);
        for (int x = first; x <= last; x += kBlock) touch(x);
        touch(last + 1);
    }
};

void add_areas(const Edge edge, const CellBand band) {
    const int bottom = std::min(edge.bottom, (band.y + band.rows) * kOne);
    const double origin = edge.x - band.x, slope = edge.slope / kOne;
    const double rate = edge.sign * kOne / std::max(std::abs(edge.slope), 1e-9);
    int y = std::max(edge.top, band.y * kOne);
    double x = origin + (y - edge.top) * slope;
    for (CellRow row(band, y >> kFractionBits); y < bottom; row.advance(band)) {
        const int next_y = std::min((y | (kOne - 1)) + 1, bottom);
        const double next_x = origin + (next_y - edge.top) * slope;
        row.add_trapezoid(std::min(x, next_x), std::max(x, next_x), (next_y - y) * edge.sign, rate);
        x = next_x;
        y = next_y;
    }
}

// A centre on a top or left edge is inside, and on a bottom or right edge outside, so that abutting shapes never
// overlap.
void add_flags(const Edge& edge, const CellBand& band) {
    const auto first_row_from = [](int y) { return (y + kOne / 2 - 1) >> kFractionBits; };
    const int end = std::min(first_row_from(edge.bottom), band.y + band.rows);
    for (int y = std::max(first_row_from(edge.top), band.y); y < end; ++y) {
        const double x = edge.x + (y * kOne + kOne / 2.0 - edge.top) / kOne * edge.slope;
        const int column = int(std::ceil(x - 0.5)) - band.x;
        const CellRow row(band, y);
        row.cells[column] += edge.sign * kOne;
        row.touch(column);
    }
}

// At least `count` zeros that start on a cache line.
int32_t* aligned_cells(std::vector<int32_t>& cells, size_t count) {
    if (cells.size() < count + kBlock) cells.resize(count + kBlock);
    void* first = cells.data();
    size_t bytes = cells.size() * sizeof(int32_t);
    return static_cast<int32_t*>(std::align(kBlock * sizeof(int32_t), count * sizeof(int32_t), first, bytes));
}

}  // namespace

void Rasterizer::set_fill(const Path& path, const Transform& transform, const FillStyle& style, const Rect& window) {
    flatten_path(path, transform, {kPixelTolerance, to_box(window)}, outline_);
    style_ = style;
    window_ = window;
}

void Rasterizer::set_stroke(const Path& path, const Transform& transform, const StrokeStyle& style,
                            const Rect& window) {
    stroke_path(path, style, transform, {kPixelTolerance, to_box(window)}, outline_);
    style_ = {FillRule::nonzero, style.antialias};
    window_ = window;
}

// The shape in fixed point, if it is an antialiased rectangle along the axes.
std::optional<Rect> Rasterizer::as_box() const {
    const std::span<const Vec2> p = outline_.points();
    if (!style_.antialias || outline_.size() != 1 || p.size() != 4) return std::nullopt;
    const Vec2 across(p[2].x, p[0].y), down(p[0].x, p[2].y);
    if (!(p[1] == across && p[3] == down) && !(p[1] == down && p[3] == across)) return std::nullopt;
    const Box2 frame = to_box(window_);
    const Vec2 low = glm::clamp(glm::min(p[0], p[2]), frame.min, frame.max),
               high = glm::clamp(glm::max(p[0], p[2]), frame.min, frame.max);
    return Rect{to_fixed(low.x), to_fixed(low.y), to_fixed(high.x), to_fixed(high.y)};
}

std::optional<Rect> Rasterizer::as_whole_pixels() const {
    const std::optional<Rect> box = as_box();
    if (!box || (box->x0 | box->y0 | box->x1 | box->y1) % kOne != 0) return std::nullopt;
    return Rect{box->x0 / kOne, box->y0 / kOne, box->x1 / kOne, box->y1 / kOne};
}

void Rasterizer::paint(const Brush& brush) {
    if (const std::optional<Rect> box = as_box()) return paint_box(*box, brush);
    chains_.build(outline_, window_);
    scan([&](const CellBand& band) { paint_cells(band, brush); });
}

Mask Rasterizer::mask() {
    chains_.build(outline_, window_);
    Mask result(area());
    scan([&](const CellBand& band) { write_cells(band, result); });
    return result;
}

void Rasterizer::scan(FunctionRef<void(const CellBand&)> consume) {
    if (area().empty()) return;
    sampling_ = style_.antialias && !boundary_.find(chains_, style_.rule, edges_);
    if (sampling_ || !style_.antialias) chains_.list_edges(edges_);

    const int stride = padded_width(area().x0, area().x1), words = (stride / kBlock + 63) / 64;
    const int rows =
        std::clamp(sampling_ ? Supersampler::kPixelsAtOnce / area().width() : std::max(kCellsPerBand / stride, 8), 1,
                   area().height());
    touched_.resize(std::max(touched_.size(), size_t(rows) * words));
    CellBand band{aligned_cells(cells_, size_t(rows) * stride),
                  touched_.data(),
                  stride,
                  words,
                  block_start(area().x0),
                  area().y0,
                  rows,
                  style_.rule};
    if (rows == area().height()) {
        add_edges(edges_, band);
        return consume(band);
    }

    // The active edges are those from `first` up to the end of the band's own; finished ones are swapped out in front.
    sort_into_bands(rows, (area().height() + rows - 1) / rows);
    auto first = sorted_.begin();
    for (const size_t end : band_ends_) {
        const auto last = sorted_.begin() + ptrdiff_t(end);
        band.rows = std::min(rows, area().y1 - band.y);
        add_edges({first, last}, band);
        consume(band);
        band.y += band.rows;
        first = std::partition(first, last, [&](const Edge& edge) { return edge.bottom <= band.y * kOne; });
    }
}

// A counting sort, by the band that each edge starts in.
void Rasterizer::sort_into_bands(int band_rows, int band_count) {
    const auto band_of = [&](const Edge& edge) { return ((edge.top >> kFractionBits) - area().y0) / band_rows; };
    band_ends_.assign(band_count, 0);
    for (const Edge& edge : edges_) ++band_ends_[band_of(edge)];
    std::exclusive_scan(band_ends_.begin(), band_ends_.end(), band_ends_.begin(), size_t{0});
    sorted_.resize(edges_.size());
    for (const Edge& edge : edges_) sorted_[band_ends_[band_of(edge)]++] = edge;
}

void Rasterizer::add_samples(std::span<const Edge> edges, const CellBand& band) {
    sampler_.start({area().x0, band.y, area().x1, band.y + band.rows});
    for (const Edge& edge : edges) sampler_.add(edge);
    for (int y = band.y; y < band.y + band.rows; ++y) {
        const CellRow row(band, y);
        int x = area().x0 - band.x, before = 0;
        for (const int coverage : sampler_.take_row(y, style_.rule)) {
            row.cells[x] = coverage - std::exchange(before, coverage);
            if (row.cells[x] != 0) row.touch(x);
            ++x;
        }
    }
}

void Rasterizer::add_edges(std::span<const Edge> edges, const CellBand& band) {
    if (sampling_) return add_samples(edges, band);
    for (const Edge& edge : edges) {
        if (style_.antialias)
            add_areas(edge, band);
        else
            add_flags(edge, band);
    }
}

}  // namespace rastrum::detail

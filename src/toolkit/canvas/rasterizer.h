#pragma once

#include "base/function_ref.h"
#include "toolkit/canvas/boundary.h"
#include "toolkit/canvas/compositor.h"
#include "toolkit/canvas/supersampler.h"

namespace rastrum::detail {

// Curves are drawn to within this many pixels.
inline constexpr double kPixelTolerance = 0.05;

// Turns shapes into coverage: set one, and then paint it or make it a mask. Memory is kept from shape to shape.
class Rasterizer {
public:
    // Only the part within `window` is kept, whose coordinates are from 0 to kMaxImageSide.
    void set_fill(const Path& path, const Transform& transform, const FillStyle& style, const Rect& window);
    void set_stroke(const Path& path, const Transform& transform, const StrokeStyle& style, const Rect& window);

    // The shape, if it is just a rectangle of whole pixels.
    std::optional<Rect> as_whole_pixels() const;

    void paint(const Brush& brush);
    Mask mask();

private:
    const Rect& area() const { return chains_.area(); }
    std::optional<Rect> as_box() const;
    void scan(FunctionRef<void(const CellBand&)> consume);
    void sort_into_bands(int band_rows, int band_count);
    void add_edges(std::span<const Edge> edges, const CellBand& band);
    void add_samples(std::span<const Edge> edges, const CellBand& band);

    FillStyle style_;
    Rect window_;
    Outline outline_;
    Chains chains_;
    BoundaryFinder boundary_;
    Supersampler sampler_;
    bool sampling_ = false;
    std::vector<Edge> edges_, sorted_;
    std::vector<size_t> band_ends_;
    std::vector<int32_t> cells_;
    std::vector<uint64_t> touched_;
};

}  // namespace rastrum::detail

#include "stages/setup.h"

#include <bit>
#include <cmath>

#include "ir/control.h"
#include "stages/fields.h"
#include "stages/sample_positions.h"

namespace rastrum::stages {
namespace {

using namespace ir;

template <class T>
using PerCorner = std::array<T, 3>;

template <class T>
T smallest(const PerCorner<T>& v) {
    return min(min(v[0], v[1]), v[2]);
}

template <class T>
T largest(const PerCorner<T>& v) {
    return max(max(v[0], v[1]), v[2]);
}

// A triangle's snapped corners, and its two edges from corner 0, which floats hold exactly.
struct Corners {
    explicit Corners(const PerCorner<Words>& vertices) {
        for (int i = 0; i < 3; ++i) {
            x[i] = as<I32>(vertices[i][0]) >> outcode::kBits;
            y[i] = as<I32>(vertices[i][1]) >> outcode::kBits;
        }
        dx1 = to_float(x[1] - x[0]), dy1 = to_float(y[1] - y[0]);
        dx2 = to_float(x[2] - x[0]), dy2 = to_float(y[2] - y[0]);
    }

    // Twice the signed area. Kahan's determinant: the rounding error of one product is recovered by a fused
    // multiply-add, so the sign is exact although the products need 48 bits.
    F32 area() const {
        const F32 product = dx2 * dy1;
        return fma(dx1, dy2, -product) - fma(dx2, dy1, -product);
    }

    PerCorner<I32> x, y;
    F32 dx1, dy1, dx2, dy2;
};

// The samples of an n-sample pattern lie on an n x n grid in each pixel. These are the grid lines that a span holds.
struct GridSpan {
    GridSpan(const PerCorner<I32>& coordinates, int samples) : shift(kSubpixelBits - std::countr_zero(0U + samples)) {
        first = (smallest(coordinates) + (half_step() - 1)) >> shift;
        last = (largest(coordinates) - half_step()) >> shift;
    }

    int half_step() const { return 1 << (shift - 1); }
    Bool meets(I32 first_pixel, I32 last_pixel) const {
        const int per_pixel = kSubpixelBits - shift;
        return max(first, first_pixel << per_pixel) <= min(last, ((last_pixel + 1) << per_pixel) - 1);
    }

    int shift;
    I32 first, last;
};

Bool bounds_hold_a_sample(const Corners& corners, Ptr state, int samples) {
    const auto first = field(state, &CullState::first_pixel), last = field(state, &CullState::last_pixel);
    return GridSpan(corners.x, samples).meets(first[0], last[0]) &
           GridSpan(corners.y, samples).meets(first[1], last[1]);
}

// The samples of a square of pixels, which repeats. Bounds smaller than the square hold at most one copy of each.
struct SampleSquare {
    explicit SampleSquare(int in_pixel) : samples(in_pixel), pixels_across(in_pixel == 1 ? 2 : 1) {}

    int side() const { return pixels_across * kSubpixels; }
    int size() const { return samples * pixels_across * pixels_across; }
    SamplePosition operator[](int index) const {
        const SamplePosition in_pixel = sample_position(samples, index % samples);
        const int pixel = index / samples;
        return {in_pixel.x + pixel % pixels_across * kSubpixels, in_pixel.y + pixel / pixels_across * kSubpixels};
    }

    int samples, pixels_across;
};

// For a triangle smaller than the square, where all of this is exact. A sample on an edge counts as inside.
Bool misses_every_sample(const Corners& corners, F32 area, const SampleSquare& square) {
    const auto from_corner = [&](const PerCorner<I32>& v, int position) {
        return to_float(((position - smallest(v)) & (square.side() - 1)) + (smallest(v) - v[0]));
    };
    const F32 sign = select(area < 0.0F, F32(-1.0F), F32(1.0F));
    F32 deepest = -1.0F;
    for (int i = 0; i < square.size(); ++i) {
        const F32 dx = from_corner(corners.x, square[i].x), dy = from_corner(corners.y, square[i].y);
        const F32 weight1 = fma(dx, sign * corners.dy2, dy * (-sign * corners.dx2));
        const F32 weight2 = fma(dy, sign * corners.dx1, dx * (-sign * corners.dy1));
        deepest = max(deepest, smallest(PerCorner<F32>{weight1, weight2, abs(area) - weight1 - weight2}));
    }
    return deepest < 0.0F;
}

// In a dense mesh, many of the triangles whose bounds hold a sample cover none.
Bool may_cover_a_sample(const Corners& corners, F32 area, Ptr state, int samples) {
    const SampleSquare square(samples);
    const auto extent = [](const PerCorner<I32>& v) { return largest(v) - smallest(v); };
    const Var<Bool> may((area != 0.0F) & bounds_hold_a_sample(corners, state, samples));
    if_then(may.get() & (max(extent(corners.x), extent(corners.y)) < square.side()),
            [&] { may.set(!misses_every_sample(corners, area, square)); });
    return may.get();
}

struct Edges {
    Edges(const Corners& corners, F32 area) {
        const auto wound = [&](const PerCorner<I32>& v) {
            return PerCorner<I32>{v[0], select(area < 0.0F, v[2], v[1]), select(area < 0.0F, v[1], v[2])};
        };
        const PerCorner<I32> x = wound(corners.x), y = wound(corners.y);
        for (int i = 0; i < 3; ++i) dx[i] = y[i] - y[(i + 1) % 3], dy[i] = x[(i + 1) % 3] - x[i];
    }

    // GL 4.6 core §14.6.1: a sample on an edge shared by two triangles belongs to exactly one of them. Here left and
    // bottom edges own theirs.
    U32 open() const {
        U32 bits = 0U;
        for (int i = 0; i < 3; ++i)
            bits = bits | bits_if(select(dx[i] == 0, dy[i], dx[i]) < 0, 1U << (triangle_flag::kOpenEdgesShift + i));
        return bits;
    }

    PerCorner<I32> dx, dy;
};

// The least and greatest of one coordinate over all the corners.
struct Extent {
    Extent(const PerCorner<I32>& v, U32 flags) {
        const I32 fourth = select(has_any(flags, triangle_flag::kParallelogram), v[1] + v[2] - v[0], v[0]);
        low = min(smallest(v), fourth);
        high = max(largest(v), fourth);
    }

    I32 low, high;
};

// Triangle's first_x and first_y as one word, and its end_x and end_y.
std::array<I32, 2> pixel_bounds(const std::array<Extent, 2>& extents, U32 flags, int samples) {
    const Ptr state = argument(&SetupArguments::state);
    const auto low = field(state, &CullState::first_pixel), high = field(state, &CullState::last_pixel);
    const I32 inset = select(has_any(flags, triangle_flag::kDilated), I32(0), I32(kSubpixels / 2 / samples));
    const auto limit = [&](I32 pixel, int axis) { return clamp(pixel, low[axis], high[axis] + 1); };
    const auto first = [&](int axis) { return limit((extents[axis].low + inset - 1) >> kSubpixelBits, axis); };
    const auto end = [&](int axis) { return limit(((extents[axis].high - inset) >> kSubpixelBits) + 1, axis); };
    return {first(0) | first(1) << 16, end(0) | end(1) << 16};
}

struct Plane {
    F32 value, dx, dy;
};

Plane make_plane(const Corners& corners, F32 inverse_area, const PerCorner<F32>& values) {
    const F32 d1 = values[1] - values[0], d2 = values[2] - values[0];
    return {values[0], (d1 * corners.dy2 - d2 * corners.dy1) * inverse_area,
            (d2 * corners.dx1 - d1 * corners.dx2) * inverse_area};
}

// GL 4.6 core §14.6.5. One step of a 24-bit buffer is also a float's rounding error near 1, so it takes two to be sure.
F32 smallest_depth_step(int depth_bits, F32 largest_depth) {
    if (depth_bits != 0) return std::ldexp(2.0F, -depth_bits);
    constexpr uint32_t kExponent = 0x7f800000;
    return as<F32>(as<U32>(largest_depth) & kExponent) * 0x1p-23F;
}

F32 polygon_offset(const SetupKey& key, const Plane& depth, F32 given_slope, F32 largest_depth) {
    const F32 slope = select(given_slope < 0.0F, max(abs(depth.dx), abs(depth.dy)) * float{kSubpixels}, given_slope);
    const F32 offset =
        fma(slope, argument(&SetupArguments::offset_factor),
            smallest_depth_step(key.depth_bits, largest_depth) * argument(&SetupArguments::offset_units));
    return clamp(offset, -2.0F, 2.0F);
}

Words load_raw(size_t offset) { return load_items(argument(&SetupArguments::input) + offset, sizeof(RawTriangle), 4); }

PerCorner<F32> word_of_each(const PerCorner<Words>& vertices, int word) {
    return {as<F32>(vertices[0][word]), as<F32>(vertices[1][word]), as<F32>(vertices[2][word])};
}

PerCorner<F32> weights_over_w(size_t offset, const PerCorner<F32>& inverse_w) {
    const Words weights = load_raw(offset);
    return {as<F32>(weights[0]) * inverse_w[0], as<F32>(weights[1]) * inverse_w[1], as<F32>(weights[2]) * inverse_w[2]};
}

}  // namespace

void emit_cull_kernel(const CullKey& key) {
    const Ptr state = argument(&CullArguments::state);
    const auto indices = argument(&CullArguments::corners);
    PerCorner<Words> v;
    for (int i = 0; i < 3; ++i)
        v[i] = gather(argument(&CullArguments::vertices), load_item(indices[i]) * uint32_t{sizeof(ScreenVertex)}, 2);

    const Bool all_outside =
        ((v[0][0] & v[1][0] & v[2][0] & outcode::kFrustum) | (v[0][1] & v[1][1] & v[2][1] & outcode::kAll)) != 0U;
    const Bool needs_clipping = (((v[0][0] | v[1][0] | v[2][0]) & outcode::kNeedsClipping) |
                                 ((v[0][1] | v[1][1] | v[2][1]) & outcode::kAll)) != 0U;

    const Corners corners(v);
    const F32 area = corners.area();
    const auto by_winding = field(state, &CullState::verdicts);
    U32 result = select(area < 0.0F, by_winding[1], by_winding[0]);
    result = result & select(may_cover_a_sample(corners, area, state, key.samples), U32(~0U), U32(verdict::kInspect));
    result = select(needs_clipping, U32(verdict::kInspect), result);
    store_item(argument(&CullArguments::verdicts), select(all_outside, U32(verdict::kDrop), result));
}

void emit_setup_kernel(const SetupKey& key) {
    const uint32_t stride = triangle_stride(key.interpolates, key.has_outline);
    const auto store = [&](size_t offset, const Words& words) {
        store_items(argument(&SetupArguments::output) + offset, stride, words);
    };

    PerCorner<Words> v;
    for (int i = 0; i < 3; ++i) v[i] = load_raw(offsetof(RawTriangle, corners) + i * sizeof(ScreenVertex));
    const Corners corners(v);
    const F32 area = corners.area();

    const Words head = load_raw(offsetof(RawTriangle, vertices));
    const U32 flags = head[3];
    const PerCorner<F32> z = word_of_each(v, 2), inverse_w = word_of_each(v, 3);

    const Edges edges(corners, area);
    const std::array extents{Extent(corners.x, flags), Extent(corners.y, flags)};
    const I32 size = max(extents[0].high - extents[0].low, extents[1].high - extents[1].low);
    const U32 found =
        edges.open() | bits_if((size < 1 << 15) & !has_any(flags, triangle_flag::kDilated), triangle_flag::kCompact);
    store(offsetof(Triangle, x0), words_of(corners.x[0], corners.y[0], inverse_w[0], flags | found));
    const auto [first, end] = pixel_bounds(extents, flags, key.samples);
    store(offsetof(Triangle, edge_dx), words_of(edges.dx[0], edges.dx[1], edges.dx[2], first));
    store(offsetof(Triangle, edge_dy), words_of(edges.dy[0], edges.dy[1], edges.dy[2], end));

    const F32 inverse_area = 1.0F / area;
    Plane depth = make_plane(corners, inverse_area, z);
    if (key.offsets_depth) {
        const F32 offset =
            polygon_offset(key, depth, as<F32>(load_raw(offsetof(RawTriangle, weights1))[3]), largest(z));
        depth.value = select(has_any(flags, triangle_flag::kOffset), depth.value + offset, depth.value);
    }
    store(offsetof(Triangle, z),
          words_of(depth.value, depth.dx, depth.dy, load_raw(offsetof(RawTriangle, weights2))[3]));
    if (!key.interpolates) return;

    const auto vertex = [&](int i) {
        return head[i] * argument(&SetupArguments::vertex_bytes) + argument(&SetupArguments::vertices_offset);
    };
    store(offsetof(Triangle, vertices),
          words_of(vertex(0), vertex(1), vertex(2), item_index() * stride + argument(&SetupArguments::output_offset)));

    const Plane w = make_plane(corners, inverse_area, inverse_w);
    const Plane one = make_plane(corners, inverse_area, weights_over_w(offsetof(RawTriangle, weights1), inverse_w));
    const Plane two = make_plane(corners, inverse_area, weights_over_w(offsetof(RawTriangle, weights2), inverse_w));
    store(offsetof(Triangle, inverse_w_dx), words_of(w.dx, w.dy, one.value, two.value));
    store(offsetof(Triangle, weight1_dx), words_of(one.dx, one.dy, two.dx, two.dy));
    for (size_t i = 0; key.has_outline && i < sizeof(Outline); i += 4 * sizeof(float))
        store(sizeof(Triangle) + i, load_raw(offsetof(RawTriangle, outline) + i));
}

}  // namespace rastrum::stages

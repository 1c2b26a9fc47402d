#include "stages/quad_invocation.h"

#include <algorithm>
#include <bit>

#include "ir/builder.h"
#include "stages/pixel_area.h"
#include "stages/sample_positions.h"
#include "stages/tile_order.h"
#include "stages/triangle.h"

namespace rastrum::stages {

using namespace ir;

// With one triangle, all that is read of it is the same in every lane, and so is worked out once for the whole list.
template <class T>
T QuadInvocation::word(size_t offset) const {
    if (has_one_triangle()) return load<T>(argument(&FragmentArguments::triangle) + offset);
    if (list_ == ListKind::single_pixels) return as<T>(gathered_word(offset, 3));
    const U32 four = load_quads(scene_ + offset / sizeof(Quad) * sizeof(Quad), triangle_, 3);
    return broadcast_in_quad(as<T>(four), int(offset % sizeof(Quad) / sizeof(uint32_t)));
}

F32 QuadInvocation::vertex_word(int index, int vertex) const {
    if (has_one_triangle()) return load<F32>(argument(&FragmentArguments::vertices)[vertex] + index * sizeof(float));
    if (list_ == ListKind::single_pixels) return as<F32>(gathered_word(index * sizeof(float), vertex));
    return broadcast_in_quad(four_around(index, vertex), index % 4);
}

// From vertex 0. It is taken four components at once, before the broadcast.
F32 QuadInvocation::vertex_difference(int index, int vertex) const {
    if (list_ != ListKind::many_triangles) return vertex_word(index, vertex) - vertex_word(index, 0);
    return broadcast_in_quad(four_around(index, vertex) - four_around(index, 0), index % 4);
}

// From one of the three vertices or, for `record` 3, from the triangle. Its neighbours come with it.
U32 QuadInvocation::gathered_word(size_t offset, int record) const {
    const Words records = gather(quads_ + offsetof(QuadList, triangles), (place_ & ~3U) << 2U, 4);
    return gather(scene_ + offset / sizeof(Quad) * sizeof(Quad), records[record],
                  4)[offset % sizeof(Quad) / sizeof(uint32_t)];
}

// The four words of a vertex that include word `index`, one to a lane of the quad.
F32 QuadInvocation::four_around(int index, int vertex) const {
    return as<F32>(load_quads(scene_ + index / 4 * sizeof(Quad), triangle_, vertex));
}

QuadInvocation::QuadInvocation(const FragmentUsage& usage, const FragmentKey& key)
    : WithResources(usage, key.samplers),
      layout_(usage.varyings),
      list_(key.list),
      constant_words_(std::bit_cast<uint32_t>(key.constant_words)),
      in_tile_{as<I32>(shuffle_bytes(pixel_, {-1, 0, -1, -1})), as<I32>(pixel_ & 0xff00U)} {
    static_assert(kSubpixelBits == 8, "a byte of pixels becomes subpixels by moving up one place");
    const Vec2 centre{from_origin(in_tile_[0], 0), from_origin(in_tile_[1], 1)};
    centre_ = weights_at(centre);
    centroid_ = key.centroid_samples > 1 ? weights_at(centroid(centre, key.centroid_samples)) : centre_;
    if (list_ == ListKind::single_pixels)
        Builder::current().across_quad = [this](U32 value, std::array<int, 4> from) {
            return across_quad(value, from);
        };
}

F32 QuadInvocation::varying(int slot, int component, Interpolation interpolation) {
    const Varying varying{layout_.index_of(slot, component), is_linear(interpolation)};
    if (interpolation == Interpolation::flat || (varying.index < 32 && constant_words_ >> varying.index & 1))
        return vertex_word(varying.index, 0);
    if (is_centroid(interpolation)) return interpolate(varying, centroid_);
    const F32 value = interpolate(varying, centre_);
    if (list_ == ListKind::single_pixels) at_centre_.emplace(value.id, varying);
    return value;
}

// Differences from vertex 0 keep a constant exact.
F32 QuadInvocation::interpolate(const Varying& varying, const Weights& weights) const {
    F32 value = vertex_word(varying.index, 0);
    for (int vertex = 1; vertex < 3; ++vertex) {
        // Multiplying by the vertex's own w undoes the division that perspective needs.
        const F32 w = varying.is_linear ? vertex_word(layout_.index_of(kPositionSlot, 3), vertex) : weights.w;
        value = fma(vertex_difference(varying.index, vertex), weights.over_w[vertex - 1] * w, value);
    }
    return value;
}

// A single pixel has no neighbours in its lanes, but can interpolate a varying where they are, to the same bits.
std::optional<U32> QuadInvocation::across_quad(U32 value, std::array<int, 4> from) const {
    const auto varying = at_centre_.find(value.id);
    if (varying == at_centre_.end()) return std::nullopt;
    Vec2 centre;
    for (int axis = 0; axis < 2; ++axis) {
        const auto side_of = [&](int lane) { return lane >> axis & 1; };
        const auto takes = [&](auto side) {
            return std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int i) { return side_of(from[i]) == side(i); });
        };
        const int first = side_of(from[0]);
        const bool stays = takes(side_of);
        if (!stays && !takes([&](int) { return first; })) return std::nullopt;
        centre[axis] = from_origin(stays ? in_tile_[axis] : (in_tile_[axis] & ~kSubpixels) | first * kSubpixels, axis);
    }
    return as<U32>(interpolate(varying->second, weights_at(centre)));
}

U32 QuadInvocation::primitive_id() { return word<U32>(offsetof(Triangle, primitive_id)); }
Bool QuadInvocation::front_facing() { return !has_flag(triangle_flag::kBackFacing); }
Bool QuadInvocation::is_point() { return has_flag(triangle_flag::kPoint); }

Vec4 QuadInvocation::window_position() {
    return {window_coordinate(0) + 0.5F, window_coordinate(1) + 0.5F, window_depth(), centre_.inverse_w};
}

Vec2 QuadInvocation::point_coordinates() {
    const Vec2 centre = outline_corner(0);
    const F32 inverse_size = 0.5F / outline(2);
    return {fma(0.5F - centre[0], inverse_size, 0.5F), fma(0.5F - centre[1], inverse_size, 0.5F)};
}

F32 QuadInvocation::covered_area() const {
    const Var<F32> area(1.0F);
    const auto disc = [&] {
        const Vec2 centre = outline_corner(0), offset{centre[0] - 0.5F, centre[1] - 0.5F};
        area.set(emit_disc_area(sqrt(dot(offset, offset)), outline(2)));
    };
    const auto polygon = [&] {
        area.set(emit_polygon_area({outline_corner(0), outline_corner(1), outline_corner(2), outline_corner(3)}));
    };
    if_then(has_flag(triangle_flag::kSmooth), [&] { if_then_else(has_flag(triangle_flag::kPoint), disc, polygon); });
    return area.get();
}

QuadInvocation::Weights QuadInvocation::weights_at(const Vec2& point) const {
    const auto plane = [&](size_t value, size_t gradient) {
        return fma(word<F32>(gradient), point[0], fma(word<F32>(gradient + sizeof(float)), point[1], word<F32>(value)));
    };
    const F32 inverse_w = list_ == ListKind::one_flat_triangle
                              ? word<F32>(offsetof(Triangle, inverse_w))
                              : plane(offsetof(Triangle, inverse_w), offsetof(Triangle, inverse_w_dx));
    return {{plane(offsetof(Triangle, weight1), offsetof(Triangle, weight1_dx)),
             plane(offsetof(Triangle, weight2), offsetof(Triangle, weight2_dx))},
            inverse_w,
            1.0F / inverse_w};
}

// The centre if the triangle holds every sample or none, and otherwise the first sample that it holds.
Vec2 QuadInvocation::centroid(const Vec2& centre, int samples) const {
    const auto step = [&](size_t steps, int edge) { return to_float(word<I32>(steps + edge * sizeof(int32_t))); };
    const auto dx = [&](int edge) { return step(offsetof(Triangle, edge_dx), edge); };
    const auto dy = [&](int edge) { return step(offsetof(Triangle, edge_dy), edge); };
    Vec2 chosen = centre;
    Bool holds_all(true);
    for (int i = samples - 1; i >= 0; --i) {
        const SamplePosition sample = sample_position(samples, i);
        const F32 x = centre[0] + float(sample.x - kPixelCentre), y = centre[1] + float(sample.y - kPixelCentre);
        const F32 second = fma(dx(1), x - dy(0), dy(1) * (y + dx(0)));
        const F32 nearer_side = min(fma(dx(0), x, dy(0) * y), fma(dx(2), x, dy(2) * y));
        // The three functions sum to a constant, so with either of the others the second is a parallelogram's far edge.
        const F32 far_side = select(has_flag(triangle_flag::kParallelogram), second + nearer_side, second);
        const Bool holds = min(nearer_side, far_side) >= 0.0F;
        chosen = {select(holds, x, chosen[0]), select(holds, y, chosen[1])};
        holds_all = holds_all & holds;
    }
    return {select(holds_all, centre[0], chosen[0]), select(holds_all, centre[1], chosen[1])};
}

Bool QuadInvocation::has_flag(uint32_t flag) const { return has_any(word<U32>(offsetof(Triangle, flags)), flag); }
F32 QuadInvocation::outline(int index) const { return word<F32>(sizeof(Triangle) + index * sizeof(float)); }

// From this pixel's lower left corner.
Vec2 QuadInvocation::outline_corner(int i) const {
    return {outline(2 * i) - window_coordinate(0), outline(2 * i + 1) - window_coordinate(1)};
}

// Of the pixel's lower left corner.
F32 QuadInvocation::window_coordinate(int axis) const {
    return to_float((in_tile_[axis] >> kSubpixelBits) + argument(&FragmentArguments::tile_corner)[axis]);
}

// The exact distance in subpixels from the triangle's origin to a pixel's centre.
F32 QuadInvocation::from_origin(I32 in_tile, int axis) const {
    const I32 first_centre = (argument(&FragmentArguments::tile_corner)[axis] << kSubpixelBits) + kPixelCentre;
    return to_float(in_tile + (first_centre - word<I32>(offsetof(Triangle, x0) + axis * sizeof(int32_t))));
}

// Unfused and in the order of the rasteriser's DepthPlane, so that this is the very depth it tests.
F32 QuadInvocation::window_depth() const {
    constexpr int32_t kInBlock = (kBlockSize - 1) << kSubpixelBits;
    const F32 z_dx = word<F32>(offsetof(Triangle, z_dx)), z_dy = word<F32>(offsetof(Triangle, z_dy));
    const F32 of_block = word<F32>(offsetof(Triangle, z)) + z_dy * from_origin(in_tile_[1] & ~kInBlock, 1) +
                         z_dx * from_origin(in_tile_[0] & ~kInBlock, 0);
    return saturate(of_block + (z_dx * to_float(in_tile_[0] & kInBlock) + z_dy * to_float(in_tile_[1] & kInBlock)));
}

}  // namespace rastrum::stages

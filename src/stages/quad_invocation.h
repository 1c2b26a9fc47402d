// What a fragment shader reads, worked out from a QuadList and the triangles that it names.
#pragma once

#include <map>

#include "stages/fragment.h"

namespace rastrum::stages {

class QuadInvocation : public WithResources<FragmentInvocation> {
public:
    QuadInvocation(const FragmentUsage& usage, const FragmentKey& key);

    ir::F32 varying(int slot, int component, Interpolation interpolation) override;
    ir::U32 primitive_id() override;
    ir::Vec4 window_position() override;
    ir::Bool front_facing() override;
    ir::Bool is_point() override;
    ir::Vec2 point_coordinates() override;
    void discard_if(ir::Bool condition) override { discarded_.set(discarded_.get() | condition); }

    ir::Bool discarded() const { return discarded_.get(); }
    ir::Bool is_covered() const { return ir::as<ir::I32>(pixel_) < 0; }
    // The share of the pixel that lies within a smooth primitive.
    ir::F32 covered_area() const;

private:
    struct Weights {
        ir::Vec2 over_w;  // Of vertices 1 and 2.
        ir::F32 inverse_w, w;
    };

    struct Varying {
        int index;
        bool is_linear;
    };

    ir::F32 interpolate(const Varying& varying, const Weights& weights) const;
    std::optional<ir::U32> across_quad(ir::U32 value, std::array<int, 4> from) const;
    bool has_one_triangle() const { return list_ >= ListKind::one_triangle; }
    Weights weights_at(const ir::Vec2& point) const;
    ir::Vec2 centroid(const ir::Vec2& centre, int samples) const;
    ir::F32 vertex_word(int index, int vertex) const;
    ir::F32 vertex_difference(int index, int vertex) const;
    ir::U32 gathered_word(size_t offset, int record) const;
    ir::F32 four_around(int index, int vertex) const;
    template <class T>
    T word(size_t offset) const;
    ir::Bool has_flag(uint32_t flag) const;
    ir::F32 outline(int index) const;
    ir::Vec2 outline_corner(int i) const;
    ir::F32 window_coordinate(int axis) const;
    ir::F32 from_origin(ir::I32 in_tile, int axis) const;
    ir::F32 window_depth() const;

    const VaryingLayout& layout_;
    ListKind list_;
    uint32_t constant_words_;
    ir::Ptr scene_ = argument(&FragmentArguments::scene), quads_ = argument(&FragmentArguments::quads);
    ir::U32 triangle_ = load_item(quads_ + offsetof(QuadList, triangles));
    ir::U32 place_ = load_item(quads_ + offsetof(QuadList, places));
    ir::U32 pixel_ = list_ == ListKind::single_pixels ? gather(quads_ + offsetof(QuadList, pixels), place_ << 2U, 1)[0]
                                                      : load_item(quads_ + offsetof(QuadList, pixels));
    std::array<ir::I32, 2> in_tile_;  // The pixel's corner, in subpixels.
    Weights centre_, centroid_;
    std::map<ir::ValueId, Varying> at_centre_;  // What `varying` has given for single pixels.
    ir::Var<ir::Bool> discarded_{ir::Bool(false)};
};

}  // namespace rastrum::stages

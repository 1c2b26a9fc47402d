// glBegin and glEnd. GL 2.1 §2.6
//
// glBegin gives the renderer its state, and so learns which attributes the vertex shader reads. Each vertex copies just
// those. Finished primitives then wait, until something else needs the renderer, for others that can share their draw.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "gl/context.h"
#include "gl/draw/primitives.h"

namespace rastrum::gl {

class Immediate {
public:
    void begin(Context& context, engine::Topology topology);
    void end(Context& context);

    // Outside glBegin it does nothing.
    void add_vertex(Context& context, const Vec4& position) noexcept {
        if (used_ >= limit_ && !make_room(context)) [[unlikely]]
            return;
        Vec4* const vertex = values_.data() + used_;
        const size_t stride = stride_;
        vertex[0] = position;
        for (size_t i = 1; i < stride; ++i) vertex[i] = context.current[attributes_[i]];
        used_ += stride;
    }

    // For when the shaders must change in the middle of a primitive.
    void follow_shaders(Context& context);

    engine::Topology topology() const { return topology_; }
    bool has_batch() const { return !primitives_.empty(); }
    void submit(Context& context, engine::Renderer& renderer);

private:
    void close_whole_primitives();
    bool make_room(Context& context) noexcept;
    void adopt_layout(const Context& context, AttributeMask layout);
    void draw_batch(Context& context, engine::Renderer& renderer);

    // Positions in `values_`. A vertex fits if it starts below the limit, which is 0 outside glBegin.
    size_t used_ = 0, limit_ = 0, open_start_ = 0;
    size_t stride_ = 1;
    std::array<uint8_t, kAttributeCount> attributes_{};  // In the order that a vertex has them.
    AttributeMask layout_ = bit(kPosition);
    engine::Topology topology_ = engine::Topology::points;
    std::vector<Vec4> values_;
    std::vector<Primitive> primitives_;
    std::vector<MergedDraw> draws_;
    std::vector<uint32_t> indices_;
};

// Sets a current value or a material. The position makes a vertex, as does generic attribute 0 inside glBegin.
void set_attribute(Context& context, int attribute, const Vec4& value) noexcept;

// Makes shaders from now on allow for materials that change at each vertex, and for texture coordinates with a q.
void allow_for(Context& context, AttributeMask varying_materials, AttributeMask projective_inputs);

// As glBegin and glEnd, with their errors.
Error apply_begin(Context& context, GLenum mode);
Error apply_end(Context& context);
Error apply_primitive_restart_nv(Context& context);

// For commands that are defined as a glBegin, some vertices and a glEnd.
template <class Vertices>
void execute_primitive(Context& context, GLenum mode, Vertices vertices) {
    if (!check(context, apply_begin(context, mode)) || !context.inside_begin()) return;
    vertices();
    context.immediate->end(context);
}

}  // namespace rastrum::gl

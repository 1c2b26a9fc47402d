#include "gl/vertex/immediate.h"

#include <algorithm>
#include <exception>

#include "base/float_environment.h"
#include "gl/draw/pipeline.h"
#include "gl/draw/rules.h"

namespace rastrum::gl {
namespace {

// A batch is submitted at this many values, while they are still in the cache.
constexpr size_t kBatchValues = 4096;

AttributeMask needed_layout(const Context& context) {
    return (context.pipeline->inputs() & ~kPositionAttributes) | bit(kPosition);
}

}  // namespace

void Immediate::begin(Context& context, engine::Topology topology) {
    if (!prepare_primitives(context, GLenum(topology))) return;
    if (layout_ != needed_layout(context)) adopt_layout(context, needed_layout(context));
    topology_ = topology;
    limit_ = std::min(values_.size() - std::min(values_.size(), stride_), kBatchValues);
    context.set_inside_begin(true);
}

void Immediate::end(Context& context) {
    context.set_inside_begin(false);
    limit_ = 0;
    close_whole_primitives();
    used_ = open_start_;
    if (used_ >= kBatchValues || context.pipeline->needs_separate_draws()) context.renderer();
}

void Immediate::close_whole_primitives() {
    const uint32_t count = usable_vertex_count(topology_, uint32_t(used_ - open_start_) / uint32_t(stride_));
    append_primitive(primitives_, {topology_, uint32_t(open_start_) / uint32_t(stride_), count});
    open_start_ += count * stride_;
}

void Immediate::follow_shaders(Context& context) {
    if (context.pipeline->prepare(context)) adopt_layout(context, needed_layout(context));
}

bool Immediate::make_room(Context& context) noexcept try {
    if (!context.inside_begin()) return false;
    if (used_ >= kBatchValues && is_independent(topology_) && !context.pipeline->needs_separate_draws()) {
        close_whole_primitives();
        context.renderer();
    }
    const size_t limit = std::max(2 * used_, kBatchValues);
    if (values_.size() < limit + stride_) values_.resize(limit + stride_);
    limit_ = limit;
    return true;
} catch (const std::exception&) {
    report_out_of_memory(context, "glVertex");
    return false;
}

// New shaders have made the renderer take the batch, so only the vertices of an open primitive are left to convert.
// An attribute that is new to them has had its current value all along.
void Immediate::adopt_layout(const Context& context, AttributeMask layout) {
    if (layout == layout_) return;
    std::vector<Vec4> converted;
    for (size_t vertex = 0; vertex < used_; vertex += stride_) {
        for_each_bit(layout, [&](int attribute) {
            const size_t place = vertex + place_in_vertex(layout_, attribute);
            converted.push_back(has_bit(layout_, attribute) ? values_[place] : context.current[attribute]);
        });
    }
    if (!converted.empty()) values_.swap(converted), used_ = values_.size();
    layout_ = layout;
    limit_ = stride_ = 0;
    for_each_bit(layout, [&](int attribute) { attributes_[stride_++] = uint8_t(attribute); });
}

void Immediate::submit(Context& context, engine::Renderer& renderer) {
    // Commands that do no arithmetic of their own may be the ones that ask for the renderer.
    const StandardFloatEnvironment environment;
    try {
        draw_batch(context, renderer);
    } catch (const std::exception&) {
        report_out_of_memory(context, "glEnd");
    }
    primitives_.clear();
    used_ = std::copy(values_.data() + open_start_, values_.data() + used_, values_.data()) - values_.data();
    open_start_ = 0;
}

void Immediate::draw_batch(Context& context, engine::Renderer& renderer) {
    Pipeline& pipeline = *context.pipeline;
    for_each_bit(pipeline.inputs(), [&](int i) {
        const Vec4* const first = &values_[place_in_vertex(layout_, stored_attribute(i))];
        pipeline.set_input(renderer, i,
                           {formats::kRgba32f, nullptr, uintptr_t(first), uint32_t(stride_ * sizeof(Vec4))});
    });
    draws_.clear();
    indices_.clear();
    if (pipeline.needs_whole_primitives()) {
        for (const Primitive& primitive : primitives_) draws_.push_back({primitive});
    } else {
        merge_primitives(primitives_, draws_, indices_);
    }
    for (const MergedDraw& draw : draws_) {
        engine::DrawCall call{draw.topology, draw.first, draw.count};
        if (draw.indexed)
            call = {draw.topology, 0, draw.count, sizeof(uint32_t), {nullptr, uintptr_t(&indices_[draw.first])}};
        pipeline.draw(context, renderer, call);
    }
}

void allow_for(Context& context, AttributeMask varying_materials, AttributeMask projective_inputs) {
    if ((varying_materials & ~context.varying_materials) == 0 && (projective_inputs & ~context.projective_inputs) == 0)
        return;
    context.varying_materials |= varying_materials;
    context.projective_inputs |= projective_inputs;
    context.dirty.set(Dirty::programs);
    if (context.inside_begin()) context.immediate->follow_shaders(context);
}

Error apply_begin(Context& context, GLenum mode) {
    if (context.inside_begin()) return kInsideBeginError;
    if (const Error error = check_primitive_mode(context, mode)) return error;
    context.immediate->begin(context, engine::Topology(mode));
    return {};
}

Error apply_end(Context& context) {
    if (!context.inside_begin()) return {GL_INVALID_OPERATION, "there was no glBegin"};
    context.immediate->end(context);
    return {};
}

Error apply_primitive_restart_nv(Context& context) {
    const auto mode = GLenum(context.immediate->topology());
    if (const Error error = apply_end(context)) return error;
    return apply_begin(context, mode);
}

}  // namespace rastrum::gl

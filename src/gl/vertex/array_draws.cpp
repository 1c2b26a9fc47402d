#include "gl/vertex/array_draws.h"

#include <algorithm>
#include <cstring>

#include "gl/draw/pipeline.h"
#include "gl/draw/rules.h"
#include "gl/draw/transform_feedback.h"
#include "gl/list/lists.h"
#include "gl/list/record.h"
#include "gl/vertex/immediate.h"
#include "gl/vertex/streaming.h"

namespace rastrum::gl {
namespace {

Error check_arrays_unmapped(const VertexArrayObject& arrays, bool indexed) {
    bool mapped = indexed && arrays.elements && arrays.elements->is_busy();
    for_each_bit(arrays.enabled,
                 [&](int i) { mapped |= arrays.attributes[i].buffer && arrays.attributes[i].buffer->is_busy(); });
    return require(!mapped, GL_INVALID_OPERATION, "a buffer that the draw reads is mapped");
}

// A draw whose indices are not all there draws nothing.
bool has_indices(const VertexArrayObject& arrays, const ArrayDraw& draw) {
    if (draw.index_type == GL_NONE) return true;
    if (!arrays.elements) return draw.indices != nullptr;
    return arrays.elements->holds(uintptr_t(draw.indices), size_t(draw.count) * draw.index_bytes());
}

// glDrawArrays stops at the end of the positions' buffer, so a wild count takes no longer than the buffer deserves.
uint32_t available_count(const VertexArray* positions, const ArrayDraw& draw) {
    if (draw.index_type != GL_NONE || !positions || !positions->buffer || positions->divisor != 0) return draw.count;
    if (!positions->buffer->holds(positions->address, positions->format.bytes)) return 0;
    const int64_t last = (positions->buffer->size() - positions->address - positions->format.bytes) / positions->step();
    return std::clamp<int64_t>(last + 1 - draw.first, 0, draw.count);
}

std::optional<uint32_t> restart_index(const ArrayControls& controls, int index_bytes) {
    if (index_bytes == 0) return std::nullopt;
    if (controls.restarts_at_largest_index) return uint32_t(bit(8 * index_bytes) - 1);
    return controls.restarts ? std::optional(controls.restart_index) : std::nullopt;
}

void set_array_inputs(Context& context, engine::Renderer& renderer, AttributeMask streamed) {
    Pipeline& pipeline = *context.pipeline;
    const VertexArrayObject& arrays = *context.arrays.bound;
    for_each_bit(pipeline.inputs(), [&](int i) {
        const VertexArray* const array = array_for(arrays, i);
        if (!array) return pipeline.set_constant_input(renderer, i, context.current[i]);
        InputView input{array->format, nullptr, array->address, array->step(), array->divisor};
        if (has_bit(streamed, array - arrays.attributes.data())) {
            input.address += uintptr_t(array->buffer->memory->data());
        } else if (array->buffer) {
            input.buffer = &array->buffer->memory;
        }
        pipeline.set_input(renderer, i, input);
    });
}

engine::DrawCall make_draw_call(const VertexArrays& arrays, const ArrayDraw& draw, uint32_t count) {
    engine::DrawCall call{.topology = engine::Topology(draw.mode),
                          .count = count,
                          .index_bytes = draw.index_bytes(),
                          .instances = uint32_t(draw.instances),
                          .base_instance = draw.base_instance};
    if (call.index_bytes == 0) {
        call.first = draw.first;
        return call;
    }
    call.indices = {arrays.bound->elements ? arrays.bound->elements->memory : nullptr, uintptr_t(draw.indices)};
    call.base_vertex = draw.first;
    call.restart_index = restart_index(arrays, call.index_bytes);
    return call;
}

// Gives `sink` each attribute of the element, and last its position.
template <class Sink>
void read_vertex(Context& context, uint32_t index, Sink sink) {
    const VertexArrayObject& arrays = *context.arrays.bound;
    const auto read = [&](int attribute) {
        const VertexArray& array = arrays.attributes[attribute];
        if (const std::optional<Vec4> value = read_element(array, array.divisor == 0 ? index : 0)) {
            sink(context, attribute, *value);
        }
    };
    for_each_bit(arrays.enabled & ~kPositionAttributes, read);
    if (arrays.enabled & kPositionAttributes) read(arrays.position_array());
}

uint32_t index_at(const VertexArrayObject& arrays, const ArrayDraw& draw, uint32_t i) {
    static_assert(std::endian::native == std::endian::little);
    if (draw.index_type == GL_NONE) return i;
    const auto* const indices = arrays.elements ? &arrays.elements->bytes()[uintptr_t(draw.indices)]
                                                : static_cast<const std::byte*>(draw.indices);
    uint32_t index = 0;
    std::memcpy(&index, indices + size_t(i) * draw.index_bytes(), draw.index_bytes());
    return index;
}

}  // namespace

const VertexArray* array_for(const VertexArrayObject& arrays, int attribute) {
    const int source = has_bit(kPositionAttributes, attribute) ? arrays.position_array() : attribute;
    if (!has_bit(arrays.enabled, source)) return nullptr;  // Materials are attributes too, and have no arrays.
    const VertexArray& array = arrays.attributes[source];
    return array.buffer || !points_nowhere(array.address) ? &array : nullptr;
}

Error check_array_draw(const Context& context, const ArrayDraw& draw) {
    const bool indexed = draw.index_type != GL_NONE;
    if (draw.count < 0 || draw.instances < 0) return kNegativeCountError;
    if (draw.first < 0 && !indexed) return {GL_INVALID_VALUE, "first is negative"};
    if (const Error error = check_primitive_mode(context, draw.mode)) return error;
    if (const Error error = check_array_object_bound(context)) return error;
    if (draw.indices && draw.count > 0 && !context.arrays.bound->elements && points_nowhere(uintptr_t(draw.indices)))
        return {GL_INVALID_OPERATION, "indices is an offset, but no element array buffer is bound"};
    if (context.profile.is_es3() && context.feedbacks->bound->is_capturing()) {
        if (indexed) return {GL_INVALID_OPERATION, "OpenGL ES cannot capture an indexed draw"};
        const uint64_t vertices =
            uint64_t{usable_vertex_count(engine::Topology(draw.mode), draw.count)} * draw.instances;
        if (vertices > capture_room(context))
            return {GL_INVALID_OPERATION, "the transform feedback buffers are too small"};
    }
    return check_arrays_unmapped(*context.arrays.bound, indexed);
}

// Only a program can make vertices with no positions.
void execute_array_draw(Context& context, const ArrayDraw& draw) {
    Pipeline& pipeline = *context.pipeline;
    const VertexArrayObject& arrays = *context.arrays.bound;
    if (!prepare_primitives(context, draw.mode) || draw.count == 0 || draw.instances == 0) return;
    const VertexArray* const positions = array_for(arrays, kPosition);
    if ((!positions && !pipeline.has_vertex_shader()) || !has_indices(arrays, draw)) return;
    engine::Renderer& renderer = context.renderer();
    const uint32_t count = pipeline.inputs() & kPositionAttributes ? available_count(positions, draw) : draw.count;
    engine::DrawCall call = make_draw_call(context.arrays, draw, count);
    const AttributeMask used = pipeline.inputs() | (pipeline.inputs() & kPositionAttributes ? kPositionAttributes : 0);
    set_array_inputs(context, renderer, choose_streamed_arrays(context, used, call));
    gather_sparse_arrays(context, renderer, call);
    pipeline.draw(context, renderer, call);
}

void record_array_draw(Context& context, const ArrayDraw& draw) {
    const VertexArrayObject& arrays = *context.arrays.bound;
    const VertexArray* const positions = array_for(arrays, kPosition);
    if (context.lists->compiler.is_inside_primitive() || draw.count == 0 || !positions || !has_indices(arrays, draw)) {
        return record(context, [](Context&) {});  // It draws nothing, but is still an error inside glBegin.
    }
    const std::optional<uint32_t> restart = restart_index(context.arrays, draw.index_bytes());
    compile_begin(context, draw.mode);
    for (uint32_t i = 0, count = available_count(positions, draw); i < count; ++i) {
        const uint32_t index = index_at(arrays, draw, i);
        index == restart ? compile_primitive_restart_nv(context)
                         : read_vertex(context, index + uint32_t(draw.first), record_attribute);
    }
    compile_end(context);
}

void apply_array_element(Context& context, GLint index) {
    if (context.arrays.restarts && GLuint(index) == context.arrays.restart_index) {
        check(context, apply_primitive_restart_nv(context));
    } else if (index >= 0) {
        read_vertex(context, index, set_attribute);
    }
}
void compile_array_element(Context& context, GLint index) {
    if (context.arrays.restarts && GLuint(index) == context.arrays.restart_index) {
        compile_primitive_restart_nv(context);
    } else if (index >= 0) {
        read_vertex(context, index, record_attribute);
    }
}

void apply_primitive_restart_index(Context& context, GLuint index) noexcept { context.arrays.restart_index = index; }
void apply_primitive_restart_index_nv(Context& context, GLuint index) noexcept {
    apply_primitive_restart_index(context, index);
}

}  // namespace rastrum::gl

// The commands that draw from vertex arrays. GL 2.1 §2.8
#include <algorithm>
#include <cstring>

#include "gl/draw/pipeline.h"
#include "gl/list/lists.h"
#include "gl/list/record.h"
#include "gl/state/enums.h"
#include "gl/vertex/immediate.h"

namespace rastrum::gl {
namespace {

// The arguments of any of the draws. The index type is GL_NONE for glDrawArrays.
struct ArrayDraw {
    int index_bytes() const { return index_type == GL_NONE ? 0 : 1 << (index_type - GL_UNSIGNED_BYTE) / 2; }

    GLenum mode;
    GLint first;
    GLsizei count;
    GLenum index_type = GL_NONE;
    const void* indices = nullptr;
};

// Either draws or compiles.
using ArrayDrawer = void (*)(Context&, const ArrayDraw&);

Error check_arrays_unmapped(const VertexArrays& arrays, bool indexed) {
    bool mapped = indexed && arrays.elements && arrays.elements->is_busy();
    for_each_bit(arrays.enabled,
                 [&](int i) { mapped |= arrays.attributes[i].buffer && arrays.attributes[i].buffer->is_busy(); });
    return require(!mapped, GL_INVALID_OPERATION, "a buffer that the draw reads is mapped");
}

Error check_array_draw(const Context& context, const ArrayDraw& draw) {
    if (draw.count < 0) return kNegativeCountError;
    if (draw.first < 0) return {GL_INVALID_VALUE, "first is negative"};
    if (const Error error = check_primitive_mode(draw.mode)) return error;
    return check_arrays_unmapped(context.arrays, draw.index_type != GL_NONE);
}

Error check_index_type(GLenum type) {
    return require(is_one_of(type, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT), GL_INVALID_ENUM,
                   "type must be UNSIGNED_BYTE, UNSIGNED_SHORT or UNSIGNED_INT");
}

// An enabled array that points nowhere counts as disabled.
bool has_array(const VertexArrays& arrays, int attribute) {
    return has_bit(arrays.enabled, attribute) &&
           (arrays.attributes[attribute].buffer || arrays.attributes[attribute].address != 0);
}

// A draw whose indices are not all there draws nothing.
bool has_vertices(const VertexArrays& arrays, const ArrayDraw& draw) {
    if (draw.count == 0 || !has_array(arrays, kPosition)) return false;
    if (draw.index_type == GL_NONE) return true;
    if (!arrays.elements) return draw.indices != nullptr;
    return arrays.elements->holds(uintptr_t(draw.indices), size_t(draw.count) * draw.index_bytes());
}

// glDrawArrays stops at the end of the positions' buffer, so a wild count takes no longer than the buffer deserves.
uint32_t available_count(const VertexArrays& arrays, const ArrayDraw& draw) {
    const VertexArray& positions = arrays.attributes[kPosition];
    if (draw.index_type != GL_NONE || !positions.buffer) return draw.count;
    if (!positions.buffer->holds(positions.address, positions.format.bytes)) return 0;
    const int64_t last = (positions.buffer->size() - positions.address - positions.format.bytes) / positions.step();
    return std::clamp<int64_t>(last + 1 - draw.first, 0, draw.count);
}

void set_array_inputs(Context& context, engine::Renderer& renderer) {
    Pipeline& pipeline = *context.pipeline;
    for_each_bit(pipeline.inputs(), [&](int i) {
        if (!has_array(context.arrays, i)) return pipeline.set_constant_input(renderer, i, context.current[i]);
        const VertexArray& array = context.arrays.attributes[i];
        pipeline.set_input(renderer, i,
                           {array.format, array.buffer ? &array.buffer->memory : nullptr, array.address, array.step()});
    });
}

void execute_array_draw(Context& context, const ArrayDraw& draw) {
    if (!context.pipeline->prepare(context) || !has_vertices(context.arrays, draw)) return;
    engine::Renderer& renderer = context.renderer();
    set_array_inputs(context, renderer);
    engine::DrawCall call{engine::Topology(draw.mode), uint32_t(draw.first), available_count(context.arrays, draw),
                          draw.index_bytes()};
    if (call.index_bytes != 0) {
        call.indices = {context.arrays.elements ? context.arrays.elements->memory : nullptr, uintptr_t(draw.indices)};
    }
    context.pipeline->draw(context, renderer, call);
}

// Gives `sink` each attribute of the element, and last its position.
template <class Sink>
void read_vertex(Context& context, uint32_t index, Sink sink) {
    const auto read = [&](int attribute) {
        if (const std::optional<Vec4> value = read_element(context.arrays.attributes[attribute], index)) {
            sink(context, attribute, *value);
        }
    };
    for_each_bit(context.arrays.enabled & ~bit(kPosition), read);
    if (has_bit(context.arrays.enabled, kPosition)) read(kPosition);
}

uint32_t vertex_number(const VertexArrays& arrays, const ArrayDraw& draw, uint32_t i) {
    static_assert(std::endian::native == std::endian::little);
    if (draw.index_type == GL_NONE) return uint32_t(draw.first) + i;
    const auto* const indices = arrays.elements ? &arrays.elements->bytes()[uintptr_t(draw.indices)]
                                                : static_cast<const std::byte*>(draw.indices);
    uint32_t index = 0;
    std::memcpy(&index, indices + size_t(i) * draw.index_bytes(), draw.index_bytes());
    return index;
}

// A display list keeps the vertices, not the arrays.
void record_array_draw(Context& context, const ArrayDraw& draw) {
    if (context.lists->compiler.is_inside_primitive() || !has_vertices(context.arrays, draw)) {
        return record(context, [](Context&) {});  // It draws nothing, but is still an error inside glBegin.
    }
    compile_begin(context, draw.mode);
    const uint32_t count = available_count(context.arrays, draw);
    for (uint32_t i = 0; i < count; ++i) read_vertex(context, vertex_number(context.arrays, draw, i), record_attribute);
    compile_end(context);
}

Error draw_arrays(Context& context, ArrayDrawer drawer, GLenum mode, const GLint* firsts, const GLsizei* counts,
                  GLsizei draws) {
    if (draws < 0) return kNegativeCountError;
    if (const Error error = check_primitive_mode(mode)) return error;
    if (!firsts || !counts) return {};
    for (GLsizei i = 0; i < draws; ++i) {
        if (const Error error = check_array_draw(context, {mode, firsts[i], counts[i]})) return error;
    }
    for (GLsizei i = 0; i < draws; ++i) drawer(context, {mode, firsts[i], counts[i]});
    return {};
}

Error draw_elements(Context& context, ArrayDrawer drawer, GLenum mode, const GLsizei* counts, GLenum type,
                    const void* const* indices, GLsizei draws) {
    if (draws < 0) return kNegativeCountError;
    if (const Error error = check_primitive_mode(mode)) return error;
    if (const Error error = check_index_type(type)) return error;
    if (!counts || !indices) return {};
    for (GLsizei i = 0; i < draws; ++i) {
        if (const Error error = check_array_draw(context, {mode, 0, counts[i], type})) return error;
    }
    for (GLsizei i = 0; i < draws; ++i) drawer(context, {mode, 0, counts[i], type, indices[i]});
    return {};
}

// Programs often get the range wrong, so it is checked and then ignored.
Error draw_range(Context& context, ArrayDrawer drawer, GLenum mode, GLuint start, GLuint end, GLsizei count,
                 GLenum type, const void* indices) {
    if (end < start) return {GL_INVALID_VALUE, "end is before start"};
    return draw_elements(context, drawer, mode, &count, type, &indices, 1);
}

void record_any_error(Context& context, Error error) {
    if (error) record_error(context, error);
}

}  // namespace

void apply_array_element(Context& context, GLint index) {
    if (index >= 0) read_vertex(context, index, set_attribute);
}
void compile_array_element(Context& context, GLint index) {
    if (index >= 0) read_vertex(context, index, record_attribute);
}

Error apply_draw_arrays(Context& context, GLenum mode, GLint first, GLsizei count) {
    return draw_arrays(context, execute_array_draw, mode, &first, &count, 1);
}
void compile_draw_arrays(Context& context, GLenum mode, GLint first, GLsizei count) {
    record_any_error(context, draw_arrays(context, record_array_draw, mode, &first, &count, 1));
}

Error apply_multi_draw_arrays(Context& context, GLenum mode, const GLint* firsts, const GLsizei* counts,
                              GLsizei draws) {
    return draw_arrays(context, execute_array_draw, mode, firsts, counts, draws);
}
void compile_multi_draw_arrays(Context& context, GLenum mode, const GLint* firsts, const GLsizei* counts,
                               GLsizei draws) {
    record_any_error(context, draw_arrays(context, record_array_draw, mode, firsts, counts, draws));
}

Error apply_draw_elements(Context& context, GLenum mode, GLsizei count, GLenum type, const void* indices) {
    return draw_elements(context, execute_array_draw, mode, &count, type, &indices, 1);
}
void compile_draw_elements(Context& context, GLenum mode, GLsizei count, GLenum type, const void* indices) {
    record_any_error(context, draw_elements(context, record_array_draw, mode, &count, type, &indices, 1));
}

Error apply_multi_draw_elements(Context& context, GLenum mode, const GLsizei* counts, GLenum type,
                                const void* const* indices, GLsizei draws) {
    return draw_elements(context, execute_array_draw, mode, counts, type, indices, draws);
}
void compile_multi_draw_elements(Context& context, GLenum mode, const GLsizei* counts, GLenum type,
                                 const void* const* indices, GLsizei draws) {
    record_any_error(context, draw_elements(context, record_array_draw, mode, counts, type, indices, draws));
}

Error apply_draw_range_elements(Context& context, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                                const void* indices) {
    return draw_range(context, execute_array_draw, mode, start, end, count, type, indices);
}
void compile_draw_range_elements(Context& context, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                                 const void* indices) {
    record_any_error(context, draw_range(context, record_array_draw, mode, start, end, count, type, indices));
}

}  // namespace rastrum::gl

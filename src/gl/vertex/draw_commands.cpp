// The commands that draw from vertex arrays. GL 3.3 §2.8.3, and ARB_base_instance
#include "gl/draw/rules.h"
#include "gl/list/record.h"
#include "gl/state/enums.h"
#include "gl/vertex/array_draws.h"

namespace rastrum::gl {
namespace {

constexpr Error kInstancedInList{GL_INVALID_OPERATION, "a display list cannot hold an instanced draw"};

// Either draws or compiles.
using ArrayDrawer = void (*)(Context&, const ArrayDraw&);

Error check_index_type(GLenum type) {
    return require(is_one_of(type, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT), GL_INVALID_ENUM,
                   "type must be UNSIGNED_BYTE, UNSIGNED_SHORT or UNSIGNED_INT");
}

Error draw_one(Context& context, ArrayDrawer drawer, const ArrayDraw& draw) {
    if (const Error error = check_array_draw(context, draw)) return error;
    drawer(context, draw);
    return {};
}

Error draw_indexed(Context& context, ArrayDrawer drawer, const ArrayDraw& draw) {
    if (const Error error = check_index_type(draw.index_type)) return error;
    return draw_one(context, drawer, draw);
}

// Programs often get the range wrong, so it is checked and then ignored.
Error draw_range(Context& context, ArrayDrawer drawer, GLuint start, GLuint end, const ArrayDraw& draw) {
    if (end < start) return {GL_INVALID_VALUE, "end is before start"};
    return draw_indexed(context, drawer, draw);
}

// `nth(i)` gives each of the draws. One that is wrong stops them all.
template <class Nth>
Error draw_many(Context& context, ArrayDrawer drawer, GLenum mode, GLsizei draws, bool has_lists, Nth nth) {
    if (draws < 0) return kNegativeCountError;
    if (const Error error = check_primitive_mode(context, mode)) return error;
    if (!has_lists) return {};
    for (GLsizei i = 0; i < draws; ++i) {
        if (const Error error = check_array_draw(context, nth(i))) return error;
    }
    for (GLsizei i = 0; i < draws; ++i) drawer(context, nth(i));
    return {};
}

Error draw_many_arrays(Context& context, ArrayDrawer drawer, GLenum mode, const GLint* firsts, const GLsizei* counts,
                       GLsizei draws) {
    return draw_many(context, drawer, mode, draws, firsts && counts, [&](GLsizei i) {
        return ArrayDraw{mode, firsts[i], counts[i]};
    });
}

Error draw_many_indexed(Context& context, ArrayDrawer drawer, GLenum mode, const GLsizei* counts, GLenum type,
                        const void* const* indices, GLsizei draws, const GLint* bases) {
    if (const Error error = check_index_type(type)) return error;
    return draw_many(context, drawer, mode, draws, counts && indices, [&](GLsizei i) {
        return ArrayDraw{mode, bases ? bases[i] : 0, counts[i], type, indices[i]};
    });
}

void record_any_error(Context& context, Error error) {
    if (error) record_error(context, error);
}

}  // namespace

Error apply_draw_arrays(Context& context, GLenum mode, GLint first, GLsizei count) {
    return draw_one(context, execute_array_draw, {mode, first, count});
}
void compile_draw_arrays(Context& context, GLenum mode, GLint first, GLsizei count) {
    record_any_error(context, draw_one(context, record_array_draw, {mode, first, count}));
}

Error apply_multi_draw_arrays(Context& context, GLenum mode, const GLint* firsts, const GLsizei* counts,
                              GLsizei draws) {
    return draw_many_arrays(context, execute_array_draw, mode, firsts, counts, draws);
}
void compile_multi_draw_arrays(Context& context, GLenum mode, const GLint* firsts, const GLsizei* counts,
                               GLsizei draws) {
    record_any_error(context, draw_many_arrays(context, record_array_draw, mode, firsts, counts, draws));
}

Error apply_draw_elements(Context& context, GLenum mode, GLsizei count, GLenum type, const void* indices) {
    return draw_indexed(context, execute_array_draw, {mode, 0, count, type, indices});
}
void compile_draw_elements(Context& context, GLenum mode, GLsizei count, GLenum type, const void* indices) {
    record_any_error(context, draw_indexed(context, record_array_draw, {mode, 0, count, type, indices}));
}

Error apply_draw_elements_base_vertex(Context& context, GLenum mode, GLsizei count, GLenum type, const void* indices,
                                      GLint base) {
    return draw_indexed(context, execute_array_draw, {mode, base, count, type, indices});
}
void compile_draw_elements_base_vertex(Context& context, GLenum mode, GLsizei count, GLenum type, const void* indices,
                                       GLint base) {
    record_any_error(context, draw_indexed(context, record_array_draw, {mode, base, count, type, indices}));
}

Error apply_draw_range_elements(Context& context, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                                const void* indices) {
    return draw_range(context, execute_array_draw, start, end, {mode, 0, count, type, indices});
}
void compile_draw_range_elements(Context& context, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                                 const void* indices) {
    record_any_error(context, draw_range(context, record_array_draw, start, end, {mode, 0, count, type, indices}));
}

Error apply_draw_range_elements_base_vertex(Context& context, GLenum mode, GLuint start, GLuint end, GLsizei count,
                                            GLenum type, const void* indices, GLint base) {
    return draw_range(context, execute_array_draw, start, end, {mode, base, count, type, indices});
}
void compile_draw_range_elements_base_vertex(Context& context, GLenum mode, GLuint start, GLuint end, GLsizei count,
                                             GLenum type, const void* indices, GLint base) {
    record_any_error(context, draw_range(context, record_array_draw, start, end, {mode, base, count, type, indices}));
}

Error apply_multi_draw_elements(Context& context, GLenum mode, const GLsizei* counts, GLenum type,
                                const void* const* indices, GLsizei draws) {
    return draw_many_indexed(context, execute_array_draw, mode, counts, type, indices, draws, nullptr);
}
void compile_multi_draw_elements(Context& context, GLenum mode, const GLsizei* counts, GLenum type,
                                 const void* const* indices, GLsizei draws) {
    record_any_error(context,
                     draw_many_indexed(context, record_array_draw, mode, counts, type, indices, draws, nullptr));
}

Error apply_multi_draw_elements_base_vertex(Context& context, GLenum mode, const GLsizei* counts, GLenum type,
                                            const void* const* indices, GLsizei draws, const GLint* bases) {
    return draw_many_indexed(context, execute_array_draw, mode, counts, type, indices, draws, bases);
}
void compile_multi_draw_elements_base_vertex(Context& context, GLenum mode, const GLsizei* counts, GLenum type,
                                             const void* const* indices, GLsizei draws, const GLint* bases) {
    record_any_error(context, draw_many_indexed(context, record_array_draw, mode, counts, type, indices, draws, bases));
}

Error apply_draw_arrays_instanced(Context& context, GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    return draw_one(context, execute_array_draw, {mode, first, count, GL_NONE, nullptr, instances});
}
void compile_draw_arrays_instanced(Context& context, GLenum, GLint, GLsizei, GLsizei) {
    report(context, kInstancedInList);
}

Error apply_draw_arrays_instanced_base_instance(Context& context, GLenum mode, GLint first, GLsizei count,
                                                GLsizei instances, GLuint base_instance) {
    return draw_one(context, execute_array_draw, {mode, first, count, GL_NONE, nullptr, instances, base_instance});
}
void compile_draw_arrays_instanced_base_instance(Context& context, GLenum, GLint, GLsizei, GLsizei, GLuint) {
    report(context, kInstancedInList);
}

Error apply_draw_elements_instanced(Context& context, GLenum mode, GLsizei count, GLenum type, const void* indices,
                                    GLsizei instances) {
    return draw_indexed(context, execute_array_draw, {mode, 0, count, type, indices, instances});
}
void compile_draw_elements_instanced(Context& context, GLenum, GLsizei, GLenum, const void*, GLsizei) {
    report(context, kInstancedInList);
}

Error apply_draw_elements_instanced_base_vertex(Context& context, GLenum mode, GLsizei count, GLenum type,
                                                const void* indices, GLsizei instances, GLint base) {
    return draw_indexed(context, execute_array_draw, {mode, base, count, type, indices, instances});
}
void compile_draw_elements_instanced_base_vertex(Context& context, GLenum, GLsizei, GLenum, const void*, GLsizei,
                                                 GLint) {
    report(context, kInstancedInList);
}

Error apply_draw_elements_instanced_base_instance(Context& context, GLenum mode, GLsizei count, GLenum type,
                                                  const void* indices, GLsizei instances, GLuint base_instance) {
    return draw_indexed(context, execute_array_draw, {mode, 0, count, type, indices, instances, base_instance});
}
void compile_draw_elements_instanced_base_instance(Context& context, GLenum, GLsizei, GLenum, const void*, GLsizei,
                                                   GLuint) {
    report(context, kInstancedInList);
}

Error apply_draw_elements_instanced_base_vertex_base_instance(Context& context, GLenum mode, GLsizei count, GLenum type,
                                                              const void* indices, GLsizei instances, GLint base,
                                                              GLuint base_instance) {
    return draw_indexed(context, execute_array_draw, {mode, base, count, type, indices, instances, base_instance});
}
void compile_draw_elements_instanced_base_vertex_base_instance(Context& context, GLenum, GLsizei, GLenum, const void*,
                                                               GLsizei, GLint, GLuint) {
    report(context, kInstancedInList);
}

}  // namespace rastrum::gl

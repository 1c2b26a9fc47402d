#include "gl/draw/render_mode.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/fixed/keys.h"
#include "gl/fixed/pixel_rectangle.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

// Primitives that wait in a batch belong before whatever the command does.
RenderMode& settled_render_mode(Context& context) {
    context.renderer();
    return *context.render_mode;
}

// ---- Selection

void write_hit_record(Selection& selection) {
    if (!selection.hit) return;
    const auto scaled = [](float depth) {
        return GLuint(std::llround(double(saturate(depth)) * std::numeric_limits<GLuint>::max()));
    };
    selection.output.write(GLuint(selection.names.size()));
    selection.output.write(scaled(selection.hit->nearest));
    selection.output.write(scaled(selection.hit->farthest));
    for (const GLuint name : selection.names) selection.output.write(name);
    ++selection.records;
    selection.hit.reset();
}

// The name stack, ready to change. Outside selection mode it is null, and its commands are ignored.
std::vector<GLuint>* name_stack(Context& context) {
    return context.render_mode->mode == GL_SELECT ? &context.render_mode->selection.names : nullptr;
}

void close_hit(Context& context) { write_hit_record(settled_render_mode(context).selection); }

GLint finish_selection(Selection& selection) {
    write_hit_record(selection);
    const GLint result = selection.output.overflowed() ? -1 : selection.records;
    selection.output.rewind();
    selection.names.clear();
    selection.records = 0;
    return result;
}

// ---- Feedback

// GL 2.1 table 5.2
void write_feedback_vertex(Feedback& feedback, const Vec4& window, const Vec4& color, const Vec4& tex_coords) {
    const auto write = [&](const Vec4& values, int count) {
        for (int i = 0; i < count; ++i) feedback.output.write(values[i]);
    };
    write(window, feedback.type == GL_2D ? 2 : feedback.type == GL_4D_COLOR_TEXTURE ? 4 : 3);
    if (feedback.type >= GL_3D_COLOR) write(color, 4);
    if (feedback.type >= GL_3D_COLOR_TEXTURE) write(tex_coords, 4);
}

GLenum feedback_token(const engine::TracedPrimitive& primitive) {
    if (primitive.vertices.size() == 1) return GL_POINT_TOKEN;
    if (primitive.vertices.size() > 2) return GL_POLYGON_TOKEN;
    return primitive.restarts_stipple ? GL_LINE_RESET_TOKEN : GL_LINE_TOKEN;
}

void write_feedback(Feedback& feedback, const engine::TracedPrimitive& primitive, int color_slot) {
    feedback.output.write(GLfloat(feedback_token(primitive)));
    if (primitive.vertices.size() > 2) feedback.output.write(GLfloat(primitive.vertices.size()));
    for (const engine::TracedVertex& vertex : primitive.vertices) {
        write_feedback_vertex(feedback, vertex.position, vertex.varyings[color_slot], vertex.varyings[kTexCoordSlot0]);
    }
}

GLint finish_feedback(Feedback& feedback) {
    const GLint result = feedback.output.overflowed() ? -1 : GLint(feedback.output.written());
    feedback.output.rewind();
    return result;
}

Error check_output_array(const Context& context, GLenum mode, GLsizei size, const void* array) {
    if (context.render_mode->mode == mode) return {GL_INVALID_OPERATION, "the buffer is in use"};
    return require(size == 0 || (size > 0 && array), GL_INVALID_VALUE, "size is negative or the buffer is null");
}

}  // namespace

void note_hit(Context& context, float depth) {
    if (context.render_mode->mode != GL_SELECT) return;
    std::optional<Selection::Hit>& hit = context.render_mode->selection.hit;
    hit = hit ? Selection::Hit{std::min(hit->nearest, depth), std::max(hit->farthest, depth)}
              : Selection::Hit{depth, depth};
}

void report_primitive(Context& context, const engine::TracedPrimitive& primitive, bool two_sided) {
    if (context.render_mode->mode == GL_FEEDBACK) {
        const int color_slot = two_sided && !primitive.front_facing ? kBackColorSlot : kColorSlot;
        return write_feedback(context.render_mode->feedback, primitive, color_slot);
    }
    for (const engine::TracedVertex& vertex : primitive.vertices) note_hit(context, vertex.position[2]);
}

bool changes_pixels(const Context& context) {
    return context.render_mode->mode == GL_RENDER && !context.discards_fragments();
}

bool pixels_are_rendered(Context& context, GLenum feedback_token) {
    if (context.render_mode->mode == GL_FEEDBACK) {
        Feedback& feedback = settled_render_mode(context).feedback;
        const RasterPosition& raster = context.raster_position;
        feedback.output.write(GLfloat(feedback_token));
        write_feedback_vertex(feedback, raster.window, raster.color, raster.tex_coords[0]);
    }
    return changes_pixels(context);
}

Error validate_render_mode(const Context& context, GLenum mode) {
    const RenderMode& state = *context.render_mode;
    switch (mode) {
        case GL_RENDER: return {};
        case GL_SELECT:
            return require(state.selection.output.attached(), GL_INVALID_OPERATION, "there is no select buffer");
        case GL_FEEDBACK:
            return require(state.feedback.output.attached(), GL_INVALID_OPERATION, "there is no feedback buffer");
        default: return {GL_INVALID_ENUM, "mode must be RENDER, SELECT or FEEDBACK"};
    }
}

GLint apply_render_mode(Context& context, GLenum mode) {
    RenderMode& state = settled_render_mode(context);
    switch (std::exchange(state.mode, mode)) {
        case GL_SELECT: return finish_selection(state.selection);
        case GL_FEEDBACK: return finish_feedback(state.feedback);
        default: return 0;
    }
}

Error apply_select_buffer(Context& context, GLsizei size, GLuint* array) {
    if (const Error error = check_output_array(context, GL_SELECT, size, array)) return error;
    context.render_mode->selection.output.attach(array, size);
    return {};
}

void apply_init_names(Context& context) {
    if (std::vector<GLuint>* const names = name_stack(context)) {
        close_hit(context);
        names->clear();
    }
}

Error apply_load_name(Context& context, GLuint name) {
    if (std::vector<GLuint>* const names = name_stack(context)) {
        if (names->empty()) return {GL_INVALID_OPERATION, "the name stack is empty"};
        close_hit(context);
        names->back() = name;
    }
    return {};
}

Error apply_push_name(Context& context, GLuint name) {
    if (std::vector<GLuint>* const names = name_stack(context)) {
        if (names->size() == kMaxNameStackDepth) return {GL_STACK_OVERFLOW, "the name stack is full"};
        close_hit(context);
        names->push_back(name);
    }
    return {};
}

Error apply_pop_name(Context& context) {
    if (std::vector<GLuint>* const names = name_stack(context)) {
        if (names->empty()) return {GL_STACK_UNDERFLOW, "the name stack is empty"};
        close_hit(context);
        names->pop_back();
    }
    return {};
}

Error apply_feedback_buffer(Context& context, GLsizei size, GLenum type, GLfloat* array) {
    if (const Error error = check_output_array(context, GL_FEEDBACK, size, array)) return error;
    if (!is_between(type, GL_2D, GL_4D_COLOR_TEXTURE)) return {GL_INVALID_ENUM, "type is not a kind of feedback"};
    context.render_mode->feedback.output.attach(array, size);
    context.render_mode->feedback.type = type;
    return {};
}

void apply_pass_through(Context& context, GLfloat token) {
    if (context.render_mode->mode != GL_FEEDBACK) return;
    ClientOutput<GLfloat>& output = settled_render_mode(context).feedback.output;
    output.write(GL_PASS_THROUGH_TOKEN);
    output.write(token);
}

}  // namespace rastrum::gl

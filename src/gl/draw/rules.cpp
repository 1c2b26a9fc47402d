#include "gl/draw/rules.h"

#include <algorithm>

#include "gl/draw/engine_state.h"
#include "gl/draw/pipeline.h"
#include "gl/draw/transform_feedback.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

bool is_quads_or_polygon(GLenum mode) { return is_between(mode, GL_QUADS, GL_POLYGON); }

// The kind of primitive that a geometry shader would get.
GLenum assembled_primitive(GLenum mode) {
    if (mode >= GL_TRIANGLES_ADJACENCY) return GL_TRIANGLES_ADJACENCY;
    if (mode >= GL_LINES_ADJACENCY) return GL_LINES_ADJACENCY;
    return mode >= GL_TRIANGLES ? GL_TRIANGLES : mode >= GL_LINES ? GL_LINES : GL_POINTS;
}

GLenum captured_primitive(const Context& context, GLenum mode) {
    if (context.programs.interface->has_geometry) return context.programs.interface->geometry_output;
    const GLenum assembled = assembled_primitive(mode);
    return assembled == GL_LINES_ADJACENCY ? GL_LINES : assembled == GL_TRIANGLES_ADJACENCY ? GL_TRIANGLES : assembled;
}

// GL 3.3 §2.12.1 and §2.15
Error check_program_takes(const Context& context, GLenum mode) {
    const ProgramInterface* const program = context.programs.interface;
    if (!program) return {};
    if (program->has_geometry && (is_quads_or_polygon(mode) || assembled_primitive(mode) != program->geometry_input)) {
        return {GL_INVALID_OPERATION, "mode does not give the primitives that the geometry shader takes"};
    }
    const TransformFeedback& feedback = *context.feedbacks->bound;
    return require(!feedback.is_capturing() || captured_primitive(context, mode) == feedback.mode, GL_INVALID_OPERATION,
                   "the primitives are not those that transform feedback began with");
}

// GL 3.3 §4.1.7
Error check_second_source(const Context& context) {
    const auto& factors = context.color.blend_factors;
    if (context.enabled.mask(Capability::blend0 + 1, kMaxBlendSwitches - 1) == 0 ||
        std::none_of(factors.begin(), factors.end(), is_second_source_factor)) {
        return {};
    }
    const ColorSelection& buffers = bound_framebuffer(context, Role::draw).color_buffers(Role::draw);
    return require(std::all_of(buffers.begin() + 1, buffers.end(), [](GLenum each) { return each == GL_NONE; }),
                   GL_INVALID_OPERATION, "blending with a second source allows only one draw buffer");
}

}  // namespace

// The engine's topologies are in the order of these modes.
Error check_primitive_mode(const Context& context, GLenum mode) {
    const bool is_known = mode <= GL_TRIANGLE_FAN || (is_quads_or_polygon(mode) ? context.profile.is_compatibility()
                                                                                : mode <= GL_TRIANGLE_STRIP_ADJACENCY &&
                                                                                      context.profile.is_desktop());
    return require(is_known, GL_INVALID_ENUM, "mode is not a kind of primitive");
}

Error check_drawable(const Context& context, GLenum mode) {
    if (const Error error = check_program_takes(context, mode)) return error;
    return check_second_source(context);
}

bool prepare_primitives(Context& context, GLenum mode) {
    return context.pipeline->prepare(context) && check(context, check_drawable(context, mode));
}

}  // namespace rastrum::gl

// Commands that set the per-fragment operations and masks. GL 2.1 §4.1 and §4.2.2
#include "gl/context.h"
#include "gl/draw/engine_state.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

Error check_comparison(GLenum function) {
    return require(is_between(function, GL_NEVER, GL_ALWAYS), GL_INVALID_ENUM, "func is not a comparison");
}

// Bit i stands for side i. The front of EXT_stencil_two_side is that of OpenGL 2.0, and its commands set that back too.
uint32_t active_stencil_sides(const Context& context) {
    return context.stencil.active_side == StencilState::kFront ? face_mask(GL_FRONT_AND_BACK)
                                                               : bit(StencilState::kTwoSideBack);
}

template <class Change>
Error change_stencil(Context& context, uint32_t sides, Change change) {
    for_each_bit(sides, [&](int i) {
        StencilSide changed = context.stencil.sides[i];
        change(changed);
        context.dirty.assign(context.stencil.sides[i], changed, Dirty::tests);
    });
    return sides == 0 ? kBadFaceError : Error{};
}

Error set_stencil_function(Context& context, uint32_t sides, GLenum function, GLint reference, GLuint mask) {
    if (const Error error = check_comparison(function)) return error;
    return change_stencil(context, sides, [&](StencilSide& side) {
        side.function = function;
        side.reference = reference;
        side.value_mask = mask;
    });
}

Error set_stencil_operations(Context& context, uint32_t sides, GLenum on_fail, GLenum on_depth_fail, GLenum on_pass) {
    if (!stencil_op(on_fail) || !stencil_op(on_depth_fail) || !stencil_op(on_pass)) {
        return {GL_INVALID_ENUM, "an action is not a stencil operation"};
    }
    return change_stencil(context, sides, [&](StencilSide& side) {
        side.on_fail = on_fail;
        side.on_depth_fail = on_depth_fail;
        side.on_pass = on_pass;
    });
}

Error set_stencil_mask(Context& context, uint32_t sides, GLuint mask) {
    return change_stencil(context, sides, [&](StencilSide& side) { side.write_mask = mask; });
}

uint8_t channel_mask(GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha) {
    return (red ? 1 : 0) | (green ? 2 : 0) | (blue ? 4 : 0) | (alpha ? 8 : 0);
}

}  // namespace

Error apply_alpha_func(Context& context, GLenum function, GLfloat reference) {
    if (const Error error = check_comparison(function)) return error;
    context.dirty.assign(context.color.alpha_function, function, Dirty::tests);
    context.dirty.assign(context.color.alpha_reference, reference, Dirty::tests);
    return {};
}

Error apply_stencil_func(Context& context, GLenum function, GLint reference, GLuint mask) noexcept {
    return set_stencil_function(context, active_stencil_sides(context), function, reference, mask);
}
Error apply_stencil_func_separate(Context& context, GLenum face, GLenum function, GLint reference,
                                  GLuint mask) noexcept {
    return set_stencil_function(context, face_mask(face), function, reference, mask);
}

Error apply_stencil_op(Context& context, GLenum on_fail, GLenum on_depth_fail, GLenum on_pass) noexcept {
    return set_stencil_operations(context, active_stencil_sides(context), on_fail, on_depth_fail, on_pass);
}
Error apply_stencil_op_separate(Context& context, GLenum face, GLenum on_fail, GLenum on_depth_fail,
                                GLenum on_pass) noexcept {
    return set_stencil_operations(context, face_mask(face), on_fail, on_depth_fail, on_pass);
}

Error apply_stencil_mask(Context& context, GLuint mask) noexcept {
    return set_stencil_mask(context, active_stencil_sides(context), mask);
}
Error apply_stencil_mask_separate(Context& context, GLenum face, GLuint mask) noexcept {
    return set_stencil_mask(context, face_mask(face), mask);
}

Error apply_active_stencil_face_ext(Context& context, GLenum face) noexcept {
    if (!is_one_of(face, GL_FRONT, GL_BACK)) return {GL_INVALID_ENUM, "face must be FRONT or BACK"};
    context.stencil.active_side = face == GL_BACK ? StencilState::kTwoSideBack : StencilState::kFront;
    return {};
}

Error apply_depth_func(Context& context, GLenum function) noexcept {
    if (const Error error = check_comparison(function)) return error;
    context.dirty.assign(context.depth.function, function, Dirty::tests);
    return {};
}

void apply_depth_mask(Context& context, GLboolean writes) noexcept {
    context.dirty.assign(context.depth.write_mask, writes != GL_FALSE, Dirty::tests);
}

Error apply_blend_equation_separate(Context& context, GLenum color, GLenum alpha) noexcept {
    if (!blend_op(color) || !blend_op(alpha)) return {GL_INVALID_ENUM, "mode is not a blend equation"};
    context.dirty.assign(context.color.blend_equations, {color, alpha}, Dirty::blend);
    return {};
}

Error apply_blend_equation(Context& context, GLenum mode) noexcept {
    return apply_blend_equation_separate(context, mode, mode);
}

Error apply_blend_func_separate(Context& context, GLenum source, GLenum target, GLenum source_alpha,
                                GLenum target_alpha) noexcept {
    if (!blend_factor(source) || !blend_factor(target) || !blend_factor(source_alpha) || !blend_factor(target_alpha)) {
        return {GL_INVALID_ENUM, "a factor is not a blend factor"};
    }
    context.dirty.assign(context.color.blend_factors, {source, target, source_alpha, target_alpha}, Dirty::blend);
    return {};
}

Error apply_blend_func(Context& context, GLenum source, GLenum target) noexcept {
    return apply_blend_func_separate(context, source, target, source, target);
}

void apply_blend_color(Context& context, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
    context.dirty.assign(context.color.blend_color, {red, green, blue, alpha}, Dirty::blend);
}

Error apply_logic_op(Context& context, GLenum operation) noexcept {
    if (!is_between(operation, GL_CLEAR, GL_SET)) return {GL_INVALID_ENUM, "opcode is not a logical operation"};
    context.dirty.assign(context.color.logic_op, operation, Dirty::blend);
    return {};
}

void apply_color_mask(Context& context, GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha) noexcept {
    const uint8_t mask = channel_mask(red, green, blue, alpha);
    context.dirty.assign(context.color.write_masks, filled<uint8_t, kMaxBlendSwitches>(mask),
                         Dirty::blend | Dirty::fragment_program);
}

Error apply_color_maski(Context& context, GLuint index, GLboolean red, GLboolean green, GLboolean blue,
                        GLboolean alpha) noexcept {
    if (index >= kMaxBlendSwitches) return kBadDrawBufferIndexError;
    context.dirty.assign(context.color.write_masks[index], channel_mask(red, green, blue, alpha),
                         Dirty::blend | Dirty::fragment_program);
    return {};
}

Error apply_clamp_color(Context& context, GLenum target, GLenum clamp) noexcept {
    if (!is_one_of(clamp, GL_TRUE, GL_FALSE, GL_FIXED_ONLY)) return kBadValueError;
    constexpr Dirty kParts = Dirty::programs | Dirty::fragment_uniforms | Dirty::tests | Dirty::blend;
    if (target == GL_CLAMP_READ_COLOR) {
        context.color.clamp_read = clamp;
    } else if (context.profile.is_compatibility() &&
               is_one_of(target, GL_CLAMP_VERTEX_COLOR, GL_CLAMP_FRAGMENT_COLOR)) {
        context.dirty.assign(
            target == GL_CLAMP_VERTEX_COLOR ? context.lighting.clamp_vertex : context.color.clamp_fragment, clamp,
            kParts);
    } else {
        return {GL_INVALID_ENUM, "target is not a colour that can be clamped"};
    }
    return {};
}

void apply_index_mask(Context& context, GLuint mask) noexcept { context.color.index_mask = mask; }
void apply_clear_index(Context& context, GLfloat index) noexcept { context.color.clear_index = index; }

}  // namespace rastrum::gl

// Commands that set the per-fragment operations and masks. GL 2.1 §4.1 and §4.2.2
#include "gl/context.h"
#include "gl/draw/engine_state.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

Error check_comparison(GLenum function) {
    return require(is_between(function, GL_NEVER, GL_ALWAYS), GL_INVALID_ENUM, "func is not a comparison");
}

// EXT_stencil_two_side: commands change the active side.
template <class Change>
void change_stencil(Context& context, Change change) {
    StencilSide& active = context.stencil.sides[context.stencil.active_side];
    StencilSide changed = active;
    change(changed);
    context.dirty.assign(active, changed, Dirty::tests);
}

}  // namespace

Error apply_alpha_func(Context& context, GLenum function, GLfloat reference) {
    if (const Error error = check_comparison(function)) return error;
    context.dirty.assign(context.color.alpha_function, function, Dirty::tests);
    context.dirty.assign(context.color.alpha_reference, saturate(reference), Dirty::tests);
    return {};
}

Error apply_stencil_func(Context& context, GLenum function, GLint reference, GLuint mask) noexcept {
    if (const Error error = check_comparison(function)) return error;
    change_stencil(context, [&](StencilSide& side) {
        side.function = function;
        side.reference = reference;
        side.value_mask = mask;
    });
    return {};
}

Error apply_stencil_op(Context& context, GLenum on_fail, GLenum on_depth_fail, GLenum on_pass) noexcept {
    if (!stencil_op(on_fail) || !stencil_op(on_depth_fail) || !stencil_op(on_pass)) {
        return {GL_INVALID_ENUM, "an action is not a stencil operation"};
    }
    change_stencil(context, [&](StencilSide& side) {
        side.on_fail = on_fail;
        side.on_depth_fail = on_depth_fail;
        side.on_pass = on_pass;
    });
    return {};
}

void apply_stencil_mask(Context& context, GLuint mask) noexcept {
    change_stencil(context, [&](StencilSide& side) { side.write_mask = mask; });
}

Error apply_active_stencil_face_ext(Context& context, GLenum face) noexcept {
    if (!is_one_of(face, GL_FRONT, GL_BACK)) return {GL_INVALID_ENUM, "face must be FRONT or BACK"};
    context.stencil.active_side = face == GL_BACK ? 1 : 0;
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
    if (is_one_of(GL_SRC_ALPHA_SATURATE, target, target_alpha)) {
        return {GL_INVALID_ENUM, "SRC_ALPHA_SATURATE is only for the source"};
    }
    context.dirty.assign(context.color.blend_factors, {source, target, source_alpha, target_alpha}, Dirty::blend);
    return {};
}

Error apply_blend_func(Context& context, GLenum source, GLenum target) noexcept {
    return apply_blend_func_separate(context, source, target, source, target);
}

void apply_blend_color(Context& context, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
    context.dirty.assign(context.color.blend_color, saturate(Vec4{red, green, blue, alpha}), Dirty::blend);
}

Error apply_logic_op(Context& context, GLenum operation) noexcept {
    if (!is_between(operation, GL_CLEAR, GL_SET)) return {GL_INVALID_ENUM, "opcode is not a logical operation"};
    context.dirty.assign(context.color.logic_op, operation, Dirty::blend);
    return {};
}

void apply_color_mask(Context& context, GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha) noexcept {
    const uint8_t mask = (red ? 1 : 0) | (green ? 2 : 0) | (blue ? 4 : 0) | (alpha ? 8 : 0);
    context.dirty.assign(context.color.write_masks, filled<uint8_t, kMaxBlendSwitches>(mask),
                         Dirty::blend | Dirty::fragment_program);
}

void apply_index_mask(Context& context, GLuint mask) noexcept { context.color.index_mask = mask; }
void apply_clear_index(Context& context, GLfloat index) noexcept { context.color.clear_index = index; }

}  // namespace rastrum::gl

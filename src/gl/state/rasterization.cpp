// Commands that set how primitives become fragments. GL 2.1 §2.11.1 and chapter 3
#include <algorithm>

#include "engine/image.h"
#include "gl/context.h"
#include "gl/list/record.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

constexpr Error kNegativeSize{GL_INVALID_VALUE, "width and height must not be negative"};
constexpr Dirty kPointParts = Dirty::raster | Dirty::programs | Dirty::vertex_uniforms;

void set_polygon_stipple(Context& context, const StipplePattern& pattern) {
    context.dirty.assign(context.polygon_stipple, pattern, Dirty::raster);
}

Error set_point_limit(Context& context, float& limit, float value) {
    if (value < 0) return {GL_INVALID_VALUE, "the size is negative"};
    context.dirty.assign(limit, value, kPointParts);
    return {};
}

}  // namespace

Error apply_viewport(Context& context, GLint x, GLint y, GLsizei width, GLsizei height) {
    if (width < 0 || height < 0) return kNegativeSize;
    const std::array box{x, y, std::min(width, engine::kMaxImageSize), std::min(height, engine::kMaxImageSize)};
    context.dirty.assign(context.viewport.box, box, Dirty::viewport);
    update_drawable_sizes(context);
    return {};
}

void apply_depth_range(Context& context, GLdouble near, GLdouble far) {
    context.dirty.assign(context.viewport.depth_range, {saturate(near), saturate(far)}, Dirty::viewport);
}

Error apply_clip_control(Context& context, GLenum origin, GLenum depth) noexcept {
    if (!is_one_of(origin, GL_LOWER_LEFT, GL_UPPER_LEFT) || !is_one_of(depth, GL_NEGATIVE_ONE_TO_ONE, GL_ZERO_TO_ONE)) {
        return {GL_INVALID_ENUM, "origin must be LOWER_LEFT or UPPER_LEFT, depth NEGATIVE_ONE_TO_ONE or ZERO_TO_ONE"};
    }
    context.dirty.assign(context.transform.clip_origin, origin, Dirty::viewport | Dirty::raster);
    context.dirty.assign(context.transform.clip_depth_mode, depth, Dirty::viewport);
    return {};
}

Error apply_scissor(Context& context, GLint x, GLint y, GLsizei width, GLsizei height) noexcept {
    if (width < 0 || height < 0) return kNegativeSize;
    context.dirty.assign(context.scissor_box, {x, y, width, height}, Dirty::raster);
    return {};
}

Error apply_point_size(Context& context, GLfloat size) {
    if (!(size > 0)) return {GL_INVALID_VALUE, "size must be positive"};
    context.dirty.assign(context.point.size, size, kPointParts);
    return {};
}

Error apply_point_parameter(Context& context, GLenum name, const Parameters& value) {
    PointState& point = context.point;
    switch (name) {
        case GL_POINT_SIZE_MIN: return set_point_limit(context, point.min_size, value.as_float());
        case GL_POINT_SIZE_MAX: return set_point_limit(context, point.max_size, value.as_float());
        case GL_POINT_FADE_THRESHOLD_SIZE: return set_point_limit(context, point.fade_threshold, value.as_float());
        case GL_POINT_DISTANCE_ATTENUATION:
            context.dirty.assign(point.attenuation, xyz(value.as_vector()), kPointParts);
            return {};
        case GL_POINT_SPRITE_COORD_ORIGIN:
            if (!is_one_of(value.as_enum(), GL_LOWER_LEFT, GL_UPPER_LEFT))
                return {GL_INVALID_VALUE, "the origin must be LOWER_LEFT or UPPER_LEFT"};
            context.dirty.assign(point.sprite_origin, value.as_enum(), Dirty::fragment_program);
            return {};
        default: return kBadNameError;
    }
}

Error apply_line_width(Context& context, GLfloat width) {
    if (!(width > 0)) return {GL_INVALID_VALUE, "width must be positive"};
    context.dirty.assign(context.line.width, width, Dirty::raster);
    return {};
}

void apply_line_stipple(Context& context, GLint factor, GLushort pattern) noexcept {
    context.dirty.assign(context.line.stipple_factor, std::clamp(factor, 1, 256), Dirty::raster);
    context.dirty.assign(context.line.stipple_pattern, pattern, Dirty::raster);
}

Error apply_cull_face(Context& context, GLenum face) noexcept {
    if (face_mask(face) == 0) return kBadFaceError;
    context.dirty.assign(context.polygon.cull_face, face, Dirty::raster);
    return {};
}

Error apply_front_face(Context& context, GLenum mode) noexcept {
    if (!is_one_of(mode, GL_CW, GL_CCW)) return {GL_INVALID_ENUM, "mode must be CW or CCW"};
    context.dirty.assign(context.polygon.front_face, mode, Dirty::raster);
    return {};
}

Error apply_polygon_mode(Context& context, GLenum face, GLenum mode) noexcept {
    if (face_mask(face) == 0) return kBadFaceError;
    if (context.profile.is_core() && face != GL_FRONT_AND_BACK)
        return {GL_INVALID_ENUM, "the core profile has one mode for both faces"};
    if (!is_one_of(mode, GL_POINT, GL_LINE, GL_FILL)) return {GL_INVALID_ENUM, "mode must be POINT, LINE or FILL"};
    for_each_bit(face_mask(face), [&](int side) {
        context.dirty.assign(context.polygon.modes[side], mode, Dirty::raster | Dirty::vertex_program);
    });
    return {};
}

void apply_polygon_offset(Context& context, GLfloat factor, GLfloat units) {
    context.dirty.assign(context.polygon.offset_factor, factor, Dirty::raster);
    context.dirty.assign(context.polygon.offset_units, units, Dirty::raster);
}

void apply_polygon_stipple(Context& context, const GLubyte* pixels) {
    if (const std::optional<StipplePattern> pattern = unpack_stipple(context, pixels)) {
        set_polygon_stipple(context, *pattern);
    }
}

void compile_polygon_stipple(Context& context, const GLubyte* pixels) {
    if (const std::optional<StipplePattern> pattern = unpack_stipple(context, pixels)) {
        record(context, [copy = *pattern](Context& caller) { set_polygon_stipple(caller, copy); });
    }
}

void apply_get_polygon_stipple(Context& context, GLubyte* pixels) {
    pack_stipple(context, context.polygon_stipple, pixels);
}

void apply_sample_coverage(Context& context, GLfloat value, GLboolean invert) {
    context.dirty.assign(context.multisample.coverage, saturate(value), Dirty::raster);
    context.dirty.assign(context.multisample.inverts_coverage, invert != GL_FALSE, Dirty::raster);
}

Error apply_sample_maski(Context& context, GLuint word, GLbitfield mask) noexcept {
    if (word != 0) return kBadSampleMaskWordError;
    context.dirty.assign(context.multisample.sample_mask, mask, Dirty::raster);
    return {};
}

Error apply_provoking_vertex(Context& context, GLenum mode) noexcept {
    if (!is_one_of(mode, GL_FIRST_VERTEX_CONVENTION, GL_LAST_VERTEX_CONVENTION)) {
        return {GL_INVALID_ENUM, "mode must be FIRST_VERTEX_CONVENTION or LAST_VERTEX_CONVENTION"};
    }
    context.dirty.assign(context.lighting.provoking_vertex, mode, Dirty::raster);
    return {};
}

Error apply_hint(Context& context, GLenum target, GLenum mode) noexcept {
    const auto* const found = std::find(kHintNames.begin(), kHintNames.end(), target);
    if (found == kHintNames.end() || !context.profile.defines(target)) return {GL_INVALID_ENUM, "target is not a hint"};
    if (!is_one_of(mode, GL_FASTEST, GL_NICEST, GL_DONT_CARE)) {
        return {GL_INVALID_ENUM, "mode must be FASTEST, NICEST or DONT_CARE"};
    }
    context.hints[found - kHintNames.begin()] = mode;
    return {};
}

}  // namespace rastrum::gl

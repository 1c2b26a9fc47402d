// ARB_robustness. Each of its queries makes sure that the answer fits, and then is the plain query.
#include "engine/renderer.h"
#include "gl/debug/output.h"
#include "gl/dispatch.h"
#include "gl/image/pixel/client_pixels.h"
#include "gl/vertex/evaluators.h"

namespace rastrum::gl {
namespace {

Error check_room(size_t needed, GLsizei capacity) {
    return require(needed <= size_t(std::max(capacity, 0)), GL_INVALID_OPERATION, "the answer is larger than bufSize");
}

// What else is wrong is left for the plain query to say.
Error check_room(const ClientPixels& pixels, GLsizei capacity) {
    return pixels.buffer || pixels.check() || pixels.size.empty() ? Error{} : check_room(pixels.layout().end, capacity);
}

GLint level_parameter(Context& context, GLenum target, GLint level, GLenum name) {
    Answer answer;
    context.execution->GetTexLevelParameter(context, target, level, name, answer);
    GLint value = 0;
    answer.write(&value);
    return value;
}

Error check_pixel_map_room(const Context& context, GLenum map, size_t entry_bytes, GLsizei capacity) {
    const auto& tables = context.images.maps.tables;
    const GLenum index = map - GL_PIXEL_MAP_I_TO_I;
    if (index >= tables.size() || context.buffers.pixel_pack) return {};
    return check_room(tables[index].size() * entry_bytes, capacity);
}

template <class T, class Query>
Error read_pixel_map(Context& context, GLenum map, GLsizei capacity, T* values, Query query) {
    if (const Error error = check_pixel_map_room(context, map, sizeof(T), capacity)) return error;
    query(context, map, values);
    return {};
}

template <class T, class Query>
Error read_map(Context& context, GLenum target, GLenum name, GLsizei capacity, T* values, Query query) {
    if (const Error error = check_room(map_value_count(context, target, name) * sizeof(T), capacity)) return error;
    query(context, target, name, values);
    return {};
}

}  // namespace

void report_runaway_shader(Context& context) {
    context.debug->has_unreported_reset = true;
    send_debug_message(context,
                       {GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_ERROR, GL_GUILTY_CONTEXT_RESET, GL_DEBUG_SEVERITY_HIGH,
                        "a shader passed its limit of " + std::to_string(ir::kIterationBudget) +
                            " loop iterations, so the rest of its draw was left out"});
}

// A runaway shader is what makes a GPU reset. Here the context survives it.
GLenum apply_get_graphics_reset_status(Context& context) {
    if (!context.profile.notifies_reset) return GL_NO_ERROR;
    context.renderer().flush();
    return std::exchange(context.debug->has_unreported_reset, false) ? GL_GUILTY_CONTEXT_RESET : GL_NO_ERROR;
}

Error apply_readn_pixels(Context& context, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                         GLsizei capacity, void* data) {
    if (const Error error = check_room(pixels_to_pack(context, {format, type, data}, {width, height}), capacity))
        return error;
    context.execution->ReadPixels(context, x, y, width, height, format, type, data);
    return {};
}

Error apply_getn_tex_image(Context& context, GLenum target, GLint level, GLenum format, GLenum type, GLsizei capacity,
                           void* data) {
    const auto side = [&](GLenum name) { return level_parameter(context, target, level, name); };
    const Extent size{side(GL_TEXTURE_WIDTH), side(GL_TEXTURE_HEIGHT), side(GL_TEXTURE_DEPTH)};
    const int dimensions = target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY ? 3 : 2;
    if (const Error error = check_room(pixels_to_pack(context, {format, type, data}, size, dimensions), capacity))
        return error;
    context.execution->GetTexImage(context, target, level, format, type, data);
    return {};
}

Error apply_getn_compressed_tex_image(Context& context, GLenum target, GLint level, GLsizei capacity, void* data) {
    const GLint bytes = level_parameter(context, target, level, GL_TEXTURE_COMPRESSED_IMAGE_SIZE);
    if (const Error error = check_room(array_to_pack(context, GL_UNSIGNED_BYTE, bytes, data), capacity)) return error;
    context.execution->GetCompressedTexImage(context, target, level, data);
    return {};
}

Error apply_getn_polygon_stipple(Context& context, GLsizei capacity, GLubyte* pattern) {
    constexpr int kSide = std::tuple_size_v<StipplePattern>;
    const ClientPixels pixels = pixels_to_pack(context, {GL_COLOR_INDEX, GL_BITMAP, pattern}, {kSide, kSide});
    if (const Error error = check_room(pixels, capacity)) return error;
    context.execution->GetPolygonStipple(context, pattern);
    return {};
}

Error apply_getn_pixel_mapfv(Context& context, GLenum map, GLsizei capacity, GLfloat* values) {
    return read_pixel_map(context, map, capacity, values, context.execution->GetPixelMapfv);
}
Error apply_getn_pixel_mapuiv(Context& context, GLenum map, GLsizei capacity, GLuint* values) {
    return read_pixel_map(context, map, capacity, values, context.execution->GetPixelMapuiv);
}
Error apply_getn_pixel_mapusv(Context& context, GLenum map, GLsizei capacity, GLushort* values) {
    return read_pixel_map(context, map, capacity, values, context.execution->GetPixelMapusv);
}

Error apply_getn_mapiv(Context& context, GLenum target, GLenum name, GLsizei capacity, GLint* values) {
    return read_map(context, target, name, capacity, values, context.execution->GetMapiv);
}
Error apply_getn_mapfv(Context& context, GLenum target, GLenum name, GLsizei capacity, GLfloat* values) {
    return read_map(context, target, name, capacity, values, context.execution->GetMapfv);
}
Error apply_getn_mapdv(Context& context, GLenum target, GLenum name, GLsizei capacity, GLdouble* values) {
    return read_map(context, target, name, capacity, values, context.execution->GetMapdv);
}

}  // namespace rastrum::gl

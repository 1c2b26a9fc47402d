// glPixelMap and glGetPixelMap: GL 2.1 §3.6.3.
#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "gl/context.h"
#include "gl/image/pixel/captured_pixels.h"

namespace rastrum::gl {
namespace {

template <class T>
constexpr GLenum kMapValueType = std::is_same_v<T, GLfloat>  ? GL_FLOAT
                                 : std::is_same_v<T, GLuint> ? GL_UNSIGNED_INT
                                                             : GL_UNSIGNED_SHORT;

bool gives_indices(GLenum map) { return map <= GL_PIXEL_MAP_S_TO_S; }

Error check_map_name(GLenum map) {
    return require(map >= GL_PIXEL_MAP_I_TO_I && map <= GL_PIXEL_MAP_A_TO_A, GL_INVALID_ENUM, "map is not a pixel map");
}

Error check_pixel_map(GLenum map, GLsizei size) {
    if (const Error error = check_map_name(map)) return error;
    if (size < 1 || size > kMaxPixelMapSize) return {GL_INVALID_VALUE, "mapsize is out of range"};
    return require(map > GL_PIXEL_MAP_I_TO_A || std::has_single_bit(unsigned(size)), GL_INVALID_VALUE,
                   "a map from indices must have a power of two entries");
}

template <class T>
Error load_pixel_map(Context& context, GLenum map, const ClientPixels& array) {
    if (const Error error = check_pixel_map(map, array.size.width)) return error;
    if (const Error error = array.check()) return error;
    const ClientImage source = array.for_reading();
    if (!source) return {};
    std::vector<float> table(array.size.width);
    for (size_t i = 0; i < table.size(); ++i) {
        T value;
        std::memcpy(&value, source.data() + i * sizeof value, sizeof value);
        table[i] = gives_indices(map) ? float(value) : saturate(normalize(value));
    }
    context.images.maps.tables[map - GL_PIXEL_MAP_I_TO_I] = std::move(table);
    return {};
}

template <class T>
Error set_pixel_map(Context& context, GLenum map, GLsizei size, const T* values) {
    return load_pixel_map<T>(context, map, array_to_unpack(context, kMapValueType<T>, size, values));
}

template <class T>
void record_pixel_map(Context& context, GLenum map, GLsizei size, const T* values) {
    if (const Error error = check_pixel_map(map, size)) return record_error(context, error);
    record_with_pixels(
        context, array_to_unpack(context, kMapValueType<T>, size, values),
        [map](Context& caller, const ClientPixels& copy) { return load_pixel_map<T>(caller, map, copy); });
}

template <class T>
T map_entry_as(float entry, bool is_index) {
    if constexpr (std::is_floating_point_v<T>) return entry;
    constexpr double kLargest = std::numeric_limits<T>::max();
    return T(std::min(kLargest, std::max(0.0, (is_index ? entry : entry * kLargest) + 0.5)));
}

template <class T>
Error get_pixel_map(Context& context, GLenum map, T* values) {
    if (const Error error = check_map_name(map)) return error;
    const std::vector<float>& table = context.images.maps.tables[map - GL_PIXEL_MAP_I_TO_I];
    const ClientPixels array = array_to_pack(context, kMapValueType<T>, GLsizei(table.size()), values);
    if (const Error error = array.check()) return error;
    const ClientImage target = array.for_writing(context);
    for (size_t i = 0; target && i < table.size(); ++i) {
        const T value = map_entry_as<T>(table[i], gives_indices(map));
        std::memcpy(target.data() + i * sizeof value, &value, sizeof value);
    }
    return {};
}

}  // namespace

Error apply_pixel_mapfv(Context& context, GLenum map, GLsizei size, const GLfloat* values) {
    return set_pixel_map(context, map, size, values);
}

void compile_pixel_mapfv(Context& context, GLenum map, GLsizei size, const GLfloat* values) {
    record_pixel_map(context, map, size, values);
}

Error apply_get_pixel_mapfv(Context& context, GLenum map, GLfloat* values) {
    return get_pixel_map(context, map, values);
}

Error apply_pixel_mapuiv(Context& context, GLenum map, GLsizei size, const GLuint* values) {
    return set_pixel_map(context, map, size, values);
}

void compile_pixel_mapuiv(Context& context, GLenum map, GLsizei size, const GLuint* values) {
    record_pixel_map(context, map, size, values);
}

Error apply_get_pixel_mapuiv(Context& context, GLenum map, GLuint* values) {
    return get_pixel_map(context, map, values);
}

Error apply_pixel_mapusv(Context& context, GLenum map, GLsizei size, const GLushort* values) {
    return set_pixel_map(context, map, size, values);
}

void compile_pixel_mapusv(Context& context, GLenum map, GLsizei size, const GLushort* values) {
    record_pixel_map(context, map, size, values);
}

Error apply_get_pixel_mapusv(Context& context, GLenum map, GLushort* values) {
    return get_pixel_map(context, map, values);
}

}  // namespace rastrum::gl

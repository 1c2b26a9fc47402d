// How the elements of a vertex array lie in memory. GL 3.3 compatibility profile §2.8
#include <cstring>

#include "engine/convert.h"
#include "gl/context.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

constexpr bool is_packed_type(GLenum type) {
    return is_one_of(type, GL_INT_2_10_10_10_REV, GL_UNSIGNED_INT_2_10_10_10_REV);
}

Error check_element(const Context& context, const ElementRules& rules, const ArrayElement& element) {
    const auto [size, type, components] = element;
    const uint64_t types = rules.types & ~(context.profile.is_es() ? type_set(GL_DOUBLE) : 0);
    const uint64_t wanted = is_packed_type(type)                  ? kPackedTypes
                            : is_between(type, GL_BYTE, GL_FIXED) ? type_set(type)
                                                                  : 0;
    if ((types & wanted) == 0) return {GL_INVALID_ENUM, "this array cannot have that type"};
    if (size == GL_BGRA && rules.allows_bgra && context.profile.is_desktop()) {
        return require((type == GL_UNSIGNED_BYTE || is_packed_type(type)) && components == Components::normalized,
                       GL_INVALID_OPERATION, "BGRA needs normalized unsigned bytes or a packed type");
    }
    if (size < rules.least_size || size > rules.most_size)
        return {GL_INVALID_VALUE, "this array cannot have that size"};
    return require(!is_packed_type(type) || size == rules.most_size, GL_INVALID_OPERATION,
                   "a packed type needs a size of 4 or BGRA");
}

// Generic arrays take 0 to exactly 0, as OpenGL ES 3.0 and OpenGL 4.2 require and programs have come to expect.
ChannelType integer_channel(bool is_signed, Components components, bool generic) {
    using enum ChannelType;
    switch (components) {
        case Components::scaled: return is_signed ? sscaled : uscaled;
        case Components::integer: return is_signed ? sint : uint;
        default: return !is_signed ? unorm : generic ? snorm : legacy_snorm;
    }
}

Format element_format(const ArrayElement& element, bool generic) {
    const auto [size, type, components] = element;
    switch (type) {
        case GL_HALF_FLOAT: return array_format(ChannelType::floating, 16, size);
        case GL_FLOAT: return array_format(ChannelType::floating, 32, size);
        case GL_DOUBLE: return array_format(ChannelType::floating, 64, size);
        case GL_FIXED: return array_format(ChannelType::fixed, 32, size);
        default: break;
    }
    const bool is_signed = is_one_of(type, GL_BYTE, GL_SHORT, GL_INT, GL_INT_2_10_10_10_REV);
    const ChannelType channel = integer_channel(is_signed, components, generic);
    Format format = is_packed_type(type) ? Format{4, channel, {{{0, 10}, {10, 10}, {20, 10}, {30, 2}}}}
                                         : array_format(channel, 8 << (type - GL_BYTE) / 2, std::min(size, 4));
    if (size == GL_BGRA) std::swap(format.channels[0], format.channels[2]);
    if (size == 3) format.channels[3] = {};
    return format;
}

template <class T>
Vec4 read_components(const std::byte* bytes, const VertexArray& array) {
    Vec4 value{0, 0, 0, 1};
    for (int i = 0; i < array.size; ++i) {
        T component;
        std::memcpy(&component, bytes + i * sizeof(T), sizeof(T));
        value[i] = array.normalized ? normalize(component) : float(component);
    }
    return value;
}

Vec4 convert_element(const std::byte* bytes, const Format& format) {
    Vec4 value{};
    const Format wide = format.is_integer() ? array_format(format.type, 32, 4) : formats::kRgba32f;
    engine::convert_pixels({const_cast<std::byte*>(bytes), 0, format},
                           {reinterpret_cast<std::byte*>(value.data()), 0, wide}, 1, 1);
    return value;
}

}  // namespace

Error set_array(Context& context, int attribute, const ElementRules& rules, const ArrayElement& element, GLsizei stride,
                const void* pointer) {
    if (const Error error = check_array_object_bound(context)) return error;
    if (stride < 0) return {GL_INVALID_VALUE, "stride is negative"};
    if (const Error error = check_element(context, rules, element)) return error;
    if (pointer && !context.buffers.array && context.arrays.bound->name != 0) {
        return {GL_INVALID_OPERATION, "the arrays of a vertex array object must be in buffers"};
    }
    VertexArray& array = context.arrays.bound->attributes[attribute];
    array.size = element.size;
    array.type = element.type;
    array.normalized = element.components == Components::normalized;
    array.stride = stride;
    array.format = element_format(element, attribute >= kGenericAttribute);
    array.buffer = context.buffers.array;
    array.address = uintptr_t(pointer);
    return {};
}

// The types of OpenGL 1 are read here, since old programs call glArrayElement for every vertex.
std::optional<Vec4> read_element(const VertexArray& array, uint32_t index) {
    const uintptr_t address = array.address + uintptr_t{index} * array.step();
    if (array.buffer ? !array.buffer->holds(address, array.format.bytes) : points_nowhere(array.address))
        return std::nullopt;
    const std::byte* const bytes =
        array.buffer ? &array.buffer->bytes()[address] : reinterpret_cast<std::byte*>(address);
    const bool is_plain =
        array.size != GL_BGRA && !array.format.is_integer() && array.format.type != ChannelType::snorm;
    switch (is_plain ? array.type : GL_NONE) {
        case GL_BYTE: return read_components<GLbyte>(bytes, array);
        case GL_UNSIGNED_BYTE: return read_components<GLubyte>(bytes, array);
        case GL_SHORT: return read_components<GLshort>(bytes, array);
        case GL_UNSIGNED_SHORT: return read_components<GLushort>(bytes, array);
        case GL_INT: return read_components<GLint>(bytes, array);
        case GL_UNSIGNED_INT: return read_components<GLuint>(bytes, array);
        case GL_FLOAT: return read_components<GLfloat>(bytes, array);
        case GL_DOUBLE: return read_components<GLdouble>(bytes, array);
        default: return convert_element(bytes, array.format);
    }
}

}  // namespace rastrum::gl

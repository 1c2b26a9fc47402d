#include "gl/vertex/arrays.h"

#include "gl/context.h"
#include "gl/debug/output.h"
#include "gl/draw/render_mode.h"
#include "gl/state/enums.h"
#include "gl/vertex/immediate.h"

namespace rastrum::gl {
namespace {

constexpr Error kNegativeStride{GL_INVALID_VALUE, "stride is negative"};

constexpr uint64_t kCoordinateTypes = kRealTypes | kPackedTypes | type_set(GL_SHORT, GL_INT);
constexpr uint64_t kColorTypes = kRealTypes | kPackedTypes | kIntegerTypes;
constexpr uint64_t kIndexTypes = type_set(GL_UNSIGNED_BYTE, GL_SHORT, GL_INT, GL_FLOAT, GL_DOUBLE);

// OES_point_size_array, which the desktop headers lack.
constexpr GLenum kPointSizeArray = 0x8B9C, kPointSizeType = 0x898A, kPointSizeStride = 0x898B,
                 kPointSizePointer = 0x898C, kPointSizeBuffer = 0x8B9F;

// GL 2.1 table 2.4, and the names by which each array's state is queried. An array that lacks one has 0.
struct ArrayKind {
    Attribute attribute;
    ElementRules rules;
    bool normalized;
    GLenum name, size_name, type_name, stride_name, pointer_name, buffer_name, count_name;
};

constexpr ArrayKind kArrayKinds[] = {
    {kPosition,
     {2, 4, kCoordinateTypes},
     false,
     GL_VERTEX_ARRAY,
     GL_VERTEX_ARRAY_SIZE,
     GL_VERTEX_ARRAY_TYPE,
     GL_VERTEX_ARRAY_STRIDE,
     GL_VERTEX_ARRAY_POINTER,
     GL_VERTEX_ARRAY_BUFFER_BINDING,
     GL_VERTEX_ARRAY_COUNT_EXT},
    {kNormal,
     {3, 3, kCoordinateTypes | type_set(GL_BYTE)},
     true,
     GL_NORMAL_ARRAY,
     0,
     GL_NORMAL_ARRAY_TYPE,
     GL_NORMAL_ARRAY_STRIDE,
     GL_NORMAL_ARRAY_POINTER,
     GL_NORMAL_ARRAY_BUFFER_BINDING,
     GL_NORMAL_ARRAY_COUNT_EXT},
    {kColor,
     {3, 4, kColorTypes, true},
     true,
     GL_COLOR_ARRAY,
     GL_COLOR_ARRAY_SIZE,
     GL_COLOR_ARRAY_TYPE,
     GL_COLOR_ARRAY_STRIDE,
     GL_COLOR_ARRAY_POINTER,
     GL_COLOR_ARRAY_BUFFER_BINDING,
     GL_COLOR_ARRAY_COUNT_EXT},
    {kTexCoord0,
     {1, 4, kCoordinateTypes},
     false,
     GL_TEXTURE_COORD_ARRAY,
     GL_TEXTURE_COORD_ARRAY_SIZE,
     GL_TEXTURE_COORD_ARRAY_TYPE,
     GL_TEXTURE_COORD_ARRAY_STRIDE,
     GL_TEXTURE_COORD_ARRAY_POINTER,
     GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING,
     GL_TEXTURE_COORD_ARRAY_COUNT_EXT},
    {kSecondaryColor,
     {3, 3, kColorTypes, true},
     true,
     GL_SECONDARY_COLOR_ARRAY,
     GL_SECONDARY_COLOR_ARRAY_SIZE,
     GL_SECONDARY_COLOR_ARRAY_TYPE,
     GL_SECONDARY_COLOR_ARRAY_STRIDE,
     GL_SECONDARY_COLOR_ARRAY_POINTER,
     GL_SECONDARY_COLOR_ARRAY_BUFFER_BINDING,
     0},
    {kFogCoordinate,
     {1, 1, kRealTypes},
     false,
     GL_FOG_COORD_ARRAY,
     0,
     GL_FOG_COORD_ARRAY_TYPE,
     GL_FOG_COORD_ARRAY_STRIDE,
     GL_FOG_COORD_ARRAY_POINTER,
     GL_FOG_COORD_ARRAY_BUFFER_BINDING,
     0},
    {kColorIndex,
     {1, 1, kIndexTypes},
     false,
     GL_INDEX_ARRAY,
     0,
     GL_INDEX_ARRAY_TYPE,
     GL_INDEX_ARRAY_STRIDE,
     GL_INDEX_ARRAY_POINTER,
     GL_INDEX_ARRAY_BUFFER_BINDING,
     GL_INDEX_ARRAY_COUNT_EXT},
    {kEdgeFlag,
     {1, 1, type_set(GL_UNSIGNED_BYTE)},
     false,
     GL_EDGE_FLAG_ARRAY,
     0,
     0,
     GL_EDGE_FLAG_ARRAY_STRIDE,
     GL_EDGE_FLAG_ARRAY_POINTER,
     GL_EDGE_FLAG_ARRAY_BUFFER_BINDING,
     GL_EDGE_FLAG_ARRAY_COUNT_EXT},
    {kPointSize,
     {1, 1, type_set(GL_FIXED, GL_FLOAT)},
     false,
     kPointSizeArray,
     0,
     kPointSizeType,
     kPointSizeStride,
     kPointSizePointer,
     kPointSizeBuffer,
     0},
};

const ArrayKind* find_kind(GLenum ArrayKind::*field, GLenum name) {
    for (const ArrayKind& kind : kArrayKinds) {
        if (name != 0 && kind.*field == name) return &kind;
    }
    return nullptr;
}

int attribute_of(const VertexArrays& arrays, const ArrayKind& kind) {
    return kind.attribute == kTexCoord0 ? kTexCoord0 + arrays.client_active_texture : kind.attribute;
}

// OpenGL ES 1.1 table 2.4
ElementRules es1_rules(const ArrayKind& kind) {
    constexpr uint64_t kNumbers = type_set(GL_FIXED, GL_FLOAT);
    if (kind.attribute == kPointSize) return kind.rules;
    if (kind.attribute == kColor) return {4, 4, kNumbers | type_set(GL_UNSIGNED_BYTE)};
    return {std::max(kind.rules.least_size, 2), kind.rules.most_size, kNumbers | type_set(GL_BYTE, GL_SHORT)};
}

Error set_named_array(Context& context, GLenum name, GLint size, GLenum type, GLsizei stride, const void* pointer,
                      GLsizei count = 0) {
    if (count < 0) return kNegativeCountError;
    const ArrayKind& kind = *find_kind(&ArrayKind::name, name);
    const int attribute = attribute_of(context.arrays, kind);
    const ElementRules rules = context.profile.is_es1() ? es1_rules(kind) : kind.rules;
    const ArrayElement element{size, type, kind.normalized ? Components::normalized : Components::scaled};
    if (const Error error = set_array(context, attribute, rules, element, stride, pointer)) return error;
    context.arrays.bound->attributes[attribute].count = count;
    if (attribute >= kTexCoord0 && size == 4) allow_for(context, 0, bit(attribute));
    return {};
}

// GL 2.1 table 2.5, from GL_V2F on: the sizes of what a vertex has, in its order.
struct InterleavedFormat {
    int tex_coords, color, normal, position;
    GLenum color_type = GL_FLOAT;
};

constexpr InterleavedFormat kInterleavedFormats[] = {{0, 0, 0, 2},
                                                     {0, 0, 0, 3},
                                                     {0, 4, 0, 2, GL_UNSIGNED_BYTE},
                                                     {0, 4, 0, 3, GL_UNSIGNED_BYTE},
                                                     {0, 3, 0, 3},
                                                     {0, 0, 3, 3},
                                                     {0, 4, 3, 3},
                                                     {2, 0, 0, 3},
                                                     {4, 0, 0, 4},
                                                     {2, 4, 0, 3, GL_UNSIGNED_BYTE},
                                                     {2, 3, 0, 3},
                                                     {2, 0, 3, 3},
                                                     {2, 4, 3, 3},
                                                     {4, 4, 3, 4}};

}  // namespace

// The formats matter only once an array has been given an address.
VertexArrayObject::VertexArrayObject(GLuint object_name) : name(object_name) {
    for (const ArrayKind& kind : kArrayKinds) attributes[kind.attribute].size = kind.rules.most_size;
    attributes[kEdgeFlag].type = GL_UNSIGNED_BYTE;
}

std::optional<int> find_array(const VertexArrays& arrays, GLenum name) {
    const ArrayKind* const kind = find_kind(&ArrayKind::name, name);
    return kind ? std::optional(attribute_of(arrays, *kind)) : std::nullopt;
}

bool get_array_state(const VertexArrays& arrays, GLenum name, Answer& answer) {
    if (name == 0) return false;
    for (const ArrayKind& kind : kArrayKinds) {
        const VertexArray& array = arrays.bound->attributes[attribute_of(arrays, kind)];
        if (name == kind.size_name) return answer.set(array.size);
        if (name == kind.type_name) return answer.set(array.type);
        if (name == kind.stride_name) return answer.set(array.stride);
        if (name == kind.count_name) return answer.set(array.count);
        if (name == kind.buffer_name) return answer.set(name_of(array.buffer));
    }
    return false;
}

Error apply_client_active_texture(Context& context, GLenum unit) noexcept {
    if (unit - GL_TEXTURE0 >= kMaxTextureUnits) return kBadTextureUnitError;
    context.arrays.client_active_texture = unit - GL_TEXTURE0;
    return {};
}

Error apply_vertex_pointer(Context& context, GLint size, GLenum type, GLsizei stride, const void* pointer) {
    return set_named_array(context, GL_VERTEX_ARRAY, size, type, stride, pointer);
}
Error apply_vertex_pointer_ext(Context& context, GLint size, GLenum type, GLsizei stride, GLsizei count,
                               const void* pointer) {
    return set_named_array(context, GL_VERTEX_ARRAY, size, type, stride, pointer, count);
}

Error apply_normal_pointer(Context& context, GLenum type, GLsizei stride, const void* pointer) {
    return set_named_array(context, GL_NORMAL_ARRAY, 3, type, stride, pointer);
}
Error apply_normal_pointer_ext(Context& context, GLenum type, GLsizei stride, GLsizei count, const void* pointer) {
    return set_named_array(context, GL_NORMAL_ARRAY, 3, type, stride, pointer, count);
}

Error apply_color_pointer(Context& context, GLint size, GLenum type, GLsizei stride, const void* pointer) {
    return set_named_array(context, GL_COLOR_ARRAY, size, type, stride, pointer);
}
Error apply_color_pointer_ext(Context& context, GLint size, GLenum type, GLsizei stride, GLsizei count,
                              const void* pointer) {
    return set_named_array(context, GL_COLOR_ARRAY, size, type, stride, pointer, count);
}

Error apply_secondary_color_pointer(Context& context, GLint size, GLenum type, GLsizei stride, const void* pointer) {
    return set_named_array(context, GL_SECONDARY_COLOR_ARRAY, size, type, stride, pointer);
}

Error apply_index_pointer(Context& context, GLenum type, GLsizei stride, const void* pointer) {
    return set_named_array(context, GL_INDEX_ARRAY, 1, type, stride, pointer);
}
Error apply_index_pointer_ext(Context& context, GLenum type, GLsizei stride, GLsizei count, const void* pointer) {
    return set_named_array(context, GL_INDEX_ARRAY, 1, type, stride, pointer, count);
}

Error apply_fog_coord_pointer(Context& context, GLenum type, GLsizei stride, const void* pointer) {
    return set_named_array(context, GL_FOG_COORD_ARRAY, 1, type, stride, pointer);
}

Error apply_tex_coord_pointer(Context& context, GLint size, GLenum type, GLsizei stride, const void* pointer) {
    return set_named_array(context, GL_TEXTURE_COORD_ARRAY, size, type, stride, pointer);
}
Error apply_tex_coord_pointer_ext(Context& context, GLint size, GLenum type, GLsizei stride, GLsizei count,
                                  const void* pointer) {
    return set_named_array(context, GL_TEXTURE_COORD_ARRAY, size, type, stride, pointer, count);
}

Error apply_edge_flag_pointer(Context& context, GLsizei stride, const void* pointer) {
    return set_named_array(context, GL_EDGE_FLAG_ARRAY, 1, GL_UNSIGNED_BYTE, stride, pointer);
}
Error apply_edge_flag_pointer_ext(Context& context, GLsizei stride, GLsizei count, const GLboolean* pointer) {
    return set_named_array(context, GL_EDGE_FLAG_ARRAY, 1, GL_UNSIGNED_BYTE, stride, pointer, count);
}

Error apply_point_size_pointer_oes(Context& context, GLenum type, GLsizei stride, const void* pointer) {
    return set_named_array(context, kPointSizeArray, 1, type, stride, pointer);
}

Error apply_interleaved_arrays(Context& context, GLenum format, GLsizei stride, const void* pointer) {
    if (stride < 0) return kNegativeStride;
    if (!is_between(format, GL_V2F, GL_T4F_C4F_N3F_V4F))
        return {GL_INVALID_ENUM, "format is not an interleaved format"};
    const auto [tex_coords, color, normal, position, color_type] = kInterleavedFormats[format - GL_V2F];
    const int color_floats = color_type == GL_FLOAT ? color : 1;
    if (stride == 0) stride = (tex_coords + color_floats + normal + position) * GLsizei{sizeof(GLfloat)};

    const VertexArrays& arrays = context.arrays;
    AttributeMask& enabled = arrays.bound->enabled;
    enabled &= ~(bit(kEdgeFlag) | bit(kColorIndex) | bit(kSecondaryColor) | bit(kFogCoordinate));
    auto address = uintptr_t(pointer);
    const auto add = [&](GLenum name, int size, GLenum type) {
        enabled = with_bit(enabled, attribute_of(arrays, *find_kind(&ArrayKind::name, name)), size != 0);
        if (size != 0)
            check(context, set_named_array(context, name, size, type, stride, reinterpret_cast<void*>(address)));
        address += size * (type == GL_FLOAT ? sizeof(GLfloat) : sizeof(GLubyte));
    };
    add(GL_TEXTURE_COORD_ARRAY, tex_coords, GL_FLOAT);
    add(GL_COLOR_ARRAY, color, color_type);
    add(GL_NORMAL_ARRAY, normal, GL_FLOAT);
    add(GL_VERTEX_ARRAY, position, GL_FLOAT);
    return {};
}

// EXT_compiled_vertex_array. The lock is a promise that we have no use for.
Error apply_lock_arrays_ext(Context& context, GLint first, GLsizei count) {
    if (first < 0 || count <= 0) return {GL_INVALID_VALUE, "first is negative or count is not positive"};
    if (context.arrays.locked_count != 0) return {GL_INVALID_OPERATION, "the arrays are already locked"};
    context.arrays.locked_first = first;
    context.arrays.locked_count = count;
    return {};
}

Error apply_unlock_arrays_ext(Context& context) {
    if (context.arrays.locked_count == 0) return {GL_INVALID_OPERATION, "the arrays are not locked"};
    context.arrays.locked_first = context.arrays.locked_count = 0;
    return {};
}

Error apply_get_pointerv(Context& context, GLenum name, void** pointer) {
    if (!context.profile.defines(name)) return kBadNameError;
    void* value = nullptr;
    if (const ArrayKind* const kind = find_kind(&ArrayKind::pointer_name, name)) {
        value = reinterpret_cast<void*>(context.arrays.bound->attributes[attribute_of(context.arrays, *kind)].address);
    } else if (name == GL_FEEDBACK_BUFFER_POINTER) {
        value = context.render_mode->feedback.output.data();
    } else if (name == GL_SELECTION_BUFFER_POINTER) {
        value = context.render_mode->selection.output.data();
    } else if (name == GL_DEBUG_CALLBACK_FUNCTION) {
        value = reinterpret_cast<void*>(context.debug->callback);
    } else if (name == GL_DEBUG_CALLBACK_USER_PARAM) {
        value = const_cast<void*>(context.debug->callback_data);
    } else {
        return kBadNameError;
    }
    if (pointer) *pointer = value;
    return {};
}

}  // namespace rastrum::gl

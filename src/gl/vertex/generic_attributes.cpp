// Generic vertex attributes, and vertex array objects. GL 3.3 §2.7, §2.8 and §2.10
#include <bit>

#include "gl/list/lists.h"
#include "gl/vertex/immediate.h"

namespace rastrum::gl {
namespace {

constexpr Error kBadAttributeIndex{GL_INVALID_VALUE, "index is not less than MAX_VERTEX_ATTRIBS"};

template <class Integer>
Vec4 integer_bits(Integer x, Integer y, Integer z, Integer w) {
    return std::bit_cast<Vec4>(std::array{x, y, z, w});
}

Error set_generic(Context& context, GLuint index, const Vec4& value) noexcept {
    if (index >= kMaxGenericAttributes) return kBadAttributeIndex;
    set_attribute(context, kGenericAttribute + int(index), value);
    return {};
}

void record_generic(Context& context, GLuint index, const Vec4& value) {
    if (index >= kMaxGenericAttributes) return report(context, kBadAttributeIndex);
    record_attribute(context, kGenericAttribute + int(index), value);
}

Error check_generic_array(const Context& context, GLuint index) {
    return index < kMaxGenericAttributes ? check_array_object_bound(context) : kBadAttributeIndex;
}

Error enable_generic_array(Context& context, GLuint index, bool on) {
    if (const Error error = check_generic_array(context, index)) return error;
    AttributeMask& enabled = context.arrays.bound->enabled;
    enabled = with_bit(enabled, kGenericAttribute + int(index), on);
    return {};
}

Error get_current_generic(const Context& context, GLuint index, Answer& answer) {
    if (index == 0 && context.profile.is_compatibility()) {
        return {GL_INVALID_OPERATION, "attribute 0 is the position, which has no current value"};
    }
    const Vec4& value = context.current[kGenericAttribute + index];
    answer.is_pure() ? answer.set(std::bit_cast<std::array<GLint, 4>>(value)) : answer.set(value);
    return {};
}

bool get_generic_array_state(const VertexArrayObject& object, int attribute, GLenum name, Answer& answer) {
    const VertexArray& array = object.attributes[attribute];
    switch (name) {
        case GL_VERTEX_ATTRIB_ARRAY_ENABLED: return answer.set(has_bit(object.enabled, attribute));
        case GL_VERTEX_ATTRIB_ARRAY_SIZE: return answer.set(array.size);
        case GL_VERTEX_ATTRIB_ARRAY_STRIDE: return answer.set(array.stride);
        case GL_VERTEX_ATTRIB_ARRAY_TYPE: return answer.set(array.type);
        case GL_VERTEX_ATTRIB_ARRAY_NORMALIZED: return answer.set(array.normalized);
        case GL_VERTEX_ATTRIB_ARRAY_INTEGER: return answer.set(array.format.is_integer());
        case GL_VERTEX_ATTRIB_ARRAY_DIVISOR: return answer.set(array.divisor);
        case GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING: return answer.set(name_of(array.buffer));
        default: return false;
    }
}

}  // namespace

Error apply_vertex_attrib4f(Context& context, GLuint index, GLfloat x, GLfloat y, GLfloat z, GLfloat w) noexcept {
    return set_generic(context, index, {x, y, z, w});
}
void compile_vertex_attrib4f(Context& context, GLuint index, GLfloat x, GLfloat y, GLfloat z, GLfloat w) {
    record_generic(context, index, {x, y, z, w});
}

Error apply_vertex_attrib_i4i(Context& context, GLuint index, GLint x, GLint y, GLint z, GLint w) noexcept {
    return set_generic(context, index, integer_bits(x, y, z, w));
}
void compile_vertex_attrib_i4i(Context& context, GLuint index, GLint x, GLint y, GLint z, GLint w) {
    record_generic(context, index, integer_bits(x, y, z, w));
}

Error apply_vertex_attrib_i4ui(Context& context, GLuint index, GLuint x, GLuint y, GLuint z, GLuint w) noexcept {
    return set_generic(context, index, integer_bits(x, y, z, w));
}
void compile_vertex_attrib_i4ui(Context& context, GLuint index, GLuint x, GLuint y, GLuint z, GLuint w) {
    record_generic(context, index, integer_bits(x, y, z, w));
}

Error apply_vertex_attrib_pointer(Context& context, GLuint index, GLint size, GLenum type, GLboolean normalized,
                                  GLsizei stride, const void* pointer) noexcept {
    static constexpr ElementRules kRules{1, 4, kIntegerTypes | kRealTypes | kPackedTypes | type_set(GL_FIXED), true};
    if (index >= kMaxGenericAttributes) return kBadAttributeIndex;
    const ArrayElement element{size, type, normalized ? Components::normalized : Components::scaled};
    return set_array(context, kGenericAttribute + int(index), kRules, element, stride, pointer);
}

Error apply_vertex_attrib_i_pointer(Context& context, GLuint index, GLint size, GLenum type, GLsizei stride,
                                    const void* pointer) noexcept {
    if (index >= kMaxGenericAttributes) return kBadAttributeIndex;
    return set_array(context, kGenericAttribute + int(index), {1, 4, kIntegerTypes}, {size, type, Components::integer},
                     stride, pointer);
}

Error apply_enable_vertex_attrib_array(Context& context, GLuint index) noexcept {
    return enable_generic_array(context, index, true);
}
Error apply_disable_vertex_attrib_array(Context& context, GLuint index) noexcept {
    return enable_generic_array(context, index, false);
}

Error apply_vertex_attrib_divisor(Context& context, GLuint index, GLuint divisor) noexcept {
    if (const Error error = check_generic_array(context, index)) return error;
    context.arrays.bound->attributes[kGenericAttribute + index].divisor = divisor;
    return {};
}

Error query_vertex_attrib(const Context& context, GLuint index, GLenum name, Answer& answer) {
    if (index >= kMaxGenericAttributes) return kBadAttributeIndex;
    if (name == GL_CURRENT_VERTEX_ATTRIB) return get_current_generic(context, index, answer);
    const bool found = get_generic_array_state(*context.arrays.bound, kGenericAttribute + int(index), name, answer);
    return found ? Error{} : kBadNameError;
}

Error apply_get_vertex_attrib_pointerv(Context& context, GLuint index, GLenum name, void** pointer) {
    if (index >= kMaxGenericAttributes) return kBadAttributeIndex;
    if (name != GL_VERTEX_ATTRIB_ARRAY_POINTER) return kBadNameError;
    const VertexArray& array = context.arrays.bound->attributes[kGenericAttribute + index];
    if (pointer) *pointer = reinterpret_cast<void*>(array.address);
    return {};
}

Error check_array_object_bound(const Context& context) {
    return require(!context.profile.is_core() || context.arrays.bound->name != 0, GL_INVALID_OPERATION,
                   "the core profile needs a vertex array object to be bound");
}

Error apply_gen_vertex_arrays(Context& context, GLsizei count, GLuint* names) {
    if (count < 0) return kNegativeCountError;
    if (names) context.arrays.objects.generate({names, size_t(count)});
    return {};
}

Error apply_delete_vertex_arrays(Context& context, GLsizei count, const GLuint* names) {
    if (count < 0) return kNegativeCountError;
    VertexArrays& arrays = context.arrays;
    for (GLsizei i = 0; names && i < count; ++i) {
        if (arrays.objects.remove(names[i]) == arrays.bound) arrays.bound = arrays.initial;
    }
    return {};
}

GLboolean apply_is_vertex_array(Context& context, GLuint name) { return context.arrays.objects.find(name) != nullptr; }

Error apply_bind_vertex_array(Context& context, GLuint name) {
    VertexArrays& arrays = context.arrays;
    if (name == arrays.bound->name) return {};
    std::shared_ptr<VertexArrayObject> object = name == 0 ? arrays.initial : arrays.objects.find(name);
    if (!object && !arrays.objects.contains(name)) return {GL_INVALID_OPERATION, "array is not from glGenVertexArrays"};
    arrays.bound = object ? std::move(object) : arrays.objects.find_or_create(name, name);
    return {};
}

}  // namespace rastrum::gl

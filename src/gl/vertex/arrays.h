// Vertex arrays and their objects. GL 3.3 compatibility profile §2.8 and §2.10
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/format.h"
#include "gl/buffer.h"
#include "gl/error.h"
#include "gl/name_table.h"
#include "gl/values.h"
#include "gl/vertex/attributes.h"

namespace rastrum::gl {

struct VertexArray {
    uint32_t step() const { return stride != 0 ? stride : format.bytes; }

    // For when its buffer is deleted: the offset must not be taken for a pointer.
    void detach() {
        buffer.reset();
        address = 0;
    }

    GLint size = 4;  // Or GL_BGRA.
    GLenum type = GL_FLOAT;
    GLsizei stride = 0;
    GLsizei count = 0;  // Of EXT_vertex_array, where it is only a hint.
    GLuint divisor = 0;
    bool normalized = false;
    Format format = formats::kRgba32f;
    std::shared_ptr<Buffer> buffer;
    uintptr_t address = 0;  // An offset if there is a buffer, else a pointer.
};

struct VertexArrayObject {
    explicit VertexArrayObject(GLuint object_name);

    // The first generic array takes the place of the positions.
    int position_array() const { return has_bit(enabled, kGenericAttribute) ? kGenericAttribute : kPosition; }

    GLuint name;
    std::array<VertexArray, kArrayCount> attributes;
    AttributeMask enabled = 0;
    std::shared_ptr<Buffer> elements;
};

// What stays the same whichever object is bound.
struct ArrayControls {
    int client_active_texture = 0;
    GLint locked_first = 0, locked_count = 0;
    bool restarts = false, restarts_at_largest_index = false;
    GLuint restart_index = 0;
};

// Contexts do not share them.
struct VertexArrays : ArrayControls {
    NameTable<VertexArrayObject> objects;
    const std::shared_ptr<VertexArrayObject> initial = std::make_shared<VertexArrayObject>(0);
    std::shared_ptr<VertexArrayObject> bound = initial;
    std::vector<std::byte> gathered;  // For gather_sparse_arrays.
};

// The attribute that a name such as GL_NORMAL_ARRAY stands for.
std::optional<int> find_array(const VertexArrays& arrays, GLenum name);

// Answers if `name` is the size, type, stride, count or buffer of an array.
bool get_array_state(const VertexArrays& arrays, GLenum name, Answer& answer);

// The core profile has no initial object.
Error check_array_object_bound(const Context& context);

// What the command that sets an array says of each element.
enum class Components : uint8_t { scaled, normalized, integer };
struct ArrayElement {
    GLint size;
    GLenum type;
    Components components;
};

// The sizes and types that one kind of array takes. `types` is a result of type_set.
struct ElementRules {
    int least_size, most_size;
    uint64_t types;
    bool allows_bgra = false;
};

// Bit i stands for the type GL_BYTE + i, and the last for both packed types.
inline constexpr uint64_t kPackedTypes = bit(63);
template <class... Types>
constexpr uint64_t type_set(Types... types) {
    return (bit(types - GL_BYTE) | ...);
}
inline constexpr uint64_t kIntegerTypes =
    type_set(GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT, GL_INT, GL_UNSIGNED_INT);
inline constexpr uint64_t kRealTypes = type_set(GL_HALF_FLOAT, GL_FLOAT, GL_DOUBLE);

// Points an array of the bound object into the array buffer or, with none, at the application's memory.
Error set_array(Context& context, int attribute, const ElementRules& rules, const ArrayElement& element, GLsizei stride,
                const void* pointer);

// Element `index` as floats or the bits of integers, or nothing if it is outside its buffer.
std::optional<Vec4> read_element(const VertexArray& array, uint32_t index);

}  // namespace rastrum::gl

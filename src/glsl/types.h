// The types of GLSL, as small values.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace rastrum::glsl {

enum class Base : uint8_t { none, boolean, int32, uint32, float32, sampler, structure };
enum class Precision : uint8_t { none, low, medium, high };
enum class MatrixOrder : uint8_t { inherited, column_major, row_major };
enum class TextureShape : uint8_t { line, plane, volume, cube, rectangle, buffer, multisample };

struct SamplerType {
    TextureShape shape = TextureShape::line;
    bool arrayed = false;
    bool shadow = false;
    Base result = Base::none;

    // The coordinates that address one layer.
    constexpr uint32_t dimensions() const {
        if (shape == TextureShape::line || shape == TextureShape::buffer) return 1;
        return shape == TextureShape::volume || shape == TextureShape::cube ? 3 : 2;
    }
    bool operator==(const SamplerType&) const = default;
};

struct Struct;

struct Type {
    static constexpr uint32_t kUnsized = 0xffffffff;

    Base base = Base::none;
    uint8_t rows = 1;  // The size of a vector, or of a matrix's columns.
    uint8_t columns = 1;
    SamplerType sampler;
    uint32_t length = 0;  // 0 unless it is an array.
    const Struct* structure = nullptr;

    constexpr bool is_void() const { return base == Base::none; }
    constexpr bool is_array() const { return length != 0; }
    constexpr bool is_unsized() const { return length == kUnsized; }
    constexpr bool is_struct() const { return base == Base::structure && !is_array(); }
    // A scalar, a vector or a matrix.
    constexpr bool is_basic() const { return base >= Base::boolean && base <= Base::float32 && !is_array(); }
    constexpr bool is_numeric() const { return is_basic() && base != Base::boolean; }
    constexpr bool is_integer() const { return is_numeric() && base != Base::float32; }
    constexpr bool is_scalar() const { return is_basic() && rows == 1; }
    constexpr bool is_vector() const { return is_basic() && rows > 1 && columns == 1; }
    constexpr bool is_matrix() const { return is_basic() && columns > 1; }

    constexpr Type with_base(Base other) const { return {other, rows, columns, sampler, length, structure}; }
    constexpr Type with_length(uint32_t other) const { return {base, rows, columns, sampler, other, structure}; }
    constexpr Type without_array() const { return with_length(0); }
    // What [] gives, and how many there are: the elements of an array, the columns of a matrix or a vector's scalars.
    constexpr Type element() const {
        return is_array() ? without_array() : Type{base, columns > 1 ? rows : uint8_t{1}};
    }
    constexpr uint32_t element_count() const { return is_array() ? length : columns > 1 ? columns : rows; }
    // 1 for what is no array, or has no size yet.
    constexpr uint32_t array_size() const { return is_array() && !is_unsized() ? length : 1; }

    // How many scalars it holds. A sampler counts as one.
    uint32_t components() const;
    bool contains(Base wanted) const;
    bool contains_array() const;

    // Structures are equal only to themselves. Use `matches` between shaders.
    bool operator==(const Type&) const = default;
};

struct Field {
    std::string_view name;
    Type type;
};

struct Struct {
    Struct(std::string_view struct_name, std::span<const Field> members);

    std::string_view name;
    std::span<const Field> fields;
    uint64_t components = 0;
    std::array<uint64_t, 2> std140_words{};  // With column-major and with row-major matrices.
    uint32_t nesting = 1;
    uint32_t bases = 0;  // A bit for each Base inside, at any depth.
    bool has_array = false;
};

inline uint32_t Type::components() const {
    return array_size() * (structure ? static_cast<uint32_t>(structure->components) : rows * columns);
}

constexpr Type vector_of(Base base, uint32_t size) { return {base, static_cast<uint8_t>(size)}; }
constexpr Type matrix_of(uint32_t columns, uint32_t rows) {
    return {Base::float32, static_cast<uint8_t>(rows), static_cast<uint8_t>(columns)};
}

inline constexpr Type kVoid{};
inline constexpr Type kBool{Base::boolean};
inline constexpr Type kInt{Base::int32};
inline constexpr Type kUint{Base::uint32};
inline constexpr Type kFloat{Base::float32};
inline constexpr Type kVec2 = vector_of(Base::float32, 2);
inline constexpr Type kVec3 = vector_of(Base::float32, 3);
inline constexpr Type kVec4 = vector_of(Base::float32, 4);

// Whether two shaders mean the same type.
bool matches(const Type& a, const Type& b);

// As a shader writes it, such as "mat3x2[4]".
std::string type_name(const Type& type);

}  // namespace rastrum::glsl

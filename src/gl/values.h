// Numbers as they cross the API in any of its types.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "gl/api.h"

namespace rastrum::gl {

using Vec3 = std::array<float, 3>;
using Vec4 = std::array<float, 4>;

constexpr Vec3 xyz(const Vec4& v) { return {v[0], v[1], v[2]}; }

// Unlike ==, this tells the two zeros apart, and finds a NaN equal to itself.
template <size_t size>
bool same_bits(const std::array<float, size>& a, const std::array<float, size>& b) {
    return std::bit_cast<std::array<uint32_t, size>>(a) == std::bit_cast<std::array<uint32_t, size>>(b);
}

// GL 2.1 table 2.9: the whole range of an integer type maps to 0 to 1, or to -1 to 1. It rounds as the engine does when
// it reads an array, so that a vertex has the same bits whichever way it comes.
template <class T>
constexpr float normalize(T value) {
    if constexpr (std::is_floating_point_v<T>) {
        return float(value);
    } else {
        constexpr auto kLargest = float(std::numeric_limits<std::make_unsigned_t<T>>::max());
        static_assert(kLargest * (1 / kLargest) == 1);
        return (std::is_signed_v<T> ? 2 * float(value) + 1 : float(value)) * (1 / kLargest);
    }
}

// Clamps to the range 0 to 1. NaN gives 0.
template <class T>
constexpr T saturate(T value) {
    return value > 0 ? (value < 1 ? value : 1) : 0;
}
inline Vec4 saturate(const Vec4& v) { return {saturate(v[0]), saturate(v[1]), saturate(v[2]), saturate(v[3])}; }

// Rounds to the nearest integer that there is. NaN gives 0.
GLint nearest_int(double value);

// OpenGL ES 1's numbers, with 16 bits after the point.
inline constexpr double kFixedOne = 65536;

// How a command's integers are meant. `pure` is for those with an I in their name, such as glTexParameterIiv, whose
// colours are not normalised. `fixed` is for those with an x.
enum class Integers { plain, pure, fixed };

// The values given to a command such as glLight, glFog or glTexParameter. Those that a scalar command leaves out are 0.
class Parameters {
public:
    template <class T>
    Parameters(GLenum name, T value, Integers meaning = Integers::plain)
        : values_{double(value)}, is_integer_(std::is_integral_v<T>) {
        if (meaning != Integers::plain) reinterpret(name, meaning);
    }

    template <class T>
    Parameters(GLenum name, const T* values, Integers meaning = Integers::plain) : is_integer_(std::is_integral_v<T>) {
        for (int i = 0; values && i < count(name); ++i) values_[i] = values[i];
        if (meaning != Integers::plain) reinterpret(name, meaning);
    }

    float as_float() const { return float(values_[0]); }
    GLint as_int() const { return nearest_int(values_[0]); }
    GLenum as_enum() const { return GLenum(as_int()); }
    bool as_bool() const { return values_[0] != 0; }
    Vec4 as_vector() const { return {float(values_[0]), float(values_[1]), float(values_[2]), float(values_[3])}; }
    Vec4 as_color() const;  // Integers are normalised. Nothing is clamped.
    bool is_pure() const { return is_pure_; }
    std::array<uint32_t, 4> as_words() const;  // The bits of pure integers, or else those of as_color().

private:
    static int count(GLenum name);
    void reinterpret(GLenum name, Integers meaning);

    std::array<double, 4> values_{};
    bool is_integer_;
    bool is_pure_ = false;
};

// The result of a query, before it takes the type that the application asked for. The setters return true, so that a
// function that looks a name up can `return answer.set(...)`.
class Answer {
public:
    explicit Answer(Integers meaning = Integers::plain) : meaning_(meaning) {}

    // Whether the query is one such as glGetTexParameterIiv. It keeps the low 32 bits of each integer that is set.
    bool is_pure() const { return meaning_ == Integers::pure; }

    template <class... Numbers>
    bool set(Numbers... numbers) {
        count_ = 0;
        ((values_[count_++] = double(numbers)), ...);
        return true;
    }

    template <class T, size_t size>
    bool set(const std::array<T, size>& numbers, size_t count = size) {
        static_assert(size <= kCapacity);
        for (count_ = 0; count_ < count; ++count_) values_[count_] = double(numbers[count_]);
        return true;
    }

    // For colours, normals and depths, which integer queries scale to their whole range.
    template <class... Numbers>
    bool set_normalized(const Numbers&... numbers) {
        normalized_ = true;
        return set(numbers...);
    }

    // Each writes nothing if nothing was set.
    void write(GLboolean* output) const;
    void write(GLint* output) const;
    void write(GLuint* output) const;
    void write(GLint64* output) const;
    void write(GLuint64* output) const;
    void write(GLfloat* output) const;
    void write(GLdouble* output) const;

private:
    static constexpr size_t kCapacity = 16;

    template <class T, class Convert>
    void write_converted(T* output, Convert convert) const;

    std::array<double, kCapacity> values_;
    size_t count_ = 0;
    bool normalized_ = false;
    Integers meaning_;
};

// How a fixed-point command means the values of that parameter: enumerants and switches are plain integers.
Integers fixed_point_meaning(GLenum name);

}  // namespace rastrum::gl

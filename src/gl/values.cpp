#include "gl/values.h"

#include <algorithm>
#include <cmath>

#include "base/float_environment.h"

namespace rastrum::gl {
namespace {

GLint64 nearest_int64(double value) {
    constexpr double kLargest = 0x1p63 - 0x1p10;
    return std::isnan(value) ? 0 : std::llround(std::clamp(value, -kLargest, kLargest));
}

uint32_t low_word(double value) { return uint32_t(nearest_int64(value)); }

}  // namespace

GLint nearest_int(double value) {
    using Limits = std::numeric_limits<GLint>;
    return std::isnan(value) ? 0 : GLint(std::lround(std::clamp<double>(value, Limits::min(), Limits::max())));
}

int Parameters::count(GLenum name) {
    switch (name) {
        case GL_AMBIENT:
        case GL_DIFFUSE:
        case GL_AMBIENT_AND_DIFFUSE:
        case GL_SPECULAR:
        case GL_EMISSION:
        case GL_POSITION:
        case GL_LIGHT_MODEL_AMBIENT:
        case GL_FOG_COLOR:
        case GL_OBJECT_PLANE:
        case GL_EYE_PLANE:
        case GL_TEXTURE_ENV_COLOR:
        case GL_TEXTURE_SWIZZLE_RGBA:
        case GL_TEXTURE_BORDER_COLOR: return 4;
        case GL_SPOT_DIRECTION:
        case GL_COLOR_INDEXES:
        case GL_POINT_DISTANCE_ATTENUATION: return 3;
        default: return 1;
    }
}

Integers fixed_point_meaning(GLenum name) {
    const bool combines = (name >= GL_SRC0_RGB && name <= GL_OPERAND2_ALPHA);
    switch (name) {
        case GL_FOG_MODE:
        case GL_TEXTURE_ENV_MODE:
        case GL_COMBINE_RGB:
        case GL_COMBINE_ALPHA:
        case GL_COORD_REPLACE:
        case GL_TEXTURE_MIN_FILTER:
        case GL_TEXTURE_MAG_FILTER:
        case GL_TEXTURE_WRAP_S:
        case GL_TEXTURE_WRAP_T:
        case GL_GENERATE_MIPMAP: return Integers::plain;
        default: return combines ? Integers::plain : Integers::fixed;
    }
}

void Parameters::reinterpret(GLenum name, Integers meaning) {
    is_pure_ = meaning == Integers::pure;
    if (is_pure_ || fixed_point_meaning(name) == Integers::plain) return;
    is_integer_ = false;
    for (double& value : values_) value /= kFixedOne;
}

std::array<uint32_t, 4> Parameters::as_words() const {
    if (!is_pure_) return std::bit_cast<std::array<uint32_t, 4>>(as_color());
    std::array<uint32_t, 4> words{};
    std::transform(values_.begin(), values_.end(), words.begin(), low_word);
    return words;
}

Vec4 Parameters::as_color() const {
    if (!is_integer_) return as_vector();
    Vec4 color{};
    std::transform(values_.begin(), values_.end(), color.begin(), [](double value) { return normalize(GLint(value)); });
    return color;
}

template <class T, class Convert>
void Answer::write_converted(T* output, Convert convert) const {
    const StandardFloatEnvironment environment;
    if (output) std::transform(values_.begin(), values_.begin() + count_, output, convert);
}

void Answer::write(GLboolean* output) const {
    write_converted(output, [](double value) { return value != 0; });
}

void Answer::write(GLint* output) const {
    if (is_pure()) return write_converted(output, low_word);
    const double plain_scale = normalized_ ? std::numeric_limits<GLint>::max() : 1;
    const double scale = meaning_ == Integers::fixed ? kFixedOne : plain_scale;
    write_converted(output, [scale](double value) { return nearest_int(value * scale); });
}

void Answer::write(GLuint* output) const {
    if (is_pure()) return write_converted(output, low_word);
    write_converted(
        output, [](double value) { return GLuint(std::clamp<double>(value, 0, std::numeric_limits<GLuint>::max())); });
}

void Answer::write(GLint64* output) const {
    const double scale = normalized_ ? std::numeric_limits<GLint>::max() : 1;
    write_converted(output, [scale](double value) { return nearest_int64(value * scale); });
}

void Answer::write(GLuint64* output) const {
    write_converted(output, [](double value) { return GLuint64(std::max<GLint64>(nearest_int64(value), 0)); });
}

void Answer::write(GLfloat* output) const {
    write_converted(output, [](double value) { return GLfloat(value); });
}

void Answer::write(GLdouble* output) const {
    write_converted(output, [](double value) { return value; });
}

}  // namespace rastrum::gl

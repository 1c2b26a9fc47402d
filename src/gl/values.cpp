#include "gl/values.h"

#include <algorithm>
#include <cmath>

#include "base/float_environment.h"

namespace rastrum::gl {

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
        case GL_TEXTURE_BORDER_COLOR: return 4;
        case GL_SPOT_DIRECTION:
        case GL_COLOR_INDEXES:
        case GL_POINT_DISTANCE_ATTENUATION: return 3;
        default: return 1;
    }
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
    const double scale = normalized_ ? std::numeric_limits<GLint>::max() : 1;
    write_converted(output, [scale](double value) { return nearest_int(value * scale); });
}

void Answer::write(GLuint* output) const {
    write_converted(
        output, [](double value) { return GLuint(std::clamp<double>(value, 0, std::numeric_limits<GLuint>::max())); });
}

void Answer::write(GLfloat* output) const {
    write_converted(output, [](double value) { return GLfloat(value); });
}

void Answer::write(GLdouble* output) const {
    write_converted(output, [](double value) { return value; });
}

}  // namespace rastrum::gl

#include "gl/program/type_names.h"

#include <array>

namespace rastrum::gl {
namespace {

// By columns, then rows.
constexpr std::array<std::array<GLenum, 3>, 3> kMatrixTypes{{{GL_FLOAT_MAT2, GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4},
                                                             {GL_FLOAT_MAT3x2, GL_FLOAT_MAT3, GL_FLOAT_MAT3x4},
                                                             {GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3, GL_FLOAT_MAT4}}};

std::array<GLenum, 4> vector_types(glsl::Base base) {
    switch (base) {
        case glsl::Base::boolean: return {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4};
        case glsl::Base::int32: return {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4};
        case glsl::Base::uint32:
            return {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4};
        default: return {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4};
    }
}

struct SamplerTypes {
    GLenum floating, integer, natural, shadow = GL_NONE;
};

SamplerTypes array_sampler_types(glsl::TextureShape shape) {
    switch (shape) {
        case glsl::TextureShape::line:
            return {GL_SAMPLER_1D_ARRAY, GL_INT_SAMPLER_1D_ARRAY, GL_UNSIGNED_INT_SAMPLER_1D_ARRAY,
                    GL_SAMPLER_1D_ARRAY_SHADOW};
        case glsl::TextureShape::plane:
            return {GL_SAMPLER_2D_ARRAY, GL_INT_SAMPLER_2D_ARRAY, GL_UNSIGNED_INT_SAMPLER_2D_ARRAY,
                    GL_SAMPLER_2D_ARRAY_SHADOW};
        default:
            return {GL_SAMPLER_2D_MULTISAMPLE_ARRAY, GL_INT_SAMPLER_2D_MULTISAMPLE_ARRAY,
                    GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY};
    }
}

SamplerTypes sampler_types(glsl::TextureShape shape) {
    using enum glsl::TextureShape;
    switch (shape) {
        case line: return {GL_SAMPLER_1D, GL_INT_SAMPLER_1D, GL_UNSIGNED_INT_SAMPLER_1D, GL_SAMPLER_1D_SHADOW};
        case plane: return {GL_SAMPLER_2D, GL_INT_SAMPLER_2D, GL_UNSIGNED_INT_SAMPLER_2D, GL_SAMPLER_2D_SHADOW};
        case volume: return {GL_SAMPLER_3D, GL_INT_SAMPLER_3D, GL_UNSIGNED_INT_SAMPLER_3D};
        case cube: return {GL_SAMPLER_CUBE, GL_INT_SAMPLER_CUBE, GL_UNSIGNED_INT_SAMPLER_CUBE, GL_SAMPLER_CUBE_SHADOW};
        case rectangle:
            return {GL_SAMPLER_2D_RECT, GL_INT_SAMPLER_2D_RECT, GL_UNSIGNED_INT_SAMPLER_2D_RECT,
                    GL_SAMPLER_2D_RECT_SHADOW};
        case buffer: return {GL_SAMPLER_BUFFER, GL_INT_SAMPLER_BUFFER, GL_UNSIGNED_INT_SAMPLER_BUFFER};
        default:
            return {GL_SAMPLER_2D_MULTISAMPLE, GL_INT_SAMPLER_2D_MULTISAMPLE, GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE};
    }
}

}  // namespace

GLenum type_enumerant(const glsl::Type& type) {
    if (type.columns > 1) return kMatrixTypes[type.columns - 2][type.rows - 2];
    if (type.base != glsl::Base::sampler) return vector_types(type.base)[type.rows - 1];
    const glsl::SamplerType& sampler = type.sampler;
    const SamplerTypes types = sampler.arrayed ? array_sampler_types(sampler.shape) : sampler_types(sampler.shape);
    if (sampler.shadow) return types.shadow;
    if (sampler.result == glsl::Base::int32) return types.integer;
    return sampler.result == glsl::Base::uint32 ? types.natural : types.floating;
}

}  // namespace rastrum::gl

#include "gl/image/format/es_formats.h"

#include <algorithm>
#include <span>

#include "gl/image/format/client_format.h"

namespace rastrum::gl {
namespace {

struct EsCombination {
    GLenum internal_format, format, type;
    GLenum effective = internal_format;
};

// Those of OpenGL ES 1 and its framebuffer extensions come first.
constexpr size_t kEs1Combinations = 21;
constexpr EsCombination kEsCombinations[] = {
    {GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_RGBA, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4},
    {GL_RGBA, GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1},
    {GL_RGB, GL_RGB, GL_UNSIGNED_BYTE},
    {GL_RGB, GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
    {GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE},
    {GL_LUMINANCE, GL_LUMINANCE, GL_UNSIGNED_BYTE},
    {GL_ALPHA, GL_ALPHA, GL_UNSIGNED_BYTE},
    {GL_BGRA_EXT, GL_BGRA_EXT, GL_UNSIGNED_BYTE},
    {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_RGBA4, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4},
    {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1},
    {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE},
    {GL_RGB565, GL_RGB, GL_UNSIGNED_BYTE},
    {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
    {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
    {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},

    {GL_BGRA8_EXT, GL_BGRA_EXT, GL_UNSIGNED_BYTE},
    {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_SRGB8, GL_RGB, GL_UNSIGNED_BYTE},
    {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    {GL_RGB10_A2UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT_2_10_10_10_REV},
    {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV},
    {GL_R11F_G11F_B10F, GL_RGB, GL_HALF_FLOAT},
    {GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT},
    {GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV},
    {GL_RGB9_E5, GL_RGB, GL_HALF_FLOAT},
    {GL_RGB9_E5, GL_RGB, GL_FLOAT},
    {GL_RGBA8_SNORM, GL_RGBA, GL_BYTE},
    {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    {GL_RGBA16F, GL_RGBA, GL_FLOAT},
    {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    {GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE},
    {GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE},
    {GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT},
    {GL_RGBA16I, GL_RGBA_INTEGER, GL_SHORT},
    {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT},
    {GL_RGB8_SNORM, GL_RGB, GL_BYTE},
    {GL_RGB16F, GL_RGB, GL_HALF_FLOAT},
    {GL_RGB16F, GL_RGB, GL_FLOAT},
    {GL_RGB32F, GL_RGB, GL_FLOAT},
    {GL_RGB8UI, GL_RGB_INTEGER, GL_UNSIGNED_BYTE},
    {GL_RGB8I, GL_RGB_INTEGER, GL_BYTE},
    {GL_RGB16UI, GL_RGB_INTEGER, GL_UNSIGNED_SHORT},
    {GL_RGB16I, GL_RGB_INTEGER, GL_SHORT},
    {GL_RGB32UI, GL_RGB_INTEGER, GL_UNSIGNED_INT},
    {GL_RGB32I, GL_RGB_INTEGER, GL_INT},
    {GL_RG8, GL_RG, GL_UNSIGNED_BYTE},
    {GL_RG, GL_RG, GL_UNSIGNED_BYTE},
    {GL_RG8_SNORM, GL_RG, GL_BYTE},
    {GL_RG16F, GL_RG, GL_HALF_FLOAT},
    {GL_RG16F, GL_RG, GL_FLOAT},
    {GL_RG32F, GL_RG, GL_FLOAT},
    {GL_RG8UI, GL_RG_INTEGER, GL_UNSIGNED_BYTE},
    {GL_RG8I, GL_RG_INTEGER, GL_BYTE},
    {GL_RG16UI, GL_RG_INTEGER, GL_UNSIGNED_SHORT},
    {GL_RG16I, GL_RG_INTEGER, GL_SHORT},
    {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT},
    {GL_RG32I, GL_RG_INTEGER, GL_INT},
    {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    {GL_RED, GL_RED, GL_UNSIGNED_BYTE},
    {GL_R8_SNORM, GL_RED, GL_BYTE},
    {GL_R16F, GL_RED, GL_HALF_FLOAT},
    {GL_R16F, GL_RED, GL_FLOAT},
    {GL_R32F, GL_RED, GL_FLOAT},
    {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE},
    {GL_R8I, GL_RED_INTEGER, GL_BYTE},
    {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT},
    {GL_R16I, GL_RED_INTEGER, GL_SHORT},
    {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
    {GL_R32I, GL_RED_INTEGER, GL_INT},
    {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
    {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV},

    // OES_depth_texture, OES_packed_depth_stencil, OES_texture_float and OES_texture_half_float
    {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
    {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    {GL_DEPTH_STENCIL, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
    {GL_RGBA, GL_RGBA, GL_FLOAT, GL_RGBA32F},
    {GL_RGBA, GL_RGBA, kHalfFloatOes, GL_RGBA16F},
    {GL_RGB, GL_RGB, GL_FLOAT, GL_RGB32F},
    {GL_RGB, GL_RGB, kHalfFloatOes, GL_RGB16F},
    {GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA, GL_FLOAT, GL_LUMINANCE_ALPHA32F_ARB},
    {GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA, kHalfFloatOes, GL_LUMINANCE_ALPHA16F_ARB},
    {GL_LUMINANCE, GL_LUMINANCE, GL_FLOAT, GL_LUMINANCE32F_ARB},
    {GL_LUMINANCE, GL_LUMINANCE, kHalfFloatOes, GL_LUMINANCE16F_ARB},
    {GL_ALPHA, GL_ALPHA, GL_FLOAT, GL_ALPHA32F_ARB},
    {GL_ALPHA, GL_ALPHA, kHalfFloatOes, GL_ALPHA16F_ARB},
};

template <class Matches>
const EsCombination* find_combination(const Profile& profile, Matches matches) {
    const std::span all(kEsCombinations, profile.is_es1() ? kEs1Combinations : std::size(kEsCombinations));
    const auto found = std::find_if(all.begin(), all.end(), matches);
    return found == all.end() ? nullptr : &*found;
}

}  // namespace

bool is_es_internal_format(const Profile& profile, GLenum name) {
    return find_combination(profile, [&](const EsCombination& each) { return each.internal_format == name; }) !=
           nullptr;
}

Error check_es_pixel_enums(const Profile& profile, GLenum format, GLenum type) {
    const bool known = find_combination(profile, [&](const EsCombination& each) { return each.format == format; }) &&
                       find_combination(profile, [&](const EsCombination& each) { return each.type == type; });
    return require(known, GL_INVALID_ENUM, "OpenGL ES has no such format or type");
}

GLenum es_effective_format(const Profile& profile, GLenum internal_format, GLenum format, GLenum type) {
    const EsCombination* found = find_combination(profile, [&](const EsCombination& each) {
        return (each.internal_format == internal_format || each.effective == internal_format) &&
               each.format == format && each.type == type;
    });
    return found ? found->effective : GL_NONE;
}

}  // namespace rastrum::gl

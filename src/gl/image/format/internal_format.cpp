#include "gl/image/format/internal_format.h"

#include <algorithm>
#include <iterator>

namespace rastrum::gl {
namespace {

constexpr Format unorm_texel(int bytes, Channel red, Channel green, Channel blue, Channel alpha) {
    return {uint8_t(bytes), ChannelType::unorm, {red, green, blue, alpha}};
}

// Every 8-bit format takes a word, which is what the sampler filters fastest.
constexpr Channel kByte0{0, 8}, kByte3{24, 8}, kShort0{0, 16}, kShort1{16, 16};
constexpr Format kAlpha8 = unorm_texel(4, {}, {}, {}, kByte3);
constexpr Format kLuminance8 = unorm_texel(4, kByte0, kByte0, kByte0, {});
constexpr Format kLuminanceAlpha8 = unorm_texel(4, kByte0, kByte0, kByte0, kByte3);
constexpr Format kIntensity8 = unorm_texel(4, kByte0, kByte0, kByte0, kByte0);
constexpr Format kAlpha16 = unorm_texel(2, {}, {}, {}, kShort0);
constexpr Format kLuminance16 = unorm_texel(2, kShort0, kShort0, kShort0, {});
constexpr Format kLuminanceAlpha16 = unorm_texel(4, kShort0, kShort0, kShort0, kShort1);
constexpr Format kIntensity16 = unorm_texel(2, kShort0, kShort0, kShort0, kShort0);
constexpr Format kRgb10 = unorm_texel(4, {0, 10}, {10, 10}, {20, 10}, {});
constexpr Format kRgb10A2 = unorm_texel(4, {0, 10}, {10, 10}, {20, 10}, {30, 2});
constexpr Format kRgbx16 = unorm_texel(8, kShort0, kShort1, {32, 16}, {});

constexpr InternalFormat kInternalFormats[] = {
    {GL_RGBA, BaseFormat::rgba, formats::kRgba8},
    {GL_RGBA2, BaseFormat::rgba, formats::kRgba8},
    {GL_RGBA4, BaseFormat::rgba, formats::kRgba8},
    {GL_RGB5_A1, BaseFormat::rgba, formats::kRgba8},
    {GL_RGBA8, BaseFormat::rgba, formats::kRgba8},
    {GL_RGB10_A2, BaseFormat::rgba, kRgb10A2},
    {GL_RGBA12, BaseFormat::rgba, formats::kRgba16},
    {GL_RGBA16, BaseFormat::rgba, formats::kRgba16},

    {GL_RGB, BaseFormat::rgb, formats::kRgbx8},
    {GL_R3_G3_B2, BaseFormat::rgb, formats::kRgbx8},
    {GL_RGB4, BaseFormat::rgb, formats::kRgbx8},
    {GL_RGB5, BaseFormat::rgb, formats::kRgbx8},
    {GL_RGB565, BaseFormat::rgb, formats::kRgb565},
    {GL_RGB8, BaseFormat::rgb, formats::kRgbx8},
    {GL_RGB10, BaseFormat::rgb, kRgb10},
    {GL_RGB12, BaseFormat::rgb, kRgbx16},
    {GL_RGB16, BaseFormat::rgb, kRgbx16},

    {GL_ALPHA, BaseFormat::alpha, kAlpha8},
    {GL_ALPHA4, BaseFormat::alpha, kAlpha8},
    {GL_ALPHA8, BaseFormat::alpha, kAlpha8},
    {GL_ALPHA12, BaseFormat::alpha, kAlpha16},
    {GL_ALPHA16, BaseFormat::alpha, kAlpha16},

    {GL_LUMINANCE, BaseFormat::luminance, kLuminance8},
    {GL_LUMINANCE4, BaseFormat::luminance, kLuminance8},
    {GL_LUMINANCE8, BaseFormat::luminance, kLuminance8},
    {GL_LUMINANCE12, BaseFormat::luminance, kLuminance16},
    {GL_LUMINANCE16, BaseFormat::luminance, kLuminance16},

    {GL_LUMINANCE_ALPHA, BaseFormat::luminance_alpha, kLuminanceAlpha8},
    {GL_LUMINANCE4_ALPHA4, BaseFormat::luminance_alpha, kLuminanceAlpha8},
    {GL_LUMINANCE6_ALPHA2, BaseFormat::luminance_alpha, kLuminanceAlpha8},
    {GL_LUMINANCE8_ALPHA8, BaseFormat::luminance_alpha, kLuminanceAlpha8},
    {GL_LUMINANCE12_ALPHA4, BaseFormat::luminance_alpha, kLuminanceAlpha16},
    {GL_LUMINANCE12_ALPHA12, BaseFormat::luminance_alpha, kLuminanceAlpha16},
    {GL_LUMINANCE16_ALPHA16, BaseFormat::luminance_alpha, kLuminanceAlpha16},

    {GL_INTENSITY, BaseFormat::intensity, kIntensity8},
    {GL_INTENSITY4, BaseFormat::intensity, kIntensity8},
    {GL_INTENSITY8, BaseFormat::intensity, kIntensity8},
    {GL_INTENSITY12, BaseFormat::intensity, kIntensity16},
    {GL_INTENSITY16, BaseFormat::intensity, kIntensity16},

    {GL_DEPTH_COMPONENT, BaseFormat::depth, formats::kDepth24},
    {GL_DEPTH_COMPONENT16, BaseFormat::depth, formats::kDepth16},
    {GL_DEPTH_COMPONENT24, BaseFormat::depth, formats::kDepth24},
    {GL_DEPTH_COMPONENT32, BaseFormat::depth, formats::kDepth24},
    {GL_DEPTH_COMPONENT32F, BaseFormat::depth, formats::kDepth32f},

    {GL_DEPTH_STENCIL, BaseFormat::depth_stencil, formats::kDepth24},
    {GL_DEPTH24_STENCIL8, BaseFormat::depth_stencil, formats::kDepth24},
    {GL_DEPTH32F_STENCIL8, BaseFormat::depth_stencil, formats::kDepth32f},

    {GL_STENCIL_INDEX, BaseFormat::stencil},
    {GL_STENCIL_INDEX1, BaseFormat::stencil},
    {GL_STENCIL_INDEX4, BaseFormat::stencil},
    {GL_STENCIL_INDEX8, BaseFormat::stencil},
    {GL_STENCIL_INDEX16, BaseFormat::stencil},

    {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, BaseFormat::rgb, formats::kRgbx8, S3tc::dxt1_rgb},
    {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, BaseFormat::rgba, formats::kRgba8, S3tc::dxt1_rgba},
    {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, BaseFormat::rgba, formats::kRgba8, S3tc::dxt3},
    {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, BaseFormat::rgba, formats::kRgba8, S3tc::dxt5},

    // OpenGL 1.0 named a texture's format by its number of components.
    {1, BaseFormat::luminance, kLuminance8},
    {2, BaseFormat::luminance_alpha, kLuminanceAlpha8},
    {3, BaseFormat::rgb, formats::kRgbx8},
    {4, BaseFormat::rgba, formats::kRgba8},
};

const InternalFormat* find_internal_format(GLenum name) {
    const auto* found = std::find_if(std::begin(kInternalFormats), std::end(kInternalFormats),
                                     [&](const InternalFormat& format) { return format.name == name; });
    return found == std::end(kInternalFormats) ? nullptr : found;
}

// GL 2.1 §3.8.1 lets a generic compressed format become its base format. Compressing would only lose quality here.
GLenum without_generic_compression(GLenum name) {
    switch (name) {
        case GL_COMPRESSED_ALPHA: return GL_ALPHA;
        case GL_COMPRESSED_LUMINANCE: return GL_LUMINANCE;
        case GL_COMPRESSED_LUMINANCE_ALPHA: return GL_LUMINANCE_ALPHA;
        case GL_COMPRESSED_INTENSITY: return GL_INTENSITY;
        case GL_COMPRESSED_RGB: return GL_RGB;
        case GL_COMPRESSED_RGBA: return GL_RGBA;
        default: return name;
    }
}

// GL 2.1 §6.1.3: a compressed image reports the bits of a plain format of about its quality.
Format format_of_equal_quality(S3tc kind) {
    constexpr std::array<uint8_t, 4> kAlphaBits{0, 1, 4, 8};
    Format format = formats::kRgb565;
    format.channels[3].bits = kAlphaBits[int(kind)];
    return format;
}

}  // namespace

const InternalFormat* find_texture_format(GLenum name) {
    const InternalFormat* format = find_internal_format(without_generic_compression(name));
    return format && format->base != BaseFormat::stencil ? format : nullptr;
}

const InternalFormat* find_renderbuffer_format(GLenum name) {
    const InternalFormat* format = name > 4 ? find_internal_format(name) : nullptr;
    return format && !format->blocks ? format : nullptr;
}

int component_bits(const InternalFormat* format, Component component) {
    if (!format) return 0;
    const BaseFormat base = format->base;
    const auto channels = (format->blocks ? format_of_equal_quality(*format->blocks) : format->storage).channels;
    const int first = channels[0].bits;
    switch (component) {
        case Component::alpha: return base == BaseFormat::intensity ? 0 : channels[3].bits;
        case Component::luminance:
            return base == BaseFormat::luminance || base == BaseFormat::luminance_alpha ? first : 0;
        case Component::intensity: return base == BaseFormat::intensity ? first : 0;
        case Component::depth: return format->has_depth() ? first : 0;
        case Component::stencil: return format->has_stencil() ? formats::kStencil8.channels[0].bits : 0;
        default: return base == BaseFormat::rgb || base == BaseFormat::rgba ? channels[int(component)].bits : 0;
    }
}

Format without_aliases(Format format) {
    for (int i = 1; i < 4; ++i)
        if (format.channels[i] == format.channels[0]) format.channels[i] = {};
    return format;
}

}  // namespace rastrum::gl

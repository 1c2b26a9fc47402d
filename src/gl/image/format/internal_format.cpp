#include "gl/image/format/internal_format.h"

#include <algorithm>
#include <iterator>

#include "gl/image/format/es_formats.h"

namespace rastrum::gl {
namespace {

constexpr ChannelType kUnorm = ChannelType::unorm, kSnorm = ChannelType::snorm, kSrgb = ChannelType::srgb,
                      kFloat = ChannelType::floating, kUint = ChannelType::uint, kSint = ChannelType::sint;

// Channels of one size, with no gaps but the one that makes three of them four.
constexpr Format tight_texel(BaseFormat base, ChannelType type, int bits) {
    const Channel first{0, uint8_t(bits)}, second{uint8_t(bits), uint8_t(bits)};
    const auto bytes = uint8_t(bits / 8);
    switch (base) {
        case BaseFormat::alpha: return {bytes, type, {Channel{}, {}, {}, first}};
        case BaseFormat::luminance: return {bytes, type, {first, first, first, {}}};
        case BaseFormat::luminance_alpha: return {uint8_t(2 * bytes), type, {first, first, first, second}};
        case BaseFormat::intensity: return {bytes, type, {first, first, first, first}};
        case BaseFormat::red: return array_format(type, bits, 1);
        case BaseFormat::rg: return array_format(type, bits, 2);
        case BaseFormat::rgb: return {uint8_t(4 * bytes), type, array_format(type, bits, 3).channels};
        default: return array_format(type, bits, 4);
    }
}

// Blocks decode to a word for each texel.
constexpr InternalFormat plain_format(GLenum name, BaseFormat base, ChannelType type, int bits,
                                      std::optional<BlockFormat> blocks = {}) {
    Format texel = tight_texel(base, type, bits);
    if (blocks) texel.bytes = 4;
    return {name, base, texel, blocks};
}

constexpr std::array<Channel, 4> kTenBitsWithAlpha{{{0, 10}, {10, 10}, {20, 10}, {30, 2}}};

constexpr InternalFormat kInternalFormats[] = {
    plain_format(GL_RGBA, BaseFormat::rgba, kUnorm, 8),
    plain_format(GL_RGBA2, BaseFormat::rgba, kUnorm, 8),
    plain_format(GL_RGBA4, BaseFormat::rgba, kUnorm, 8),
    plain_format(GL_RGB5_A1, BaseFormat::rgba, kUnorm, 8),
    plain_format(GL_RGBA8, BaseFormat::rgba, kUnorm, 8),
    plain_format(GL_BGRA_EXT, BaseFormat::rgba, kUnorm, 8),
    plain_format(GL_BGRA8_EXT, BaseFormat::rgba, kUnorm, 8),
    {GL_RGB10_A2, BaseFormat::rgba, {4, kUnorm, kTenBitsWithAlpha}},
    {GL_RGB10_A2UI, BaseFormat::rgba, {4, kUint, kTenBitsWithAlpha}},
    plain_format(GL_RGBA12, BaseFormat::rgba, kUnorm, 16),
    plain_format(GL_RGBA16, BaseFormat::rgba, kUnorm, 16),
    plain_format(GL_SRGB_ALPHA, BaseFormat::rgba, kSrgb, 8),
    plain_format(GL_SRGB8_ALPHA8, BaseFormat::rgba, kSrgb, 8),
    plain_format(GL_RGBA_SNORM, BaseFormat::rgba, kSnorm, 8),
    plain_format(GL_RGBA8_SNORM, BaseFormat::rgba, kSnorm, 8),
    plain_format(GL_RGBA16_SNORM, BaseFormat::rgba, kSnorm, 16),
    plain_format(GL_RGBA16F, BaseFormat::rgba, kFloat, 16),
    plain_format(GL_RGBA32F, BaseFormat::rgba, kFloat, 32),
    plain_format(GL_RGBA8UI, BaseFormat::rgba, kUint, 8),
    plain_format(GL_RGBA8I, BaseFormat::rgba, kSint, 8),
    plain_format(GL_RGBA16UI, BaseFormat::rgba, kUint, 16),
    plain_format(GL_RGBA16I, BaseFormat::rgba, kSint, 16),
    plain_format(GL_RGBA32UI, BaseFormat::rgba, kUint, 32),
    plain_format(GL_RGBA32I, BaseFormat::rgba, kSint, 32),

    plain_format(GL_RGB, BaseFormat::rgb, kUnorm, 8),
    plain_format(GL_R3_G3_B2, BaseFormat::rgb, kUnorm, 8),
    plain_format(GL_RGB4, BaseFormat::rgb, kUnorm, 8),
    plain_format(GL_RGB5, BaseFormat::rgb, kUnorm, 8),
    plain_format(GL_RGB8, BaseFormat::rgb, kUnorm, 8),
    {GL_RGB565, BaseFormat::rgb, formats::kRgb565},
    {GL_RGB10, BaseFormat::rgb, {4, kUnorm, {{{0, 10}, {10, 10}, {20, 10}}}}},
    {GL_R11F_G11F_B10F, BaseFormat::rgb, {4, kFloat, {{{0, 11}, {11, 11}, {22, 10}}}}},
    {GL_RGB9_E5, BaseFormat::rgb, {4, ChannelType::shared_exponent, {{{0, 9}, {9, 9}, {18, 9}}}}},
    plain_format(GL_RGB12, BaseFormat::rgb, kUnorm, 16),
    plain_format(GL_RGB16, BaseFormat::rgb, kUnorm, 16),
    plain_format(GL_SRGB, BaseFormat::rgb, kSrgb, 8),
    plain_format(GL_SRGB8, BaseFormat::rgb, kSrgb, 8),
    plain_format(GL_RGB_SNORM, BaseFormat::rgb, kSnorm, 8),
    plain_format(GL_RGB8_SNORM, BaseFormat::rgb, kSnorm, 8),
    plain_format(GL_RGB16_SNORM, BaseFormat::rgb, kSnorm, 16),
    plain_format(GL_RGB16F, BaseFormat::rgb, kFloat, 16),
    plain_format(GL_RGB32F, BaseFormat::rgb, kFloat, 32),
    plain_format(GL_RGB8UI, BaseFormat::rgb, kUint, 8),
    plain_format(GL_RGB8I, BaseFormat::rgb, kSint, 8),
    plain_format(GL_RGB16UI, BaseFormat::rgb, kUint, 16),
    plain_format(GL_RGB16I, BaseFormat::rgb, kSint, 16),
    plain_format(GL_RGB32UI, BaseFormat::rgb, kUint, 32),
    plain_format(GL_RGB32I, BaseFormat::rgb, kSint, 32),

    plain_format(GL_RG, BaseFormat::rg, kUnorm, 8),
    plain_format(GL_RG8, BaseFormat::rg, kUnorm, 8),
    plain_format(GL_RG16, BaseFormat::rg, kUnorm, 16),
    plain_format(GL_RG_SNORM, BaseFormat::rg, kSnorm, 8),
    plain_format(GL_RG8_SNORM, BaseFormat::rg, kSnorm, 8),
    plain_format(GL_RG16_SNORM, BaseFormat::rg, kSnorm, 16),
    plain_format(GL_RG16F, BaseFormat::rg, kFloat, 16),
    plain_format(GL_RG32F, BaseFormat::rg, kFloat, 32),
    plain_format(GL_RG8UI, BaseFormat::rg, kUint, 8),
    plain_format(GL_RG8I, BaseFormat::rg, kSint, 8),
    plain_format(GL_RG16UI, BaseFormat::rg, kUint, 16),
    plain_format(GL_RG16I, BaseFormat::rg, kSint, 16),
    plain_format(GL_RG32UI, BaseFormat::rg, kUint, 32),
    plain_format(GL_RG32I, BaseFormat::rg, kSint, 32),

    plain_format(GL_RED, BaseFormat::red, kUnorm, 8),
    plain_format(GL_R8, BaseFormat::red, kUnorm, 8),
    plain_format(GL_R16, BaseFormat::red, kUnorm, 16),
    plain_format(GL_RED_SNORM, BaseFormat::red, kSnorm, 8),
    plain_format(GL_R8_SNORM, BaseFormat::red, kSnorm, 8),
    plain_format(GL_R16_SNORM, BaseFormat::red, kSnorm, 16),
    plain_format(GL_R16F, BaseFormat::red, kFloat, 16),
    plain_format(GL_R32F, BaseFormat::red, kFloat, 32),
    plain_format(GL_R8UI, BaseFormat::red, kUint, 8),
    plain_format(GL_R8I, BaseFormat::red, kSint, 8),
    plain_format(GL_R16UI, BaseFormat::red, kUint, 16),
    plain_format(GL_R16I, BaseFormat::red, kSint, 16),
    plain_format(GL_R32UI, BaseFormat::red, kUint, 32),
    plain_format(GL_R32I, BaseFormat::red, kSint, 32),

    plain_format(GL_ALPHA, BaseFormat::alpha, kUnorm, 8),
    plain_format(GL_ALPHA4, BaseFormat::alpha, kUnorm, 8),
    plain_format(GL_ALPHA8, BaseFormat::alpha, kUnorm, 8),
    plain_format(GL_ALPHA12, BaseFormat::alpha, kUnorm, 16),
    plain_format(GL_ALPHA16, BaseFormat::alpha, kUnorm, 16),
    plain_format(GL_ALPHA_SNORM, BaseFormat::alpha, kSnorm, 8),
    plain_format(GL_ALPHA8_SNORM, BaseFormat::alpha, kSnorm, 8),
    plain_format(GL_ALPHA16_SNORM, BaseFormat::alpha, kSnorm, 16),
    plain_format(GL_ALPHA16F_ARB, BaseFormat::alpha, kFloat, 16),
    plain_format(GL_ALPHA32F_ARB, BaseFormat::alpha, kFloat, 32),
    plain_format(GL_ALPHA8UI_EXT, BaseFormat::alpha, kUint, 8),
    plain_format(GL_ALPHA8I_EXT, BaseFormat::alpha, kSint, 8),
    plain_format(GL_ALPHA16UI_EXT, BaseFormat::alpha, kUint, 16),
    plain_format(GL_ALPHA16I_EXT, BaseFormat::alpha, kSint, 16),
    plain_format(GL_ALPHA32UI_EXT, BaseFormat::alpha, kUint, 32),
    plain_format(GL_ALPHA32I_EXT, BaseFormat::alpha, kSint, 32),

    plain_format(GL_LUMINANCE, BaseFormat::luminance, kUnorm, 8),
    plain_format(GL_LUMINANCE4, BaseFormat::luminance, kUnorm, 8),
    plain_format(GL_LUMINANCE8, BaseFormat::luminance, kUnorm, 8),
    plain_format(GL_LUMINANCE12, BaseFormat::luminance, kUnorm, 16),
    plain_format(GL_LUMINANCE16, BaseFormat::luminance, kUnorm, 16),
    plain_format(GL_SLUMINANCE, BaseFormat::luminance, kSrgb, 8),
    plain_format(GL_SLUMINANCE8, BaseFormat::luminance, kSrgb, 8),
    plain_format(GL_LUMINANCE_SNORM, BaseFormat::luminance, kSnorm, 8),
    plain_format(GL_LUMINANCE8_SNORM, BaseFormat::luminance, kSnorm, 8),
    plain_format(GL_LUMINANCE16_SNORM, BaseFormat::luminance, kSnorm, 16),
    plain_format(GL_LUMINANCE16F_ARB, BaseFormat::luminance, kFloat, 16),
    plain_format(GL_LUMINANCE32F_ARB, BaseFormat::luminance, kFloat, 32),
    plain_format(GL_LUMINANCE8UI_EXT, BaseFormat::luminance, kUint, 8),
    plain_format(GL_LUMINANCE8I_EXT, BaseFormat::luminance, kSint, 8),
    plain_format(GL_LUMINANCE16UI_EXT, BaseFormat::luminance, kUint, 16),
    plain_format(GL_LUMINANCE16I_EXT, BaseFormat::luminance, kSint, 16),
    plain_format(GL_LUMINANCE32UI_EXT, BaseFormat::luminance, kUint, 32),
    plain_format(GL_LUMINANCE32I_EXT, BaseFormat::luminance, kSint, 32),

    plain_format(GL_INTENSITY, BaseFormat::intensity, kUnorm, 8),
    plain_format(GL_INTENSITY4, BaseFormat::intensity, kUnorm, 8),
    plain_format(GL_INTENSITY8, BaseFormat::intensity, kUnorm, 8),
    plain_format(GL_INTENSITY12, BaseFormat::intensity, kUnorm, 16),
    plain_format(GL_INTENSITY16, BaseFormat::intensity, kUnorm, 16),
    plain_format(GL_INTENSITY_SNORM, BaseFormat::intensity, kSnorm, 8),
    plain_format(GL_INTENSITY8_SNORM, BaseFormat::intensity, kSnorm, 8),
    plain_format(GL_INTENSITY16_SNORM, BaseFormat::intensity, kSnorm, 16),
    plain_format(GL_INTENSITY16F_ARB, BaseFormat::intensity, kFloat, 16),
    plain_format(GL_INTENSITY32F_ARB, BaseFormat::intensity, kFloat, 32),
    plain_format(GL_INTENSITY8UI_EXT, BaseFormat::intensity, kUint, 8),
    plain_format(GL_INTENSITY8I_EXT, BaseFormat::intensity, kSint, 8),
    plain_format(GL_INTENSITY16UI_EXT, BaseFormat::intensity, kUint, 16),
    plain_format(GL_INTENSITY16I_EXT, BaseFormat::intensity, kSint, 16),
    plain_format(GL_INTENSITY32UI_EXT, BaseFormat::intensity, kUint, 32),
    plain_format(GL_INTENSITY32I_EXT, BaseFormat::intensity, kSint, 32),

    plain_format(GL_LUMINANCE_ALPHA, BaseFormat::luminance_alpha, kUnorm, 8),
    plain_format(GL_LUMINANCE4_ALPHA4, BaseFormat::luminance_alpha, kUnorm, 8),
    plain_format(GL_LUMINANCE6_ALPHA2, BaseFormat::luminance_alpha, kUnorm, 8),
    plain_format(GL_LUMINANCE8_ALPHA8, BaseFormat::luminance_alpha, kUnorm, 8),
    plain_format(GL_LUMINANCE12_ALPHA4, BaseFormat::luminance_alpha, kUnorm, 16),
    plain_format(GL_LUMINANCE12_ALPHA12, BaseFormat::luminance_alpha, kUnorm, 16),
    plain_format(GL_LUMINANCE16_ALPHA16, BaseFormat::luminance_alpha, kUnorm, 16),
    plain_format(GL_SLUMINANCE_ALPHA, BaseFormat::luminance_alpha, kSrgb, 8),
    plain_format(GL_SLUMINANCE8_ALPHA8, BaseFormat::luminance_alpha, kSrgb, 8),
    plain_format(GL_LUMINANCE_ALPHA_SNORM, BaseFormat::luminance_alpha, kSnorm, 8),
    plain_format(GL_LUMINANCE8_ALPHA8_SNORM, BaseFormat::luminance_alpha, kSnorm, 8),
    plain_format(GL_LUMINANCE16_ALPHA16_SNORM, BaseFormat::luminance_alpha, kSnorm, 16),
    plain_format(GL_LUMINANCE_ALPHA16F_ARB, BaseFormat::luminance_alpha, kFloat, 16),
    plain_format(GL_LUMINANCE_ALPHA32F_ARB, BaseFormat::luminance_alpha, kFloat, 32),
    plain_format(GL_LUMINANCE_ALPHA8UI_EXT, BaseFormat::luminance_alpha, kUint, 8),
    plain_format(GL_LUMINANCE_ALPHA8I_EXT, BaseFormat::luminance_alpha, kSint, 8),
    plain_format(GL_LUMINANCE_ALPHA16UI_EXT, BaseFormat::luminance_alpha, kUint, 16),
    plain_format(GL_LUMINANCE_ALPHA16I_EXT, BaseFormat::luminance_alpha, kSint, 16),
    plain_format(GL_LUMINANCE_ALPHA32UI_EXT, BaseFormat::luminance_alpha, kUint, 32),
    plain_format(GL_LUMINANCE_ALPHA32I_EXT, BaseFormat::luminance_alpha, kSint, 32),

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

    plain_format(GL_COMPRESSED_RGB_S3TC_DXT1_EXT, BaseFormat::rgb, kUnorm, 8, BlockFormat::dxt1_rgb),
    plain_format(GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, BaseFormat::rgba, kUnorm, 8, BlockFormat::dxt1_rgba),
    plain_format(GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, BaseFormat::rgba, kUnorm, 8, BlockFormat::dxt3),
    plain_format(GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, BaseFormat::rgba, kUnorm, 8, BlockFormat::dxt5),
    plain_format(GL_COMPRESSED_SRGB_S3TC_DXT1_EXT, BaseFormat::rgb, kSrgb, 8, BlockFormat::dxt1_rgb),
    plain_format(GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT, BaseFormat::rgba, kSrgb, 8, BlockFormat::dxt1_rgba),
    plain_format(GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, BaseFormat::rgba, kSrgb, 8, BlockFormat::dxt3),
    plain_format(GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, BaseFormat::rgba, kSrgb, 8, BlockFormat::dxt5),
    plain_format(GL_COMPRESSED_RED_RGTC1, BaseFormat::red, kUnorm, 8, BlockFormat::rgtc_red),
    plain_format(GL_COMPRESSED_RG_RGTC2, BaseFormat::rg, kUnorm, 8, BlockFormat::rgtc_rg),
    plain_format(GL_COMPRESSED_SIGNED_RED_RGTC1, BaseFormat::red, kSnorm, 8, BlockFormat::rgtc_signed_red),
    plain_format(GL_COMPRESSED_SIGNED_RG_RGTC2, BaseFormat::rg, kSnorm, 8, BlockFormat::rgtc_signed_rg),
    plain_format(kEtc1Format, BaseFormat::rgb, kUnorm, 8, BlockFormat::etc_rgb),
    plain_format(GL_COMPRESSED_RGB8_ETC2, BaseFormat::rgb, kUnorm, 8, BlockFormat::etc_rgb),
    plain_format(GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, BaseFormat::rgba, kUnorm, 8,
                 BlockFormat::etc_punchthrough),
    plain_format(GL_COMPRESSED_RGBA8_ETC2_EAC, BaseFormat::rgba, kUnorm, 8, BlockFormat::etc_rgba),
    plain_format(GL_COMPRESSED_SRGB8_ETC2, BaseFormat::rgb, kSrgb, 8, BlockFormat::etc_rgb),
    plain_format(GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2, BaseFormat::rgba, kSrgb, 8,
                 BlockFormat::etc_punchthrough),
    plain_format(GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC, BaseFormat::rgba, kSrgb, 8, BlockFormat::etc_rgba),
    plain_format(GL_COMPRESSED_R11_EAC, BaseFormat::red, kUnorm, 16, BlockFormat::eac_red),
    plain_format(GL_COMPRESSED_RG11_EAC, BaseFormat::rg, kUnorm, 16, BlockFormat::eac_rg),
    plain_format(GL_COMPRESSED_SIGNED_R11_EAC, BaseFormat::red, kSnorm, 16, BlockFormat::eac_signed_red),
    plain_format(GL_COMPRESSED_SIGNED_RG11_EAC, BaseFormat::rg, kSnorm, 16, BlockFormat::eac_signed_rg),

    // Unlike the other generic compressed formats, these are not stored as their base formats are.
    plain_format(GL_COMPRESSED_SRGB, BaseFormat::rgb, kSrgb, 8),
    plain_format(GL_COMPRESSED_SRGB_ALPHA, BaseFormat::rgba, kSrgb, 8),
    plain_format(GL_COMPRESSED_SLUMINANCE, BaseFormat::luminance, kSrgb, 8),
    plain_format(GL_COMPRESSED_SLUMINANCE_ALPHA, BaseFormat::luminance_alpha, kSrgb, 8),

    // OpenGL 1.0 named a texture's format by its number of components.
    plain_format(1, BaseFormat::luminance, kUnorm, 8),
    plain_format(2, BaseFormat::luminance_alpha, kUnorm, 8),
    plain_format(3, BaseFormat::rgb, kUnorm, 8),
    plain_format(4, BaseFormat::rgba, kUnorm, 8),
};

const InternalFormat* find_internal_format(GLenum name) {
    const auto* found = std::find_if(std::begin(kInternalFormats), std::end(kInternalFormats),
                                     [&](const InternalFormat& format) { return format.name == name; });
    return found == std::end(kInternalFormats) ? nullptr : found;
}

// GL 2.1 §6.1.3: a compressed image reports the bits of a plain format of about its quality.
Format format_of_equal_quality(const InternalFormat& compressed) {
    if (!compressed.blocks || !is_s3tc(*compressed.blocks)) return compressed.storage;
    constexpr std::array<uint8_t, 4> kAlphaBits{0, 1, 4, 8};
    Format format = formats::kRgb565;
    format.channels[3].bits = kAlphaBits[int(*compressed.blocks)];
    return format;
}

bool api_has_format(const Profile& profile, const InternalFormat& format) {
    if (profile.is_es())
        return format.blocks ? profile.defines(format.name) : is_es_internal_format(profile, format.name);
    if (format.name == GL_BGRA_EXT || format.name == GL_BGRA8_EXT || format.name == kEtc1Format) return false;
    return profile.is_compatibility() || (!format.is_legacy() && format.name > 4);
}

}  // namespace

// GL 2.1 §3.8.1 lets a generic compressed format become its base format. Compressing would only lose quality here.
GLenum without_generic_compression(GLenum name) {
    switch (name) {
        case GL_COMPRESSED_ALPHA: return GL_ALPHA;
        case GL_COMPRESSED_LUMINANCE:
        case GL_COMPRESSED_SLUMINANCE: return GL_LUMINANCE;
        case GL_COMPRESSED_LUMINANCE_ALPHA:
        case GL_COMPRESSED_SLUMINANCE_ALPHA: return GL_LUMINANCE_ALPHA;
        case GL_COMPRESSED_INTENSITY: return GL_INTENSITY;
        case GL_COMPRESSED_RED: return GL_RED;
        case GL_COMPRESSED_RG: return GL_RG;
        case GL_COMPRESSED_RGB:
        case GL_COMPRESSED_SRGB: return GL_RGB;
        case GL_COMPRESSED_RGBA:
        case GL_COMPRESSED_SRGB_ALPHA: return GL_RGBA;
        default: return name;
    }
}

const InternalFormat* find_texture_format(GLenum name) {
    const InternalFormat* format = find_internal_format(name);
    if (!format) format = find_internal_format(without_generic_compression(name));
    return format && format->base != BaseFormat::stencil ? format : nullptr;
}

const InternalFormat* find_renderbuffer_format(GLenum name) {
    const InternalFormat* format =
        name > 4 && name == without_generic_compression(name) ? find_internal_format(name) : nullptr;
    return format && !format->blocks ? format : nullptr;
}

const InternalFormat* find_texture_format(const Profile& profile, GLenum name) {
    const InternalFormat* format = find_texture_format(name);
    return format && api_has_format(profile, *format) && (profile.is_desktop() || format->name == name) ? format
                                                                                                        : nullptr;
}

const InternalFormat* find_renderbuffer_format(const Profile& profile, GLenum name) {
    const InternalFormat* format = find_renderbuffer_format(name);
    // EXT_texture_shared_exponent allows such a renderbuffer, though no framebuffer is complete with it.
    if (name == GL_RGB9_E5 && profile.is_desktop()) return format;
    if (!format || !format->is_renderable(profile) || (profile.is_es() && !is_sized_format(name))) return nullptr;
    return name == GL_STENCIL_INDEX8 || api_has_format(profile, *format) ? format : nullptr;
}

// OpenGL ES 3.0 table 3.13, with EXT_color_buffer_float.
bool InternalFormat::is_renderable(const Profile& profile) const {
    if (!has_color()) return true;
    if (!color_renderable() || (is_legacy() && !profile.is_compatibility())) return false;
    if (profile.is_desktop()) return true;
    return storage.type != kSnorm && (base != BaseFormat::rgb || storage.type == kUnorm || name == GL_R11F_G11F_B10F);
}

bool is_sized_format(GLenum name) {
    constexpr std::array<GLenum, 24> kUnsized{GL_ALPHA,
                                              GL_LUMINANCE,
                                              GL_LUMINANCE_ALPHA,
                                              GL_INTENSITY,
                                              GL_RED,
                                              GL_RG,
                                              GL_RGB,
                                              GL_RGBA,
                                              GL_BGRA_EXT,
                                              GL_SRGB,
                                              GL_SRGB_ALPHA,
                                              GL_SLUMINANCE,
                                              GL_SLUMINANCE_ALPHA,
                                              GL_ALPHA_SNORM,
                                              GL_LUMINANCE_SNORM,
                                              GL_LUMINANCE_ALPHA_SNORM,
                                              GL_INTENSITY_SNORM,
                                              GL_RED_SNORM,
                                              GL_RG_SNORM,
                                              GL_RGB_SNORM,
                                              GL_RGBA_SNORM,
                                              GL_DEPTH_COMPONENT,
                                              GL_DEPTH_STENCIL,
                                              GL_STENCIL_INDEX};
    return name > 4 && name == without_generic_compression(name) &&
           std::find(kUnsized.begin(), kUnsized.end(), name) == kUnsized.end();
}

// ARB_texture_buffer_object table X.1
std::optional<Format> buffer_texel_format(const InternalFormat& format) {
    constexpr std::array<GLenum, 14> kExactlyNormalized{GL_R8,
                                                        GL_R16,
                                                        GL_RG8,
                                                        GL_RG16,
                                                        GL_RGBA8,
                                                        GL_RGBA16,
                                                        GL_ALPHA8,
                                                        GL_ALPHA16,
                                                        GL_LUMINANCE8,
                                                        GL_LUMINANCE16,
                                                        GL_INTENSITY8,
                                                        GL_INTENSITY16,
                                                        GL_LUMINANCE8_ALPHA8,
                                                        GL_LUMINANCE16_ALPHA16};
    const Format& stored = format.storage;
    const int bits = std::max(stored.channels[0].bits, stored.channels[3].bits);
    const bool listed =
        std::find(kExactlyNormalized.begin(), kExactlyNormalized.end(), format.name) != kExactlyNormalized.end();
    const bool plain = format.has_color() && format.base != BaseFormat::rgb && bits % 8 == 0;
    if (!listed && !(plain && (stored.is_integer() || stored.type == kFloat))) return std::nullopt;
    return tight_texel(format.base, stored.type, bits);
}

GLenum component_type(const Format& format) {
    switch (format.type) {
        case kSnorm: return GL_SIGNED_NORMALIZED;
        case kUint: return GL_UNSIGNED_INT;
        case kSint: return GL_INT;
        case kFloat:
        case ChannelType::shared_exponent: return GL_FLOAT;
        default: return GL_UNSIGNED_NORMALIZED;
    }
}

int component_bits(const InternalFormat* format, Component component) {
    if (!format) return 0;
    const BaseFormat base = format->base;
    const auto channels = format_of_equal_quality(*format).channels;
    const int first = channels[0].bits;
    switch (component) {
        case Component::alpha: return base == BaseFormat::intensity ? 0 : channels[3].bits;
        case Component::luminance:
            return base == BaseFormat::luminance || base == BaseFormat::luminance_alpha ? first : 0;
        case Component::intensity: return base == BaseFormat::intensity ? first : 0;
        case Component::depth: return format->has_depth() ? first : 0;
        case Component::stencil: return format->has_stencil() ? formats::kStencil8.channels[0].bits : 0;
        default: return format->has_color() && !format->is_legacy() ? channels[int(component)].bits : 0;
    }
}

bool holds_unorm_bytes(const Format& format) {
    return format.type == kUnorm && std::all_of(format.channels.begin(), format.channels.end(), [](Channel channel) {
               return channel.bits == 0 || (channel.bits == 8 && channel.offset % 8 == 0);
           });
}

Format without_aliases(Format format) {
    for (int i = 1; i < 4; ++i)
        if (format.channels[i] == format.channels[0]) format.channels[i] = {};
    return format;
}

}  // namespace rastrum::gl

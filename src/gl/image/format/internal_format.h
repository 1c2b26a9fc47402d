// The formats that textures and renderbuffers are asked for in, and how each is stored.
#pragma once

#include <optional>

#include "base/format.h"
#include "gl/api.h"
#include "gl/image/format/blocks.h"
#include "gl/image/image_state.h"
#include "gl/profile.h"

namespace rastrum::gl {

inline constexpr GLenum kEtc1Format = 0x8D64;  // GL_ETC1_RGB8_OES, which the desktop headers lack.

struct InternalFormat {
    GLenum name;
    BaseFormat base;
    Format storage;  // Of the colour or depth. Stencil is always formats::kStencil8, in an image of its own.
    std::optional<BlockFormat> blocks;  // A compressed image keeps its blocks, and is sampled from a decoded copy.

    bool has_depth() const { return base == BaseFormat::depth || base == BaseFormat::depth_stencil; }
    bool has_stencil() const { return base == BaseFormat::stencil || base == BaseFormat::depth_stencil; }
    bool has_color() const { return !has_depth() && !has_stencil(); }
    bool is_integer() const { return storage.is_integer(); }
    bool is_legacy() const { return base <= BaseFormat::intensity; }  // Alpha, luminance or intensity.
    bool color_renderable() const { return has_color() && !blocks && storage.type != ChannelType::shared_exponent; }
    // Whether a framebuffer of that API can have it attached, as colour, depth or stencil.
    bool is_renderable(const Profile& profile) const;

    // Whether images of the two can be levels of one texture.
    bool matches(const InternalFormat& other) const {
        return base == other.base && storage == other.storage && blocks == other.blocks;
    }
};

// Each gives null for a name that it does not take.
const InternalFormat* find_texture_format(GLenum name);
const InternalFormat* find_renderbuffer_format(GLenum name);
// The same, for just the names that an API has.
const InternalFormat* find_texture_format(const Profile& profile, GLenum name);
const InternalFormat* find_renderbuffer_format(const Profile& profile, GLenum name);

// The base format, if the name is that of a generic compressed one.
GLenum without_generic_compression(GLenum name);

// Whether the name says how many bits it wants, as glTexStorage requires.
bool is_sized_format(GLenum name);

// How a buffer texture's texels lie in its buffer. Nothing if a buffer texture cannot have the format.
std::optional<Format> buffer_texel_format(const InternalFormat& format);

enum class Component : uint8_t { red, green, blue, alpha, luminance, intensity, depth, stencil };
int component_bits(const InternalFormat* format, Component component);  // 0 with no format.
// GL_UNSIGNED_NORMALIZED, GL_SIGNED_NORMALIZED, GL_FLOAT, GL_INT or GL_UNSIGNED_INT.
GLenum component_type(const Format& format);

// Whether each channel is a whole byte from 0 to 1.
bool holds_unorm_bytes(const Format& format);

// The same bits, with luminance and intensity in red alone, as images are read back (GL 2.1 table 6.1).
Format without_aliases(Format format);

}  // namespace rastrum::gl

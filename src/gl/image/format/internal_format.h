// The formats that textures and renderbuffers are asked for in, and how each is stored.
#pragma once

#include <optional>

#include "base/format.h"
#include "gl/api.h"
#include "gl/image/format/s3tc.h"
#include "gl/image/image_state.h"

namespace rastrum::gl {

struct InternalFormat {
    GLenum name;
    BaseFormat base;
    Format storage;  // Of the colour or depth. Stencil is always formats::kStencil8, in an image of its own.
    std::optional<S3tc> blocks;  // A compressed image keeps its blocks, and is sampled from a decoded copy.

    bool has_depth() const { return base == BaseFormat::depth || base == BaseFormat::depth_stencil; }
    bool has_stencil() const { return base == BaseFormat::stencil || base == BaseFormat::depth_stencil; }
    bool has_color() const { return !has_depth() && !has_stencil(); }
    bool color_renderable() const { return has_color() && !blocks; }

    // Whether images of the two can be levels of one texture.
    bool matches(const InternalFormat& other) const {
        return base == other.base && storage == other.storage && blocks == other.blocks;
    }
};

// Each gives null for a name that it does not take.
const InternalFormat* find_texture_format(GLenum name);
const InternalFormat* find_renderbuffer_format(GLenum name);

enum class Component : uint8_t { red, green, blue, alpha, luminance, intensity, depth, stencil };
int component_bits(const InternalFormat* format, Component component);  // 0 with no format.

// The same bits, with luminance and intensity in red alone, as images are read back (GL 2.1 table 6.1).
Format without_aliases(Format format);

}  // namespace rastrum::gl

// What each texture target is like, and which enums name it.
#pragma once

#include <optional>

#include "gl/api.h"
#include "gl/error.h"
#include "gl/image/extent.h"
#include "gl/image/image_state.h"
#include "stages/sampler.h"

namespace rastrum::gl {

struct TargetTraits {
    GLenum name, proxy, binding;
    stages::TextureShape shape;
    int dimensions, faces, max_size, levels;

    // The width of a border along each axis.
    Extent border_extent(int border) const {
        return {border, dimensions > 1 ? border : 0, dimensions > 2 ? border : 0};
    }
};

const TargetTraits& traits(TextureTarget target);

inline constexpr Error kBadTextureTarget{GL_INVALID_ENUM, "target is not a texture target of this command"};

// As glBindTexture takes them.
std::optional<TextureTarget> find_texture_target(GLenum name);

// As glTexImage takes them: a face for a cube map, or a proxy.
struct ImageTarget {
    TextureTarget target;
    int face = 0;
    bool proxy = false;
};
std::optional<ImageTarget> find_image_target(GLenum name);

Error check_level(TextureTarget target, GLint level);

}  // namespace rastrum::gl

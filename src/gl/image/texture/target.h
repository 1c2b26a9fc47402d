// What each texture target is like, and which enums name it.
#pragma once

#include <optional>

#include "gl/api.h"
#include "gl/error.h"
#include "gl/image/extent.h"
#include "gl/image/image_state.h"
#include "gl/profile.h"
#include "stages/sampler.h"

namespace rastrum::gl {

inline constexpr int kMaxArrayLayers = 2048;
inline constexpr int kMaxBufferTexels = 1 << 27;

struct TargetTraits {
    GLenum name, proxy, binding;
    stages::TextureShape shape;
    int dimensions;  // As the names of commands count them, with an array's layers.
    int faces, max_size, levels;

    // The axes that are filtered, and that shrink from level to level.
    int axes() const { return stages::dimensions(shape); }
    bool is_array() const { return stages::is_array(shape); }
    bool is_multisample() const { return shape >= stages::TextureShape::multisample; }
    // Whether its texels come from glTexImage, and are filtered. Buffer and multisample textures are only fetched from.
    bool is_sampled() const { return shape < stages::TextureShape::buffer; }

    // Commands take a 1D array's layers for rows, but each is kept as a layer, so that it can be rendered to. These
    // turn either view into the other.
    bool rows_are_layers() const { return shape == stages::TextureShape::line_array; }
    Extent exchanged(const Extent& size) const {
        return rows_are_layers() ? Extent{size.width, size.depth, size.height} : size;
    }
    Box exchanged(const Box& box) const {
        return rows_are_layers() ? Box{box.x, box.z, box.y, exchanged(box.size)} : box;
    }

    // The width of a border along each axis.
    Extent border_extent(int border) const { return {border, axes() > 1 ? border : 0, axes() > 2 ? border : 0}; }
};

const TargetTraits& traits(TextureTarget target);

inline constexpr Error kBadTextureTarget{GL_INVALID_ENUM, "target is not a texture target of this command"};

// As glBindTexture takes them.
std::optional<TextureTarget> find_texture_target(GLenum name);
std::optional<TextureTarget> find_texture_target(const Profile& profile, GLenum name);  // If the API has it.

// As glTexImage takes them: a face for a cube map, or a proxy.
struct ImageTarget {
    TextureTarget target;
    int face = 0;
    bool proxy = false;
};
std::optional<ImageTarget> find_image_target(GLenum name);
std::optional<ImageTarget> find_image_target(const Profile& profile, GLenum name);

Error check_level(TextureTarget target, GLint level);

}  // namespace rastrum::gl

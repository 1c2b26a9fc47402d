#include "gl/image/texture/target.h"

#include <array>

namespace rastrum::gl {
namespace {

using stages::TextureShape;

constexpr std::array<TargetTraits, kTextureTargetCount> kTargetTraits{{
    {GL_TEXTURE_1D, GL_PROXY_TEXTURE_1D, GL_TEXTURE_BINDING_1D, TextureShape::line, 1, 1, 16384, 15},
    {GL_TEXTURE_2D, GL_PROXY_TEXTURE_2D, GL_TEXTURE_BINDING_2D, TextureShape::plane, 2, 1, 16384, 15},
    {GL_TEXTURE_RECTANGLE, GL_PROXY_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE, TextureShape::rectangle, 2, 1,
     16384, 1},
    {GL_TEXTURE_3D, GL_PROXY_TEXTURE_3D, GL_TEXTURE_BINDING_3D, TextureShape::volume, 3, 1, 2048, 12},
    {GL_TEXTURE_CUBE_MAP, GL_PROXY_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP, TextureShape::cube, 2, 6, 8192, 14},
    {GL_TEXTURE_1D_ARRAY, GL_PROXY_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY, TextureShape::line_array, 2, 1, 16384,
     15},
    {GL_TEXTURE_2D_ARRAY, GL_PROXY_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY, TextureShape::plane_array, 3, 1,
     16384, 15},
    {GL_TEXTURE_BUFFER, GL_NONE, GL_TEXTURE_BINDING_BUFFER, TextureShape::buffer, 1, 1, kMaxBufferTexels, 1},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_PROXY_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE,
     TextureShape::multisample, 2, 1, 16384, 1},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_PROXY_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY,
     TextureShape::multisample_array, 3, 1, 16384, 1},
}};

bool api_has_target(const Profile& profile, TextureTarget target) {
    if (profile.is_desktop() || target == TextureTarget::texture_2d || target == TextureTarget::cube_map) return true;
    return profile.is_es3() && (target == TextureTarget::texture_3d || target == TextureTarget::array_2d);
}

}  // namespace

const TargetTraits& traits(TextureTarget target) { return kTargetTraits[int(target)]; }

std::optional<TextureTarget> find_texture_target(GLenum name) {
    for (int target = 0; target < kTextureTargetCount; ++target)
        if (kTargetTraits[target].name == name) return TextureTarget(target);
    return std::nullopt;
}

std::optional<ImageTarget> find_image_target(GLenum name) {
    if (name >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && name <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z)
        return ImageTarget{TextureTarget::cube_map, int(name - GL_TEXTURE_CUBE_MAP_POSITIVE_X)};
    for (int target = 0; target < kTextureTargetCount; ++target) {
        const TargetTraits& each = kTargetTraits[target];
        if ((name == each.proxy && name != GL_NONE) || (name == each.name && each.faces == 1))
            return ImageTarget{TextureTarget(target), 0, name == each.proxy};
    }
    return std::nullopt;
}

std::optional<TextureTarget> find_texture_target(const Profile& profile, GLenum name) {
    const std::optional<TextureTarget> target = find_texture_target(name);
    return target && api_has_target(profile, *target) ? target : std::nullopt;
}

std::optional<ImageTarget> find_image_target(const Profile& profile, GLenum name) {
    const std::optional<ImageTarget> found = find_image_target(name);
    return found && api_has_target(profile, found->target) && !(found->proxy && profile.is_es()) ? found : std::nullopt;
}

Error check_level(TextureTarget target, GLint level) {
    return require(level >= 0 && level < traits(target).levels, GL_INVALID_VALUE, "the target has no such level");
}

}  // namespace rastrum::gl

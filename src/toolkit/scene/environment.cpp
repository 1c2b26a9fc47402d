#include "rastrum/environment.h"

#include "toolkit/scene/space.h"

namespace rastrum {
namespace {

Float3 clamped_texel(const TexturePtr& texture, Float2 uv) {
    return sample(*texture, {Wrap::clamp, Wrap::clamp}, uv, TexelUse::color);
}

// OpenGL 4.6 core, table 8.19.
Float3 look_up_cube(const std::vector<TexturePtr>& faces, Float3 d) {
    const Float3 size = glm::abs(d);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const float sign = d[axis] < 0 ? -1 : 1;
    const Float2 place = axis == 0   ? Float2(-sign * d.z, -d.y)
                         : axis == 1 ? Float2(d.x, sign * d.z)
                                     : Float2(sign * d.x, -d.y);
    return clamped_texel(faces[2 * axis + (sign < 0)], place / (2 * size[axis]) + 0.5f);
}

// A mirror ball shows each direction where its normal is halfway between that and the viewer.
Float3 look_up_ball(const TexturePtr& picture, Float3 d) {
    const Float3 normal = detail::unit_or(d + Float3(0, 0, 1), Float3(1, 0, 0));
    return clamped_texel(picture, Float2(normal.x, -normal.y) * 0.5f + 0.5f);
}

// Heidrich and Seidel, "View-independent environment maps", 1998.
Float3 look_up_paraboloids(const std::vector<TexturePtr>& pictures, Float3 d) {
    const bool back = d.z < 0;
    return clamped_texel(pictures[back], Float2(back ? -d.x : d.x, -d.y) / (2 + 2 * std::abs(d.z)) + 0.5f);
}

}  // namespace

Float3 look_up(const Environment& environment, Float3 direction) {
    const std::vector<TexturePtr>& textures = environment.textures;
    if (textures.empty()) return Float3(1);
    switch (environment.mapping) {
        case EnvironmentMapping::cube: return look_up_cube(textures, direction);
        case EnvironmentMapping::sphere: return look_up_ball(textures[0], direction);
        case EnvironmentMapping::dual_paraboloid: return look_up_paraboloids(textures, direction);
        case EnvironmentMapping::equirectangular: break;
    }
    return sample(*textures[0], {Wrap::repeat, Wrap::clamp}, equirectangular_uv(direction), TexelUse::color);
}

Float2 equirectangular_uv(Float3 direction) {
    const float level = std::sqrt(direction.x * direction.x + direction.z * direction.z);
    return {0.5f + detail::turns_of(-direction.z, direction.x), 2 * detail::turns_of(direction.y, level)};
}

Float3 equirectangular_direction(Float2 uv) {
    const Vec2 round = portable::direction(2 * kPi * (uv.x - 0.5)), down = portable::direction(kPi * uv.y);
    return {round.y * down.y, down.x, -round.x * down.y};
}

}  // namespace rastrum

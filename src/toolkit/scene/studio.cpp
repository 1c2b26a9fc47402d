// A photographer's three lamps: a warm key from the upper left, a cool fill from the right and a rim from behind. Each
// is partly a directional light, which models the form, and partly a soft box in the environment, for metals to show.
#include "toolkit/scene/studio.h"

#include "toolkit/scene/panorama.h"
#include "toolkit/scene/space.h"

namespace rastrum {
namespace {

struct SoftBox {
    Vec3 towards;
    Float2 half_size;  // as tangents
    Float3 radiance;
};

const Vec3 kTowardsKey{-0.56, 0.72, 0.58}, kTowardsFill{0.85, 0.18, 0.5}, kTowardsRim{0.55, 0.5, -0.75};

Float3 room_light(float height) {
    const Float3 floor(0.105f, 0.1f, 0.095f), wall(0.24f, 0.245f, 0.255f), ceiling(0.36f, 0.375f, 0.4f);
    return glm::mix(glm::mix(floor, wall, glm::smoothstep(-0.55f, 0.05f, height)), ceiling,
                    glm::smoothstep(0.0f, 0.9f, height));
}

// `local` is a direction in the box's own basis.
Float3 soft_box_light(const SoftBox& box, Float3 local) {
    if (local.z < 0.3f) return Float3(0);
    const Float2 inside = 1.0f - glm::smoothstep(0.72f, 1.15f, glm::abs(Float2(local)) / (local.z * box.half_size));
    return box.radiance * (inside.x * inside.y);
}

TexturePtr paint_studio() {
    const std::array<SoftBox, 4> boxes{{{kTowardsKey, {0.42f, 0.32f}, {2.1f, 2.03f, 1.92f}},
                                        {kTowardsFill, {0.2f, 0.55f}, {0.85f, 0.92f, 1.05f}},
                                        {kTowardsRim, {0.55f, 0.16f}, {1.9f, 1.95f, 2.05f}},
                                        {{-0.15, -0.05, 1}, {0.9f, 0.6f}, Float3(0.2f)}}};
    std::array<glm::mat3, 4> bases{};
    for (size_t i = 0; i < boxes.size(); ++i) bases[i] = detail::basis_facing(boxes[i].towards, {0, 1, 0});
    const auto light = [&](Float3 direction) {
        Float3 sum = room_light(direction.y);
        for (size_t i = 0; i < boxes.size(); ++i) sum += soft_box_light(boxes[i], direction * bases[i]);
        return sum;
    };
    return std::make_shared<const Texture>(Texture{detail::paint_panorama(256, light), "studio"});
}

}  // namespace

Environment studio_environment() {
    static const TexturePtr texture = paint_studio();
    return {.textures = {texture}};
}

Mat3 detail::frame_from_studio(const FrameCamera& camera) {
    return Mat3(camera.frame_from_view) * rotation_about({1, 0, 0}, kStudioElevation);
}

std::vector<FrameLight> detail::studio_lights(const Mat3& frame_from_studio) {
    const auto lamp = [&](Vec3 towards, Float3 color, double intensity, bool casts_shadows) {
        FrameLight light;
        light.kind = LightKind::directional;
        light.direction = -glm::normalize(frame_from_studio * towards);
        light.color = color;
        light.intensity = intensity;
        light.casts_shadows = casts_shadows;
        return light;
    };
    return {lamp(kTowardsKey, {1, 0.97f, 0.92f}, 1.75, true), lamp(kTowardsRim, {0.92f, 0.96f, 1}, 0.7, false)};
}

Material detail::plain_material(bool has_vertex_colors) {
    return {.color = has_vertex_colors ? Float4(1) : Float4(0.66f, 0.66f, 0.65f, 1), .roughness = 0.48f};
}

}  // namespace rastrum

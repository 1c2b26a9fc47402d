#include "toolkit/raster/lighting.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "toolkit/raster/materials.h"
#include "toolkit/support/check.h"
#include "toolkit/support/portable_math.h"

namespace rastrum::raster {
namespace {

// These keep a shader's uniforms and varyings within what drivers offer.
constexpr size_t kMostLights = 128, kMostVertexLights = 8;
constexpr int kMostShadowMaps = 48;

// A texel is about a pixel if the casters fill the picture. Maps in perspective spread theirs unevenly and get more.
int shadow_map_side(const Frame& frame, int count) {
    constexpr int kMostTexels = 48 << 20;
    const bool has_local = std::ranges::any_of(frame.lights, [](const FrameLight& light) {
        return light.casts_shadows && light.kind != LightKind::directional;
    });
    const int pixels = std::max(frame.camera.pixels_wide, frame.camera.pixels_high);
    int side = std::clamp((has_local || count > 1 ? pixels * 3 / 2 : pixels) / 64 * 64, 512, 4096);
    while (side * side * count > kMostTexels) side -= 64;
    return side;
}

}  // namespace

LightSet::LightSet(const Frame& frame, const RenderSettings& settings, const std::vector<Item>& items,
                   const WarningSink& warn) {
    if (frame.lights.size() > kMostLights)
        detail::fail({"the scene has ", frame.lights.size(), " lights; the raster renderer takes up to ", kMostLights});
    const bool has_captures =
        std::ranges::any_of(items, [](const Item& item) { return item.capture != Capture::none; });
    const bool is_shaded = settings.style == DrawStyle::shaded || settings.style == DrawStyle::edges;
    for (const FrameLight& light : frame.lights) {
        Shadow shadow;
        if (settings.shadows && light.casts_shadows && is_shaded)
            shadow.casters = shadow_casters(items, light, frame.bounds);
        shadow.views = plan_shadow_views(light, shadow.casters, frame.camera, has_captures);
        if (map_count_ + int(shadow.views.size()) > kMostShadowMaps) {
            warn("some lights cast no shadow, as the raster renderer has only " + std::to_string(kMostShadowMaps) +
                 " shadow maps");
            shadow = {};
        }
        add_light(light, std::move(shadow));
    }
    map_side_ = shadow_map_side(frame, map_count_);
}

void LightSet::add_light(const FrameLight& light, Shadow shadow) {
    const bool is_parallel = light.kind == LightKind::directional;
    each_light_ += "LIGHT(" + std::to_string(colors_.size()) +
                   (is_parallel                     ? ",DIRECTIONAL,"
                    : light.kind == LightKind::spot ? ",SPOT,"
                                                    : ",POINT,") +
                   std::to_string(map_count_) + "," + std::to_string(shadow.views.size()) +
                   (light.radius > 0 ? ",true)" : ",false)");
    const double outer = portable::direction(light.outer_angle).x, inner = portable::direction(light.inner_angle).x;
    colors_.emplace_back(Vec3(light.color) * light.intensity, light.radius);
    positions_.emplace_back(light.position, light.range > 0 ? 1 / light.range : 0);
    directions_.emplace_back(light.direction, outer);
    attenuations_.emplace_back(light.attenuation, 1 / std::max(inner - outer, 1e-4));
    map_count_ += int(shadow.views.size());
    shadows_.push_back(std::move(shadow));
}

void LightSet::render_shadows(Resources& resources, FunctionRef<void(const Items&, const Viewpoint&)> draw_depth) {
    if (map_count_ == 0) return;
    maps_ = &resources.shadow_maps(map_side_, map_count_);
    int layer = 0;
    for (const Shadow& shadow : shadows_)
        for (const ShadowView& view : shadow.views) {
            const Framebuffer target({}, {*maps_, layer++});
            draw_depth(shadow.casters, {view.clip_from_frame, maps_->size()});
        }
}

void LightSet::define(const Item& item, Defines& defines) const {
    const Shading shading = shading_of(item);
    if (colors_.empty() || shading == Shading::unlit) return;
    defines.value("LIGHTS", colors_.size()).value("EACH_LIGHT", each_light_);
    if (shading == Shading::gouraud && !item.mesh().normals.empty() && colors_.size() <= kMostVertexLights)
        defines.value("VERTEX_LIGHTS", colors_.size());
    if (maps_) defines.value("SHADOW_MAPS", map_count_).value("SHADOW_INTERIOR", detail::to_text(kShadowInterior));
}

void LightSet::set(Program& program, Resources& resources) const {
    program.set("u_light_color", colors_);
    program.set("u_light_position", positions_);
    program.set("u_light_direction", directions_);
    program.set("u_light_attenuation", attenuations_);
    if (!maps_) return;
    const Mat4 map_from_clip = glm::scale(glm::translate(Mat4(1), Vec3(0.5)), Vec3(0.5));
    std::vector<Float4> scales;
    for (const Shadow& shadow : shadows_)
        for (const ShadowView& view : shadow.views) {
            program.set("u_map_from_frame[" + std::to_string(scales.size()) + "]",
                        map_from_clip * view.clip_from_frame);
            scales.emplace_back(view.width / map_side_, view.depth_terms, 0);
        }
    program.set("u_map_scales", scales);
    program.set("u_shadow_texel", 1.0 / map_side_);
    program.set("u_shadow_maps", *maps_);
    program.set("u_shadow_depths", *maps_, &resources.sampler({Wrap::clamp, Wrap::clamp, false, false}));
}

}  // namespace rastrum::raster

#include "raster/support.h"

namespace rastrum::raster_test {
namespace {

TEST(RasterShading, FollowsLambertsLaw) {
    for (const Shading shading : {Shading::phong, Shading::gouraud, Shading::flat})
        for (const double angle : {0.0, 0.6, 1.3}) {
            Scene scene = empty_scene();
            scene.settings.shading = shading;
            add_card(scene, Vec3(0), 3, matt(0.5f));
            add_light(scene, {.kind = LightKind::directional}, {std::sin(angle), 0, std::cos(angle)});
            EXPECT_TRUE(is_near(at(render(scene).color, 0, 0), {Float3(0.5 * std::cos(angle)), 1})) << angle;
        }
}

TEST(RasterShading, GouraudLightsOnlyTheVertices) {
    Scene scene = empty_scene();
    scene.settings.shading = Shading::gouraud;
    add_card(scene, Vec3(0), 2, matt());
    add_light(scene, {}, {0, 0, 1});
    EXPECT_TRUE(is_near(at(render(scene).color, 0, 0), {Float3(1 / (3 * std::sqrt(3.0f))), 1}));
}

// Compares the picture of the scene's one object with what rastrum/shading.h gives for its depths and normals.
void expect_reference_shading(Scene scene, float tolerance) {
    scene.settings.samples = 1;
    scene.settings.shadows = false;
    scene.settings.depth = scene.settings.normals = true;
    const Frame frame = Shot(scene).frame();
    const RenderResult result = render(scene);
    const SurfaceSample surface = sample(frame.materials[frame.instances[0].material], {});
    for (int y = 14; y < 50; y += 3)
        for (int x = 14; x < 50; x += 3) {
            const Ray ray = frame.camera.ray(Vec2(x, y) + 0.5);
            const double distance =
                (*result.depth)(x, y) * frame.scale / glm::dot(ray.direction, frame.camera.forward());
            const Float3 normal = (*result.normals)(x, y), to_eye = -ray.direction;
            Float3 wanted = ambient(surface, frame.environment, normal, to_eye);
            for (const FrameLight& light : frame.lights) {
                const Incidence in = incidence(light, ray.origin + ray.direction * distance);
                wanted += brdf(surface, normal, to_eye, in.direction) * in.irradiance * glm::dot(normal, in.direction);
            }
            if (frame.fog) wanted = glm::mix(frame.fog->color, wanted, fog_visibility(*frame.fog, float(distance)));
            ASSERT_TRUE(is_near(result.color(x, y), {wanted, 1}, tolerance * (1 + wanted.r))) << x << ", " << y;
        }
}

TEST(RasterShading, MatchesTheSharedFormulas) {
    const Material materials[] = {
        {.color = {0.8f, 0.3f, 0.1f, 1}, .roughness = 0.4f, .emission = {0, 0, 0.2f}},
        {.color = {0.9f, 0.7f, 0.3f, 1}, .metallic = 0.7f, .roughness = 0.3f, .ior = 1.8f},
        {.shading = Shading::phong, .color = {0.2f, 0.5f, 0.7f, 1}, .specular = Float3(0.6f), .shininess = 20}};
    for (int kind = 0; kind < 3; ++kind) {
        Scene scene = empty_scene(Projection::perspective);
        add_shape(scene, SphereShape{1.9}, materials[kind]);
        add_light(scene, {.kind = LightKind::directional, .color = {1, 0.5f, 0.2f}}, {-1, 1, 1});
        add_light(scene, {.intensity = 9, .attenuation = {1, 0.5, 0.25}, .range = 6}, {3, 0, 3});
        add_light(scene, {.kind = LightKind::spot, .intensity = 20, .inner_angle = 0.1, .outer_angle = 0.3},
                  {0, -2, 5});
        scene.environment = studio_environment();
        scene.environment->rotation = 1;
        scene.fog = Fog{.kind = FogKind(kind), .color = {0.1f, 0.2f, 0.3f}, .start = 5, .end = 15};
        expect_reference_shading(scene, 0.006f);
    }
}

TEST(RasterShading, WhiteSurfacesVanishInAWhiteFurnace) {
    for (const float metallic : {0.0f, 1.0f}) {
        Scene scene = empty_scene();
        add_shape(scene, SphereShape{1.5}, {.color = Float4(1), .metallic = metallic, .roughness = 0.6f});
        scene.environment = Environment{};
        const FloatImage picture = render(scene).color;
        for (const double x : {0.0, 0.7, 1.35}) EXPECT_TRUE(is_near(at(picture, x, 0), Float4(1)));
    }
}

TEST(RasterShading, ReflectsEveryEnvironmentMapping) {
    const std::pair<EnvironmentMapping, int> mappings[] = {{EnvironmentMapping::equirectangular, 1},
                                                           {EnvironmentMapping::cube, 6},
                                                           {EnvironmentMapping::sphere, 1},
                                                           {EnvironmentMapping::dual_paraboloid, 2}};
    for (const auto& [mapping, count] : mappings) {
        Scene scene = empty_scene(Projection::perspective);
        scene.environment = Environment{.mapping = mapping, .rotation = 0.4};
        for (int i = 0; i < count; ++i)
            scene.environment->textures.push_back(painted(
                32, 32, [&](Float2 uv) { return Float3(0.5f + std::sin(6.2832f * uv.x) / 4, uv.y / 2, i / 50.0f); }));
        add_shape(scene, SphereShape{2.4}, perfect_mirror(Reflection::environment));
        expect_reference_shading(scene,
                                 mapping == EnvironmentMapping::cube ? 0.12f : 0.03f);  // GL blends a cube's seams.
    }
}

TEST(RasterShading, ShowsTheEnvironmentAsABackdrop) {
    Scene scene = empty_scene(Projection::perspective);
    camera_of(scene).fov = 1.5;
    scene.environment = Environment{.textures = {painted(64, 32, [](Float2 uv) { return Float3(uv, 0); })}};
    scene.backdrop = Backdrop{.environment = true};
    const Frame frame = Shot(scene).frame();
    const FloatImage picture = render(scene).color;
    for (const glm::ivec2 pixel : {glm::ivec2(3, 5), glm::ivec2(50, 60)})
        EXPECT_TRUE(
            is_near(picture(pixel.x, pixel.y), background(frame, frame.camera.ray(Vec2(pixel) + 0.5).direction)));
}

TEST(RasterShading, PutsTexturesUprightAndDecodesThem) {
    Image texels(2, 2, {0, 0, 0, 255});
    texels(0, 0) = {188, 0, 0, 255};
    texels(1, 1) = {0, 255, 0, 0};
    Material material = unlit(Float3(1));
    material.color_map = {std::make_shared<const Texture>(Texture{texels}), {.smooth = false}};
    material.alpha_mode = AlphaMode::mask;
    Scene scene = empty_scene();
    add_card(scene, Vec3(0), 4, material);
    const FloatImage picture = render(scene).color;
    EXPECT_TRUE(is_near(at(picture, -1, 1), {0.503f, 0, 0, 1}));
    EXPECT_TRUE(is_near(at(picture, 1, -1), Float4(0)));
}

TEST(RasterShading, NormalAndBumpMapsTiltTheNormal) {
    Material mapped, bumped{.bump_height = 0.5f};
    mapped.normal_map.texture = painted(1, 1, [](Float2) { return Float3(-0.5f, 0.25f, 1) / 2.0f + 0.5f; });
    bumped.bump_map.texture = painted(32, 32, [](Float2 uv) { return Float3(uv.x + uv.y / 2); });
    for (const Material& material : {mapped, bumped})
        for (const bool has_normals : {true, false}) {
            PackedMesh mesh = plane_shape(Vec2(3));
            mesh.crease_angle = 0;
            if (!has_normals) mesh.normals = {}, mesh.tangents = {};
            Scene scene = empty_scene();
            scene.settings.normals = true;
            add_shape(scene, mesh, material, {.rotation = from_euler_angles({kPi / 2, 0, 0})});
            EXPECT_TRUE(is_near({at(*render(scene).normals, 0, 0), 0}, glm::normalize(Float4(-0.5f, 0.25f, 1, 0))));
        }
}

TEST(RasterShading, AddsLightMaps) {
    Material material = matt(0.5f);
    material.light_map.texture = painted(1, 1, [](Float2) { return Float3(1, 0.5f, 0); });
    material.light_map_intensity = 3;
    Scene scene = empty_scene();
    add_card(scene, Vec3(0), 3, material);
    EXPECT_TRUE(is_near(at(render(scene).color, 0, 0), {1.5f, 0.75f, 0, 1}));
}

}  // namespace
}  // namespace rastrum::raster_test

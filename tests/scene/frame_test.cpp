#include <cmath>
#include <numeric>

#include "rastrum/sphere.h"
#include "scene/support.h"

namespace rastrum::test {
namespace {

// How far the vertices get from the picture's centre, where 1 is its edge. None may be clipped by depth.
double picture_fill(const Frame& frame) {
    double fill = 0;
    for (const Instance& instance : frame.instances) {
        for (const Float3& position : instance.mesh->positions) {
            const Vec4 clip = frame.camera.clip_from_frame() * instance.transform * Vec4(position, 1);
            EXPECT_LT(std::abs(clip.z), clip.w);
            fill = std::max({fill, std::abs(clip.x / clip.w), std::abs(clip.y / clip.w)});
        }
    }
    return fill;
}

TEST(Framing, LeavesJustTheMarginInAnyUnitsAndPlace) {
    for (const Projection projection : {Projection::perspective, Projection::orthographic, Projection::oblique}) {
        for (const double unit : {1e-20, 1.0, 1e20}) {
            Scene scene;
            scene.add(Node{.placement = {.translation = Vec3(3e8 * unit), .scale = Vec3(unit)},
                           .parts = {{share(box_shape({5, 1, 2}))}}});
            scene.settings.view.lens.projection = projection;
            EXPECT_NEAR(picture_fill(Shot(scene).frame()), 1 - scene.settings.view.margin, 1e-5) << unit;
        }
    }
}

TEST(Framing, HoldsAWholeTurntableAndAnimation) {
    const Shot shot(
        scene_of("{view: {turntable: 2}, nodes: [{box: [6, 1, 1], position: {keys: {0: [0, 0, 0], 2: [0, 1, 2]}}}]}"));
    double most = 0;
    for (int step = 0; step <= 100; ++step) most = std::max(most, picture_fill(shot.frame(step / 50.0)));
    EXPECT_LE(most, 0.94);
    EXPECT_GT(most, 0.7);
}

TEST(Framing, FacesAFlatSceneAndCopesWithAPointOrNothing) {
    EXPECT_TRUE(is_near(frame_of("nodes: [{plane: 1}]").camera.forward(), {0, -1, 0}));
    EXPECT_LT(picture_fill(frame_of("nodes: [{mesh: {positions: [[1, 2, 3]]}}]")), 1e-6);
    const FrameCamera camera = frame_of("version: 1").camera;
    EXPECT_GT(camera.near, 0);
    EXPECT_GT(camera.far, camera.near);
}

TEST(Camera, RaysAndMatricesAgree) {
    for (const std::string projection : {"perspective", "orthographic", "oblique"}) {
        const FrameCamera camera = frame_of("{camera: {position: [1, 2, 5], aperture: 0.3, projection: " + projection +
                                            "}, nodes: [{box: 1}]}")
                                       .camera;
        const Vec2 pixel(100.5, 600.5), jitter(0.25, -0.4), lens(0.6, -0.3);
        const Ray ray = camera.ray(pixel + jitter, lens);
        const Vec2 place = pixel / Vec2(512, -384) + Vec2(-1, 1);
        for (const double end : {-1, 1}) {
            const Vec3 point = ray.origin + ray.direction * (end < 0 ? ray.near : ray.far);
            const Vec4 clip = camera.clip_from_view(jitter, lens) * camera.view_from_frame * Vec4(point, 1);
            EXPECT_TRUE(is_near(Vec3(clip) / clip.w, Vec3(place, end))) << projection;
        }
    }
}

TEST(Camera, ACabinetDrawingHalvesDepth) {
    const Frame frame = frame_of(
        "{camera: {position: [0, 0, 5], projection: oblique, height: 7.68, oblique_angle: 30}, nodes: [{box: 1}]}");
    EXPECT_TRUE(
        is_near(Vec3(Vec2(frame.camera.project(Vec3(0, 0, -frame.scale))), 0), {512 + 25 * std::sqrt(3), 384 - 25, 0}));
}

TEST(Animation, TweensByEachRule) {
    Track track{.times = {0, 1, 2, 3}, .values = {0, 1, 4, 9}};
    EXPECT_DOUBLE_EQ(track.at(1.5)[0], 2.5);
    EXPECT_EQ(track.at(-1)[0], 0);
    EXPECT_EQ(track.at(7)[0], 9);
    track.tween = Tween::spline;
    EXPECT_DOUBLE_EQ(track.at(1.5)[0], 1.5 * 1.5);
    track.tween = Tween::step;
    EXPECT_EQ(track.at(1.99)[0], 1);
    const Track cube{.tween = Tween::hermite, .times = {0, 2}, .values = {0, 0, 0, 12, 8, 12}};
    EXPECT_DOUBLE_EQ(cube.at(0.5)[0], 0.125);
}

TEST(Animation, TurnsSteadilyTheShortWayOrByWholeTurns) {
    const Frame arc = frame_of("nodes: [{box: 1, rotation: {keys: {0: {angle: 0}, 4: {angle: 240}}}}]", 1);
    EXPECT_TRUE(is_near(world_point(arc, arc.instances[0], {1, 0, 0}), {std::sqrt(0.75), 0, 0.5}));
    const Frame spin = frame_of("nodes: [{box: 1, rotation: {keys: {0: [0, 0, 0], 4: [0, 360, 0]}}}]", 1);
    EXPECT_TRUE(is_near(world_point(spin, spin.instances[0], {1, 0, 0}), {0, 0, -1}));
}

TEST(Animation, GoesAlongACurveAtASteadySpeed) {
    const Frame frame = frame_of("nodes: [{box: 1, position: {along: {type: arc}, duration: 12}}]", 1);
    EXPECT_TRUE(is_near(world_point(frame, frame.instances[0]), {std::sqrt(0.75), 0.5, 0}));
}

TEST(Frame, MorphsAndThenSkins) {
    const PackedMesh mesh{.topology = Topology::points,
                          .positions = {Float3(1, 0, 0)},
                          .joints = {glm::u16vec4(0, 1, 0, 0)},
                          .joint_weights = {Float4(0.5, 0.5, 0, 0)},
                          .morph_targets = {{.positions = {Float3(2, 0, 0)}}}};
    Scene scene;
    scene.add(
        Node{.placement = {.translation = Vec3(50)}, .parts = {{share(mesh)}}, .skin = 0, .morph_weights = {0.5}});
    const int hip = scene.add(Node{.placement = {.translation = {0, 0, 3}}});
    scene.skins.push_back(
        {{hip, scene.add(Node{.parent = hip, .placement = {.rotation = from_axis_angle({0, 0, 1}, kPi / 2)}})}});
    const Frame frame = Shot(scene).frame();
    EXPECT_TRUE(is_near(world_point(frame, frame.instances[0], frame.instances[0].mesh->positions[0]), {1, 1, 3}));
}

TEST(Frame, InstancesShareMeshesAndKeepTheirIds) {
    const Shot shot(
        scene_of("nodes: [{name: a, box: 1, visible: {keys: {0: on, 1: off}}}, {name: b, sphere: 1, id: 2},"
                 " {name: c, box: 2, repeat: {count: 2, position: [3, 0, 0]}}]"));
    using Names = std::vector<std::pair<uint32_t, std::string>>;
    EXPECT_EQ(shot.object_names(), (Names{{1, "a"}, {2, "b"}, {3, "c"}, {4, "c"}}));
    const Frame later = shot.frame(1);
    ASSERT_EQ(later.instances.size(), 3);
    EXPECT_EQ(later.instances[2].object_id, 4);
    EXPECT_EQ(later.instances[1].mesh, shot.frame(0).instances[3].mesh);
    EXPECT_TRUE(is_near(world_point(later, later.instances[2]), {3, 0, 0}));
}

TEST(Frame, RefusesUnsoundScenes) {
    const auto is_refused = [](const Node& node) {
        Scene scene;
        scene.add(node);
        EXPECT_THROW(Shot{scene}, Error);
    };
    is_refused({.parent = 0});
    is_refused({.parent = 5});
    is_refused({.placement = {.scale = Vec3(NAN)}});
    is_refused({.parts = {{share(SphereShape{}), 3}}});
    is_refused({.parts = {{share(PackedMesh{.positions = {Float3(0)}, .indices = std::vector<uint32_t>{0, 0, 1}})}}});
}

TEST(Normals, AreSmoothOnABallAndSharpOnABox) {
    PackedMesh ball = pack(subdivided_sphere(3));
    ball.normals = {};
    const PackedMesh smooth = with_normals(ball);
    EXPECT_EQ(smooth.positions.data(), ball.positions.data());
    for (size_t i = 0; i < ball.positions.size(); ++i) EXPECT_TRUE(is_near(smooth.normals[i], ball.positions[i], 0.02));

    const MeshPtr box = frame_of("nodes: [{extrude: {rectangle: 1}}]").instances[0].mesh;
    EXPECT_EQ(box->positions.size(), 24);
    for (size_t i = 0; i < box->indices.size(); ++i) {
        const auto corner = [&](size_t k) { return box->positions[box->indices[i - i % 3 + k]]; };
        EXPECT_TRUE(is_near(box->normals[box->indices[i]], glm::cross(corner(1) - corner(0), corner(2) - corner(0))));
    }
}

// It has more vertices than one bucket of places, and more corners than one thread takes.
TEST(Normals, AreTheSameAtAnySizeAndWithCornersUnshared) {
    PackedMesh ball = pack(subdivided_sphere(6));
    ball.normals = {};
    const PackedMesh shared = with_normals(ball);
    for (const float scale : {0x1p-30f, 1.0f, 0x1p30f}) {
        std::vector<Float3> corners;
        for (const uint32_t index : ball.indices) corners.push_back(ball.positions[index] * scale);
        std::vector<uint32_t> order(corners.size());
        std::iota(order.begin(), order.end(), 0);
        const PackedMesh apart = with_normals({.positions = corners, .indices = order});
        ASSERT_EQ(apart.normals.size(), corners.size());
        for (size_t i = 0; i < corners.size(); ++i)
            ASSERT_TRUE(is_near(apart.normals[i], shared.normals[ball.indices[i]], 1e-5)) << scale << ' ' << i;
    }
}

TEST(Normals, ABumpMapTiltsThemDownhill) {
    const PackedMesh plane = with_tangents(plane_shape({1, 1}), 0);
    for (const std::string map : {"bump_height: 1, bump_map: ramp", "normal_map: {normals: {of: ramp, height: 1}}"}) {
        const Scene scene = scene_of("{textures: {ramp: {gradient: [black, white]}}, materials: {m: {" + map + "}}}");
        const Float3 normal = mapped_normal(scene.materials[0], {Float2(0.3f)}, plane.normals[0], plane.tangents[0]);
        EXPECT_TRUE(is_near(normal, glm::normalize(Vec3(0, 1, -1)), 0.02)) << map;
    }
}

TEST(Shading, LightAndFogKeepTheWorldsUnits) {
    const Frame frame = frame_of(
        "{nodes: [{box: 1000}], fog: {density: 0.01, start: 100}, lights: [{type: spot, position: [0, 200, 0],"
        " intensity: 50, attenuation: [4, 0.01, 0.0001], range: 400}]}");
    EXPECT_NEAR(incidence(frame.lights[0], Float3(0)).irradiance.r, 50.0 / (4 + 2 + 4) * 15 / 16, 1e-4);
    EXPECT_EQ(incidence(frame.lights[0], Float3(201 * frame.scale, 0, 0)).irradiance.r, 0);
    EXPECT_NEAR(fog_visibility(*frame.fog, float(200 * frame.scale)), std::exp(-1), 1e-6);
}

TEST(Shading, WhiteVanishesInAFurnace) {
    const Frame frame = frame_of("environment: {texture: {gradient: [white, white]}}");
    for (const float metallic : {0.0f, 1.0f}) {
        for (const float roughness : {0.0f, 0.4f, 1.0f}) {
            const SurfaceSample white{.color = Float3(1), .metallic = metallic, .roughness = roughness};
            EXPECT_TRUE(is_near(ambient(white, frame.environment, {0, 0.6f, 0.8f}, {0, 0, 1}), Vec3(1), 1e-4));
        }
    }
}

TEST(Shading, AMetalsHighlightHasItsClosedForm) {
    const SurfaceSample metal{.color = Float3(1), .metallic = 1, .roughness = 0.5f};
    EXPECT_NEAR(brdf(metal, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}).r, 1 / (4 * kPi * 0.0625), 1e-5);
}

// Light of 1 + direction gives a matt surface 1 + 2/3 of its normal.
TEST(Environment, EachMappingShowsTheSameLight) {
    const auto picture = [](const std::function<Float3(float, float)>& direction) {
        FloatImage image(64, 64);
        for (int y = 0; y < 64; ++y)
            for (int x = 0; x < 64; ++x)
                image(x, y) = Float4(1.0f + glm::normalize(direction((x + 0.5f) / 32 - 1, 1 - (y + 0.5f) / 32)), 1);
        return std::make_shared<const Texture>(Texture{image});
    };
    const auto face = [&](Float3 out, Float3 right, Float3 up) {
        return picture([=](float x, float y) { return out + right * x + up * y; });
    };
    const auto dish = [&](float side) {
        return picture([=](float x, float y) { return Float3(2 * x * side, 2 * y, (1 - x * x - y * y) * side); });
    };
    const auto ball = [](float x, float y) {
        return glm::reflect(Float3(0, 0, -1), Float3(x, y, std::sqrt(std::max(1 - x * x - y * y, 0.0f))));
    };
    const Float3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
    const std::vector<Environment> all{
        {EnvironmentMapping::equirectangular,
         {picture([](float u, float v) { return equirectangular_direction(Float2(u + 1, 1 - v) / 2.0f); })}},
        {EnvironmentMapping::cube,
         {face(x, -z, y), face(-x, z, y), face(y, x, -z), face(-y, x, z), face(z, x, y), face(-z, -x, y)}},
        {EnvironmentMapping::sphere, {picture(ball)}},
        {EnvironmentMapping::dual_paraboloid, {dish(1), dish(-1)}}};
    for (const Environment& environment : all) {
        const FilteredEnvironment filtered(environment);
        for (const Float3& d :
             {Float3(0.36f, 0.48f, 0.8f), Float3(-0.8f, 0.36f, -0.48f), Float3(0.48f, -0.8f, -0.36f)}) {
            EXPECT_TRUE(is_near(look_up(environment, d), 1.0f + d, 0.01));
            EXPECT_TRUE(is_near(filtered.diffuse(d), 1.0f + d * (2 / 3.0f), 0.02));
            EXPECT_TRUE(is_near(filtered.glossy(d, 1), 1.0f + d * (2 / 3.0f), 0.06));
        }
    }
}

}  // namespace
}  // namespace rastrum::test

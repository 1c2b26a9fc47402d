// The three renderers draw one scene alike. The ray tracer, which is tested against closed forms, is the measure.
#include <filesystem>

#include "rastrum/output.h"
#include "ray/scenes.h"
#include "vector/support.h"

namespace rastrum::test {
namespace {

constexpr int kWide = 80, kHigh = 60;

struct Case {
    std::string name;
    Scene scene;
    bool is_vector = true;  // whether flat fills can show it
};

Scene staged(const Camera& camera = {}, Vec3 eye = {2, 3, 7}) {
    Scene scene = dark_scene(kWide, 16);
    scene.settings.height = kHigh;
    scene.settings.shadows = false;
    scene.settings.output.tone_map = ToneMap::none;
    scene.backdrop = {{0.1, 0.1, 0.3}, {0.3, 0.1, 0.1}};
    add_camera(scene, camera, eye);
    return scene;
}

Scene blocks(const Camera& camera) {
    Scene scene = staged(camera);
    add_object(scene, box_shape({1.5, 1, 2}), matt({0.9f, 0.2f, 0.1f}), {.translation = {-1, 0, 0}});
    add_object(scene, SphereShape{0.7}, matt({0.1f, 0.8f, 0.2f}),
               {.translation = {1, 0.4, 1}, .scale = {1, 1.3, -0.8}});
    add_object(scene, cylinder_shape(0.6, 0.2, 1.5), matt({0.2f, 0.3f, 1}),
               {{0.8, 0, -1.5}, from_euler_angles({0.3, 0, -0.5})});
    add_light(scene, kSun, {1, 2, 3});
    scene.settings.tolerance = 0.03;  // A plane that grazes a ball magnifies the error of its mesh.
    return scene;
}

void add_cameras(std::vector<Case>& cases) {
    const Camera oblique{.projection = Projection::oblique, .height = 5, .oblique_angle = 0.6, .oblique_scale = 0.7};
    cases.push_back({"Perspective", blocks({})});
    cases.push_back({"WideAngle", blocks({.fov = 1.2})});
    cases.push_back({"Orthographic", blocks(parallel_camera(4))});
    cases.push_back({"Oblique", blocks(oblique)});
    cases.push_back({"ClippingPlanes", blocks({.near = 7.2, .far = 8.8})});
    cases.push_back({"ParallelClippingPlanes",
                     blocks({.projection = Projection::orthographic, .height = 4, .near = 7.2, .far = 8.8})});
    Scene framed = blocks({});
    framed.settings.view = {.camera = View::kFramingCamera, .up = {0, 0, 1}, .zoom = 1.2, .pan = {0.1, -0.05}};
    cases.push_back({"Framing", framed});
    Scene blurred = blocks({.aperture = 1, .focus = 6});
    blurred.settings.samples = 64;
    cases.push_back({"DepthOfField", blurred, false});
    blurred.nodes[0].camera = {.shutter = 0.5};
    blurred.animations = {{"", {{Property::translation, 1, Tween::linear, {0, 1}, {-1, 0, 0, -1, 2, 0}}}}};
    cases.push_back({"MotionBlur", blurred, false});
}

// Convex, so that it reflects nothing but its surroundings.
Scene ball_of(const Material& material, Geometry shape = SphereShape{1.8}) {
    Scene scene = staged();
    add_object(scene, std::move(shape), material);
    add_light(scene, {.kind = LightKind::directional, .intensity = 2}, {3, 2, 2});
    scene.environment = studio_environment();
    scene.environment->intensity = 0.5f;
    scene.environment->rotation = 0.7;
    return scene;
}

void add_materials(std::vector<Case>& cases) {
    const Float4 orange(0.8f, 0.4f, 0.1f, 1);
    cases.push_back({"Plastic", ball_of({.color = orange})});
    cases.push_back({"Polished", ball_of({.color = orange, .roughness = 0.2f, .ior = 2})});
    cases.push_back({"Metal", ball_of({.color = orange, .metallic = 1, .roughness = 0.6f})});
    cases.push_back(
        {"Coated",
         ball_of({.color = orange, .roughness = 0.9f, .emission = {0, 0, 0.3f}, .coat = 1, .coat_roughness = 0.3f})});
    cases.push_back({"Phong", ball_of({.shading = Shading::phong, .color = orange, .specular = Float3(0.6f)})});
    cases.push_back({"Gouraud", ball_of({.shading = Shading::gouraud, .color = orange, .shininess = 4})});
    cases.push_back({"Mirror", ball_of({.shading = Shading::phong, .color = orange, .reflectivity = 0.6f}), false});
    cases.push_back({"Flat", ball_of({.shading = Shading::flat, .color = orange}, tessellate(SphereShape{1.8}, 0.2))});
    cases.push_back({"Unlit", ball_of({.shading = Shading::unlit, .color = orange, .emission = {0, 0, 0.5f}})});
    cases.push_back({"Glowing", ball_of({.color = orange, .emission = {0, 0.3f, 0.5f}})});
    cases.push_back({"Blended", ball_of({.color = {0.2f, 0.8f, 0.4f, 0.4f},
                                         .alpha_mode = AlphaMode::blend,
                                         .double_sided = false,
                                         .roughness = 0.8f})});
    // A viewer of SVG blends stored values, which the vector renderer makes up for in one layer over white.
    cases.back().scene.backdrop = Backdrop{};
    cases.push_back({"OwnEnvironment", ball_of({.environment = Environment{.color = {0.1f, 0.6f, 0.3f}}})});
    PackedMesh painted = plane_shape({4, 4});
    painted.colors = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
    cases.push_back({"VertexColors", ball_of({}, painted)});
}

// No two of its corners are alike, so a picture that is turned or flipped shows.
TextureMap lopsided_map() {
    Image image(32, 32);
    for (int y = 0; y < 32; ++y)
        for (int x = 0; x < 32; ++x)
            image(x, y) = {uint8_t(128 + 120 * std::sin(x * kPi / 16 + y * kPi / 8)), uint8_t(8 * y), 230,
                           uint8_t(8 * x)};
    return {std::make_shared<const Texture>(Texture{image})};
}

void add_maps(std::vector<Case>& cases) {
    const TextureMap map = lopsided_map();
    TextureMap moved = map;
    moved.sampler = {Wrap::mirror, Wrap::clamp};
    moved.transform = Transform::rotation(0.4) * Transform::scaling({2, 1});
    const std::pair<const char*, Geometry> shapes[]{
        {"Sphere", SphereShape{1.8}}, {"Patches", cylinder_shape(1.5, 1, 2)}, {"Mesh", box_shape(Vec3(2))}};
    for (const auto& [name, shape] : shapes) {
        cases.push_back({std::string("ColorMapOn") + name, ball_of({.color_map = moved}, shape), false});
        cases.push_back({std::string("NormalMapOn") + name,
                         ball_of({.roughness = 0.8f, .normal_map = map, .normal_scale = 0.4f}, shape), false});
        cases.push_back({std::string("BumpMapOn") + name,
                         ball_of({.roughness = 0.8f, .bump_map = map, .bump_height = 0.06f}, shape), false});
    }
    cases.push_back({"CutOut", ball_of({.color_map = map, .alpha_mode = AlphaMode::mask, .roughness = 0.8f}), false});
    cases.push_back({"FinishMap", ball_of({.metallic = 1, .roughness = 1, .metallic_roughness_map = map}), false});
    cases.push_back({"CoatMaps",
                     ball_of({.color = {0.05f, 0.05f, 0.05f, 1},
                              .roughness = 1,
                              .coat = 1,
                              .coat_map = map,
                              .coat_roughness = 1,
                              .coat_roughness_map = map,
                              .coat_normal_map = map,
                              .coat_normal_scale = 0.4f}),
                     false});
    cases.push_back({"SpecularMap",
                     ball_of({.shading = Shading::phong, .specular = Float3(1), .specular_map = map, .shininess = 4}),
                     false});
    cases.push_back({"BakedMaps",
                     ball_of({.emission = Float3(0.2f),
                              .emission_map = moved,
                              .occlusion_map = map,
                              .light_map = map,
                              .light_map_intensity = 0.3f}),
                     false});
}

Scene floor_under(const Light& light) {
    Scene scene = staged();
    add_object(scene, plane_shape({5, 5}), matt(Float3(0.8f)), {.translation = {0, -0.5, 0}});
    add_object(scene, box_shape(Vec3(0.8)), matt({0.8f, 0.5f, 0.2f}), {.translation = {0.2, 0.2, 0}});
    add_light(scene, light, {-1.5, 2.5, 1});
    return scene;
}

void add_lights(std::vector<Case>& cases) {
    const std::pair<const char*, Light> lights[]{
        {"Sun", {.kind = LightKind::directional, .color = {1, 0.8f, 0.5f}}},
        {"Point", {.intensity = 30}},
        {"Attenuated", {.intensity = 12, .attenuation = {1, 0.5, 0.1}, .range = 5}},
        {"Spot", {.kind = LightKind::spot, .intensity = 40, .inner_angle = 0.25, .outer_angle = 0.5}}};
    for (const auto& [name, light] : lights) {
        Scene scene = floor_under(light);
        cases.push_back({name, scene});
        scene.settings.shadows = true;
        // Sixteen samples of a hard shadow are still noisy in a picture this small.
        scene.settings.samples = 32;
        cases.push_back({std::string(name) + "Shadow", scene, false});
    }
    Scene studio = ball_of({});
    studio.settings.lighting = Lighting::studio;
    cases.push_back({"Studio", studio});
    studio.settings.lighting = Lighting::scene;
    studio.backdrop = {.environment = true};
    cases.push_back({"EnvironmentBehind", studio, false});
}

void add_media(std::vector<Case>& cases) {
    for (const FogKind kind : {FogKind::linear, FogKind::exponential, FogKind::exponential_squared}) {
        Scene scene = floor_under(kSun);
        scene.fog = {kind, {0.2f, 0.3f, 0.6f}, 5, 11, 0.25};
        cases.push_back({"Fog" + std::to_string(int(kind)), scene});
    }
    Scene cloudy = floor_under(kSun);
    add_object(
        cloudy,
        Volume{{2, 2, 2}, {0, 1, 0.5f, 0, 1, 0.2f, 0, 0.8f}, Vec3(2), {{0, {0, 0, 1}, 0}, {1, {1, 0.2f, 0}, 1.5f}}}, {},
        {.scale = {1.5, 1, 1}});
    cases.push_back({"Volume", cloudy, false});
    const std::vector<Float3> ends{{-2, -1, 0}, {2, 1, -1}, {-1, 1.5f, 1}, {1, -1.5f, 2}};
    Scene lined = staged(), dotted = staged();
    lined.settings.samples = 32;
    add_object(lined, PackedMesh{Topology::lines, ends, {0, 1, 2, 3}}, {.color = {1, 0.8f, 0, 1}, .line_width = 3},
               {.scale = {2, 2, 1}});
    add_object(dotted, PackedMesh{Topology::points, ends}, {.color = {0, 1, 0.5f, 1}, .point_size = 9},
               {.scale = {-0.7, 0.5, 1}});
    cases.push_back({"Lines", lined});
    cases.push_back({"Points", dotted});
}

std::vector<Case> all_cases() {
    std::vector<Case> cases;
    for (const auto add : {add_cameras, add_materials, add_maps, add_lights, add_media}) add(cases);
    return cases;
}

// Each renderer antialiases in its own way, so pictures are compared in squares, twenty across.
std::vector<double> block_differences(const Image& a, const Image& b) {
    const int side = a.width() / 20;
    Grid<Vec3> sums(a.width() / side, a.height() / side, Vec3(0));
    for (int y = 0; y < a.height(); ++y)
        for (int x = 0; x < a.width(); ++x)
            sums(x / side, y / side) += Vec3(a(x, y).r - b(x, y).r, a(x, y).g - b(x, y).g, a(x, y).b - b(x, y).b);
    std::vector<double> differences;
    for (const Vec3& sum : sums.values())
        differences.push_back(std::max({std::abs(sum.r), std::abs(sum.g), std::abs(sum.b)}) / (side * side));
    std::ranges::sort(differences);
    return differences;
}

// In eight-bit steps, for three quarters of the picture and for all but its worst hundredth.
void expect_alike(const Image& traced_image, const Image& other, Vec2 limits, const std::string& name) {
    const std::vector<double> differences = block_differences(traced_image, other);
    const Vec2 found(differences[differences.size() * 3 / 4], differences[differences.size() * 99 / 100]);
    if (found.x <= limits.x && found.y <= limits.y) return;
    const int width = other.width();
    Image both(2 * width, other.height());
    for (int y = 0; y < both.height(); ++y)
        for (int x = 0; x < both.width(); ++x) both(x, y) = (x < width ? traced_image : other)(x % width, y);
    const std::filesystem::path file = std::filesystem::temp_directory_path() / ("ray-and-" + name + ".png");
    write_image(file, both);
    ADD_FAILURE() << "they differ by " << found.x << " widely and " << found.y << " in places; see " << file;
}

class Agreement : public testing::TestWithParam<Case> {};
INSTANTIATE_TEST_SUITE_P(Renderers, Agreement, testing::ValuesIn(all_cases()),
                         [](const auto& each) { return each.param.name; });

void PrintTo(const Case& each, std::ostream* stream) {
    *stream << each.name;
}  // NOLINT: GoogleTest looks for this name.

TEST_P(Agreement, OnThePicture) {
    Shot shot(GetParam().scene);
    const auto drawn_by = [&](const std::unique_ptr<Renderer>& renderer) {
        return develop(shot, renderer->render(shot));
    };
    expect_alike(drawn_by(make_ray_renderer()), drawn_by(make_raster_renderer()), {1.5, 8},
                 "raster-" + GetParam().name);
    if (!GetParam().is_vector) return;

    // Fills are grown by half a pixel to hide their seams, which shows less in a larger picture.
    RenderSettings larger = shot.settings();
    larger.width *= 3;
    larger.height *= 3;
    larger.samples = 2;
    shot.change_settings(larger);
    expect_alike(drawn_by(make_ray_renderer()), viewed(render_svg(shot)), {3, 14}, "vector-" + GetParam().name);
}

TEST(Renderers, AgreeOnDepthsNormalsAndIds) {
    for (const Projection projection : {Projection::perspective, Projection::orthographic, Projection::oblique}) {
        Scene scene = blocks({.projection = projection, .height = 4});
        scene.settings.depth = scene.settings.normals = scene.settings.object_ids = true;
        scene.settings.tolerance = 0.01;
        const RenderResult ray = traced(scene), raster = make_raster_renderer()->render(Shot(scene));
        int unlike = 0;
        for_each_pixel(ray.color, [&](int x, int y) {
            const float depth = (*ray.depth)(x, y), other = (*raster.depth)(x, y);
            unlike += (*ray.object_ids)(x, y) != (*raster.object_ids)(x, y) ||
                      (depth != other && !(std::abs(depth - other) < 0.01f)) ||
                      glm::distance((*ray.normals)(x, y), (*raster.normals)(x, y)) > 0.03f;
        });
        EXPECT_LE(unlike, 8) << "of " << kWide * kHigh << " pixels, in projection " << int(projection);
    }
}

}  // namespace
}  // namespace rastrum::test

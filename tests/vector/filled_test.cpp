#include "rastrum/pixel_canvas.h"
#include "toolkit/vector/tiles.h"
#include "toolkit/vector/tone.h"
#include "vector/support.h"

namespace rastrum::test {
namespace {

constexpr Rgba8 kRed{255, 0, 0, 255}, kGreen{0, 255, 0, 255}, kBlue{0, 0, 255, 255}, kPaper{255, 255, 255, 255};

// Unlit triangles, and what rays cast at all of them find.
class Soup {
public:
    explicit Soup(Projection projection) : scene(empty_scene(projection)) {}

    void add(const std::vector<Vec3>& corners, Rgba8 color) {
        add_shape(scene, loose(Topology::triangles, corners), unlit(color));
        const Float4 light = linear_color(color);
        colors_.push_back(
            drawing::stored_bytes(drawing::Tone(scene.settings.output)(Float4(Float3(light), 1) * light.a)));
    }

    void add_random(Dice& dice, int count, bool some_translucent) {
        const auto byte = [&] { return uint8_t(dice.bits()); };
        for (int i = 0; i < count; ++i)
            add(dice.points<3>(3, -2.3, 2.3), {byte(), byte(), byte(), uint8_t(some_translucent && i % 3 ? 140 : 255)});
    }

    // Pixels that are wrong, of those that no edge comes near.
    int wrong_pixels() const {
        const Shot shot(scene);
        const Image picture = viewed(render_svg(shot)), truth = cast(shot.frame());
        const Image edges = outlines(shot.frame());
        int wrong = 0, compared = 0;
        for (int y = 1; y + 1 < kSide; ++y) {
            for (int x = 1; x + 1 < kSide; ++x) {
                bool even = edges(x, y).a == 0;
                for (int i = 0; i < 9; ++i) even &= truth(x + i % 3 - 1, y + i / 3 - 1) == truth(x, y);
                compared += even;
                wrong += even && difference(picture(x, y), truth(x, y)) > 4;
            }
        }
        EXPECT_GT(compared, kSide * kSide / 4);
        return wrong;
    }

    Scene scene;

private:
    static std::optional<double> hit(const Ray& ray, const Instance& instance) {
        const auto corner = [&](int i) { return Vec3(instance.transform * Vec4(instance.mesh->positions[i], 1)); };
        const Vec3 uvt =
            glm::inverse(Mat3(corner(1) - corner(0), corner(2) - corner(0), -ray.direction)) * (ray.origin - corner(0));
        if (uvt.x >= 0 && uvt.y >= 0 && uvt.x + uvt.y <= 1 && uvt.z >= ray.near && uvt.z <= ray.far) return uvt.z;
        return {};
    }

    // Thin tips pass between the rays, so they are found from the geometry.
    static Image outlines(const Frame& frame) {
        PixelCanvas canvas(kSide, kSide, kTransparent);
        for (const Instance& instance : frame.instances) {
            Polygon corners;
            for (const Float3 position : instance.mesh->positions)
                corners.emplace_back(frame.camera.project(instance.transform * Vec4(position, 1)));
            canvas.stroke(Path().polygon(corners), kBlack, {.join = LineJoin::round, .dashes = {}});
        }
        return canvas.image();
    }

    Image cast(const Frame& frame) const {
        Image image(kSide, kSide);
        for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
            const Ray ray = frame.camera.ray(Vec2(pixel % kSide, pixel / kSide) + 0.5);
            std::map<double, Color, std::greater<>> hits;
            for (size_t i = 0; i < colors_.size(); ++i)
                if (const auto distance = hit(ray, frame.instances[i])) hits[*distance] = Color::from_rgba8(colors_[i]);
            Color color = kWhite;
            for (const auto& [distance, paint] : hits) color = mix(color, paint.with_alpha(1), paint.a);
            image.values()[pixel] = color.to_rgba8();
        }
        return image;
    }

    std::vector<Rgba8> colors_;
};

// What two faces leave of a third can be a sliver that passes between the rays.
constexpr int kSliverPixels = 12;

class EachCamera : public ::testing::TestWithParam<Projection> {};
INSTANTIATE_TEST_SUITE_P(Filled, EachCamera,
                         ::testing::Values(Projection::perspective, Projection::orthographic, Projection::oblique));

TEST_P(EachCamera, CrossingTrianglesMatchARayCast) {
    for (const bool translucent : {false, true}) {
        Dice dice(7 + int(GetParam()) + 10 * translucent);
        Soup soup(GetParam());
        soup.add_random(dice, translucent ? 16 : 24, translucent);
        EXPECT_LE(soup.wrong_pixels(), kSliverPixels) << translucent;
    }
}

TEST_P(EachCamera, ACycleMatchesARayCast) {
    Soup soup(GetParam());
    for (int i = 0; i < 3; ++i) {
        const auto turned = [&](double x, double y, double z) {
            const Vec2 flat = Transform::rotation(i * 2 * kPi / 3)(Vec2(x, y));
            return Vec3(flat, z);
        };
        soup.add({turned(-1.8, -0.9, 0.4), turned(-1.8, -0.2, 0.4), turned(1.9, -0.5, -0.4)},
                 std::array{kRed, kGreen, kBlue}[i]);
    }
    EXPECT_EQ(soup.wrong_pixels(), 0);
}

TEST_P(EachCamera, ClipsToTheNearAndFarPlanes) {
    Dice dice(3);
    Soup soup(GetParam());
    soup.add_random(dice, 10, false);
    soup.add({{-30, -21, 40}, {30, -21, 40}, {0, 24, -50}}, kGreen);
    soup.scene.nodes[0].camera->near = 5;
    soup.scene.nodes[0].camera->far = 7;
    EXPECT_LE(soup.wrong_pixels(), kSliverPixels);
    for (const Polygon& loop : subpaths(svg_of(soup.scene)))
        EXPECT_TRUE((Box2{Vec2(0), Vec2(kSide)}.contains(Box2::around(loop))));
}

TEST(Filled, AFarSceneIsDrawnAsANearOne) {
    Dice dice(5);
    Soup soup(Projection::perspective);
    soup.add_random(dice, 12, false);
    for (Node& node : soup.scene.nodes) node.placement.translation += Vec3(3e8, -2e8, 1e8);
    EXPECT_LE(soup.wrong_pixels(), kSliverPixels);
}

TEST(Filled, TheLaterOfCoplanarFacesShowsAndDegenerateOnesAreIgnored) {
    Scene scene = empty_scene(Projection::perspective);
    for (const auto& [half, color] : {std::pair(1.5, kRed), {1.0, kBlue}, {1.0, kGreen}})
        add_shape(scene, square(half, 0), unlit(color)).placement.rotation = from_euler_angles({0.3, 0.4, 0});
    add_shape(scene, loose(Topology::triangles, {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {1, 1, 1}, {2, 2, 1}}));
    const std::string svg = svg_of(scene);
    EXPECT_EQ(subpaths(svg).size(), 3u) << svg;
    EXPECT_EQ(viewed(svg)(100, 100), kGreen);
}

TEST(Filled, LeavesOutHiddenFacesAndMergesTheRest) {
    Scene scene = empty_scene();
    add_shape(scene, SphereShape{0.5}, unlit(kRed), {0, 0, -2});
    for (int i = 0; i < 100; ++i)
        add_shape(scene, square(0.125, 0), unlit(kBlue), Vec3(Vec2(i % 10, i / 10) - 4.5, 0) / 4.0);
    scene.settings.transparent = true;
    const std::vector<Polygon> shapes = subpaths(svg_of(scene));
    ASSERT_EQ(shapes.size(), 1u);
    EXPECT_EQ(shapes[0].size(), 4u);
    EXPECT_NEAR(std::abs(signed_area(shapes[0])), 125 * 125, 1);
}

// Plain fills let a quarter of it through, which is 64 levels.
TEST(Filled, NoBackgroundShowsBetweenFaces) {
    for (const uint8_t alpha : {255, 128}) {
        Dice dice(9);
        Scene scene = empty_scene();
        for (int i = 0; i < 400; ++i) {
            const Vec2 center = Transform::rotation(0.3)((Vec2(i % 20, i / 20) - 9.5) * 0.3);
            add_shape(scene, square(0.15, 0), unlit({uint8_t(dice.bits()), 0, 0, alpha}), Vec3(center, 0))
                .placement.rotation = from_axis_angle({0, 0, 1}, 0.3);
        }
        const Image picture = viewed(svg_of(scene));
        const auto leaks = [&](Rgba8 pixel) {
            return std::abs(pixel.g - 255 * Transfer::srgb().encode(1 - alpha / 255.0)) > 5;
        };
        EXPECT_LE(std::count_if(picture.values().begin(), picture.values().end(), leaks), 8) << int(alpha);
    }
}

TEST(Filled, OneSidedFacesAreSeenThroughFromBehindEvenWhenMirrored) {
    Material material = unlit(kRed);
    material.double_sided = false;
    for (const auto& [scale, color] : {std::pair(Vec3(1), kRed), {{-1, 1, 1}, kRed}, {{1, 1, -1}, kPaper}}) {
        Scene scene = empty_scene();
        add_shape(scene, square(1, 0), material).placement.scale = scale;
        EXPECT_EQ(viewed(svg_of(scene))(100, 90), color);
    }
}

TEST(Filled, LinesAndPointsAreSortedAmongTheFaces) {
    Scene scene = empty_scene();
    Material ink = unlit(kBlue), dot = unlit(kGreen);
    ink.line_width = 6;
    dot.point_size = 12;
    add_shape(scene, square(0.9, 0), unlit(kRed), {-1, 0, 0});
    add_shape(scene, square(0.9, 0), unlit({255, 0, 0, 128}), {1, 0, 0});
    add_shape(scene, loose(Topology::lines, {{-1, -0.8, -1}, {-1, 0.8, 1}, {1, -0.8, -1}, {1, 0.8, 1}}), ink);
    add_shape(scene, loose(Topology::points, {{-1.5, 0, 1}, {-0.5, 0, -1}, {-1, 0.7, 2}, {-1, 0.3, 0.01}}), dot);
    const Image picture = viewed(svg_of(scene));
    EXPECT_EQ(picture(50, 120), kRed);
    EXPECT_EQ(picture(50, 85), kBlue);
    EXPECT_NEAR(picture(150, 120).r, 150, 50);
    EXPECT_GT(picture(150, 120).b, picture(130, 120).g - 10);
    EXPECT_LT(picture(150, 120).g, 60);
    EXPECT_EQ(picture(150, 80), kBlue);
    EXPECT_EQ(picture(25, 100), kGreen);
    EXPECT_EQ(picture(75, 100), kRed);
    EXPECT_EQ(picture(50, 65), kGreen);
}

TEST(Filled, PointsBehindPointsAreLeftOut) {
    Scene scene = empty_scene();
    Material large = unlit(kRed), small = unlit(kBlue);
    large.point_size = 20;
    small.point_size = 8;
    add_shape(scene, loose(Topology::points, {{0, 0, 0}}), large);
    add_shape(scene, loose(Topology::points, {{0.02, 0, -1}, {-0.14, 0, -1}, {0, 0.02, 1}}), small);
    scene.settings.transparent = true;
    EXPECT_EQ(subpaths(svg_of(scene)).size(), 3u);
}

TEST(Filled, LightAndFogVaryAcrossAFace) {
    Scene scene = empty_scene();
    Material matt;
    matt.shading = Shading::phong;
    matt.color = Float4(1);
    matt.specular = Float3(0);
    add_shape(scene, square(2, 0), matt);
    Node lamp;
    lamp.light = Light();
    lamp.placement.translation = {0, 0, 1};
    scene.add(lamp);
    scene.environment = Environment();
    scene.environment->intensity = 0;
    scene.fog = Fog{FogKind::exponential, {0, 0, 0.5f}, 0, 100, 0.1};
    const Image picture = viewed(svg_of(scene));
    for (int x = 2; x < kSide; x += 7) {
        const Vec2 point = (Vec2(x, 90) + 0.5 - 100.0) / 50.0;
        const double lit = std::pow(glm::dot(point, point) + 1, -1.5);
        const Vec3 light = glm::mix(Vec3(0, 0, 0.5), Vec3(lit), std::exp(-0.6));
        EXPECT_LE(difference(picture(x, 90), Color::from_rgb(Transfer::srgb().encode(light)).to_rgba8()), 5) << x;
    }
}

TEST(Filled, LayersAreVectorsAndTheirTextStaysText) {
    Scene scene = empty_scene();
    add_shape(scene, square(1, 0), unlit(kRed));
    const auto stripe = [](double y, Rgba8 color) {
        return [=](Canvas& canvas, double) {
            canvas.fill(Path().rectangle({0, y}, {kSide, 20}), Color::from_rgba8(color));
        };
    };
    scene.layers = {{stripe(60, kBlue), true}, {stripe(120, kGreen), false}};
    scene.layers.push_back({[](Canvas& canvas, double) {
        canvas.text("</text><script>&\x01", {5, 20}, Font::hershey(), kBlack);
    }});
    const std::string svg = svg_of(scene);
    EXPECT_EQ(occurrences(svg, "<script") + occurrences(svg, "<image"), 0u);
    EXPECT_EQ(occurrences(svg, "&lt;script&gt;&amp;"), 1u);
    const Image picture = viewed(svg);
    EXPECT_EQ(picture(10, 70), kBlue);
    EXPECT_EQ(picture(100, 70), kRed);
    EXPECT_EQ(picture(100, 130), kGreen);

    scene.layers.push_back({[](Canvas& canvas, double) { canvas.text("caf\xE9", {5, 40}, Font::hershey(), kBlack); }});
    EXPECT_REFUSED("not UTF-8", svg_of(scene));
}

TEST(Filled, TheBackdropRunsFromTopToBottom) {
    Scene scene = empty_scene();
    scene.backdrop = Backdrop{kBlack, kWhite};
    const Image picture = viewed(svg_of(scene));
    for (const int y : {0, 70, 199}) EXPECT_NEAR(picture(30, y).g, 255 * (y + 0.5) / kSide, 1.5);
}

TEST(Filled, NamesWhatItCannotShow) {
    Scene scene = empty_scene();
    std::string warnings;
    const auto render = [&] {
        render_svg(Shot(scene), 0, {}, [&](const std::string& text) { warnings += text + '\n'; });
    };
    add_shape(scene, square(1, 0));
    render();
    EXPECT_EQ(warnings, "");

    Material brick;
    brick.name = "brick";
    brick.color_map.texture = std::make_shared<Texture>(Texture{Image(2, 2, kRed), ""});
    add_shape(scene, plane_shape({1, 1}), brick);
    add_shape(scene, Volume{{1, 1, 1}, {0.5f}, Vec3(1), {{0, Float3(1), 1}}}).name = "smoke";
    render();
    EXPECT_EQ(occurrences(warnings, "textures of the material \"brick\""), 1u) << warnings;
    EXPECT_EQ(occurrences(warnings, "leaves out the volume \"smoke\""), 1u) << warnings;
}

TEST(Filled, RefusesTooManyTriangles) {
    Scene scene = empty_scene();
    PackedMesh mesh = square(1, 0);
    mesh.indices = std::vector<uint32_t>(3 << 13, 0);
    const Node node = add_shape(scene, mesh);
    for (int i = 0; i < 1 << 10; ++i) scene.add(node);
    EXPECT_REFUSED("takes 8388608 at most", svg_of(scene));
}

}  // namespace
}  // namespace rastrum::test

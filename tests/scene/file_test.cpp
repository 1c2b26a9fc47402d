#include <cmath>
#include <filesystem>
#include <fstream>

#include "rastrum/icc.h"
#include "rastrum/pixel_canvas.h"
#include "scene/support.h"

namespace rastrum::test {
namespace {

std::string refusal(const std::string& text) {
    try {
        scene_of(text);
    } catch (const FileError& error) {
        return error.what();
    }
    return "accepted";
}

void expect_refusal(const std::string& text, const std::string& part) {
    const std::string message = refusal(text);
    EXPECT_NE(message.find(part), std::string::npos) << message;
}

class SceneFiles : public testing::Test {
protected:
    SceneFiles() { std::filesystem::create_directories(folder_ + "/pièces jointes"); }
    ~SceneFiles() override { std::filesystem::remove_all(folder_); }

    std::string write(const std::string& name, std::string_view bytes) const {
        std::ofstream(folder_ + "/" + name, std::ios::binary) << bytes;
        return folder_ + "/" + name;
    }

private:
    std::string folder_ = testing::TempDir() + "rastrum-scene-" + std::to_string(getpid());
};

TEST(SceneFile, ShapesEncloseTheirVolumes) {
    const std::vector<std::pair<std::string, double>> shapes{
        {"sphere: 2", 32 * kPi / 3},
        {"box: [1, 2, 3]", 6},
        {"cylinder: {radius: 2, height: 3}", 12 * kPi},
        {"cone: {height: 3}", kPi},
        {"torus: {radius: 2, tube_radius: 0.5}", kPi * kPi},
        {"lathe: {type: arc, start: -90, sweep: 180}", 4 * kPi / 3},
        {"geodesic: {levels: 0, start: octahedron}", 4.0 / 3},
        {"curve: {type: polyline, points: [[0, 0], [3, 4]], radius: 1}", 5 * kPi + 4 * kPi / 3},
        {"extrude: {path: M0 0H3V3H0Z M1 1H2V2H1Z, depth: 2}", 16},
        {"sphere: 1, cut: [{normal: [1, 0, 0]}, {normal: [0, 1, 0]}]", kPi / 3},
        {"surface: {type: bezier, points: [[[0, 0, 3], [2, 0, 3]], [[0, 1, 3], [2, 1, 3]]]}", 2},
        {"terrain: {heights: {gradient: [white, white]}, size: [2, 3, 4], cells: 2}", 8},
        {"mesh: {positions: [[0, 0, 3], [2, 1, 3], [0, 2, 3], [1, 1, 3]], faces: [[0, 1, 2, 3]]}", 1}};
    for (const auto& [shape, volume] : shapes) {
        const PackedMesh mesh = tessellate(*scene_of("nodes: [{" + shape + "}]").nodes[0].parts[0].geometry, 5e-4);
        EXPECT_NEAR(enclosed_volume(mesh), volume, 3e-3 * volume) << shape;
    }
}

TEST(SceneFile, TextOfAnOutlineFontIsSolid) {
    const auto volume = [](const std::string& depth) {
        const Scene scene =
            scene_of("nodes: [{text: {string: Bé8, font: " RASTRUM_TEST_FONT ", depth: " + depth + "}}]");
        return enclosed_volume(tessellate(*scene.nodes[0].parts[0].geometry, 1));
    };
    EXPECT_GT(volume("1"), 0.3);
    EXPECT_NEAR(volume("2"), 2 * volume("1"), 1e-5);
}

TEST(SceneFile, EachColourModelGivesRed) {
    for (const std::string color :
         {"red", "'#f00'", "[1, 0, 0]", "{linear: [1, 0, 0]}", "{hsv: [0, 1, 1]}", "{hls: [0, 0.5, 1]}",
          "{cmy: [0, 1, 1]}", "{cmyk: [0, 1, 1, 0]}", "{yuv: [0.299, -0.1687, 0.5]}", "{xyz: [0.4124, 0.2126, 0.0193]}",
          "{xyy: [0.64, 0.33, 0.2126]}", "{lab: [53.24, 80.09, 67.2]}",
          "{rgb: [0.9175, 0.2003, 0.1386], primaries: display-p3}"})
        EXPECT_TRUE(
            is_near(Vec3(scene_of("materials: {m: {color: " + color + "}}").materials[0].color), {1, 0, 0}, 2e-3))
            << color;
}

TEST(SceneFile, ALayerScalesWithThePictureAndMoves) {
    const Scene scene =
        scene_of("layers: [{size: 10, draw: [{rectangle: 2, fill: red, position: {keys: {0: [0, 0], 2: [8, 0]}}}]}]");
    PixelCanvas canvas(40, 20);
    scene.layers[0].draw(canvas, 1);
    for (int x = 0; x < 40; ++x) EXPECT_EQ(canvas.pixel(x, 3).a, x >= 18 && x < 22 ? 255 : 0) << x;
    EXPECT_EQ(Shot(scene).duration(), 2);
}

TEST(SceneFile, ErrorsNameTheLineTheKeyAndTheCure) {
    EXPECT_EQ(refusal("nodes:\n  - box: 1\n  - sphere:\n      radus: 2\n"),
              "test.yaml:4: nodes[1].sphere.radus: unknown key \"radus\"; did you mean \"radius\"?");
    expect_refusal("materials: {gold: {}}\nnodes: [{box: 1, material: glod}]",
                   ":2: nodes[0].material: unknown material \"glod\"; did you mean \"gold\"");
    expect_refusal("render: {renderer: rays}", "did you mean \"ray\"");
    expect_refusal("background: #fff\nnodes: []", ":1: background: expected text, but the value is missing (a #");
    expect_refusal("background: [255, 0, 0]", "from 0 to 1");
    expect_refusal("nodes:\n\t- box: 1\n\t  name: a", ":2: this line is indented with a tab");
    expect_refusal("nodes:\n  - box: 1\n    children:\n\t- box: 2\n", "tab");
    expect_refusal("nodes: [{model: \"parts\\new.obj\"}]", "single quotes");
    expect_refusal("nodes: [{model: \"C:\\Users\\a.obj\"}]", "single quotes");
    expect_refusal("nodes:\n  - sphere: 1,5", "expected a number, not \"1,5\"");
    expect_refusal("nodes: [{box: 1, sphere: 1}]", "cannot go with");
    expect_refusal("nodes: [{box: 1, box: 2}]", "given twice");
    expect_refusal("nodes: [{box: 0}]", "nodes[0].box: a box's size is 0");
    expect_refusal("materials: {m: {color_map: gone.png}}", "materials.m.color_map: cannot read gone.png");
    expect_refusal("version: 2\nnovelty: 1", "reads up to version 1");
    expect_refusal("# nothing\n", "empty");
    expect_refusal("nodes: []\n---\nnodes: []", "one YAML document");
}

TEST(SceneFile, RefusesWhatWouldNotEnd) {
    std::string aliases = "a0: &a0 [x, x, x, x]\n", objects = "nodes: [{use: o30}]\nobjects:\n  o0: {box: 1}\n";
    for (int i = 1; i <= 30; ++i) {
        const std::string now = std::to_string(i), last = std::to_string(i - 1);
        aliases.append("a")
            .append(now)
            .append(": &a")
            .append(now)
            .append(" [*a")
            .append(last)
            .append(", *a")
            .append(last)
            .append("]\n");
        objects.append("  o")
            .append(now)
            .append(": [{use: o")
            .append(last)
            .append("}, {use: o")
            .append(last)
            .append("}]\n");
    }
    expect_refusal(aliases, "more than 4194304 values");
    expect_refusal(objects, "more than 1048576 nodes");
    expect_refusal("nodes: &a [{children: *a}]", "an alias is inside");
    expect_refusal("objects: {a: {use: b}, b: {use: a}}", "in terms of itself");
    expect_refusal("textures: {a: a}", "in terms of itself");
    expect_refusal(std::string(5000, '['), "nested more than 100 deep");
    expect_refusal("nodes: [{box: 1, repeat: [{count: 2000}, {count: 2000}]}]", "1048576 nodes");
    expect_refusal("nodes: [{volume: {cells: 2048, noise: {}}}]", "2 GiB");
    expect_refusal("textures: {a: {mandelbrot: {size: 4096, iterations: 1000000}}}", "2^36 steps");
    expect_refusal("nodes: [{lsystem: {axiom: F, rules: {F: FF}, generations: 60}}]", "limit");
    expect_refusal("render: {size: [30000, 30000]}", "render.size");
}

TEST_F(SceneFiles, ATextureInFewColoursKeepsItsClearParts) {
    for (const std::string few : {"colors: 2", "levels: 2", "palette: [red]", "dither: ordered"}) {
        const Scene scene = scene_of("materials: {a: {color_map: {checker: [red, transparent], " + few + "}}}");
        const Image& image = std::get<Image>(scene.materials[0].color_map.texture->texels);
        EXPECT_EQ(image(0, 0).a, 255) << few;
        EXPECT_EQ(image(image.width() - 1, 0).a, 0) << few;
    }
}

TEST_F(SceneFiles, OpenAsWindowsSavesThem) {
    const std::string part = write("pièces jointes/Pièce.YML", "nodes: [{box: [2, 8, 2]}]");
    const Scene scene = load_scene(write(
        "main.yaml",
        "\xEF\xBB\xBFnodes:\r\n  - model:\r\n      file: pièces jointes\\Pièce.YML\r\n      fit:\t2 \r\n---\r\n"));
    EXPECT_EQ(scene.files, std::vector{part});
    const Frame frame = Shot(scene).frame();
    EXPECT_TRUE(is_near(world_point(frame, frame.instances[0], {1, 4, 1}), {0.25, 2, 0.25}));
}

TEST_F(SceneFiles, MayNotIncludeThemselves) {
    write("b.yaml", "nodes: [{model: ./a.yaml}]");
    EXPECT_THROW(load_scene(write("a.yaml", "nodes: [{model: b.yaml}]")), FileError);
}

TEST_F(SceneFiles, ARawVolumeKeepsItsUnits) {
    write("scan.raw", std::string_view("HH\xFF\x9C\x01\x2C", 6));
    const std::string keys =
        "file: scan.raw, type: int16, big_endian: true, header_bytes: 2, transfer: {0: {density: 0}, 200: {density: "
        "8}}";
    const Scene scene = load_scene(write("scan.yaml", "nodes: [{volume: {cells: [2, 1, 1], " + keys + "}}]"));
    const auto& volume = std::get<Volume>(*scene.nodes[0].parts[0].geometry);
    EXPECT_FLOAT_EQ(volume.classify(volume.value_at(Float3(0))).w, 4);
    EXPECT_THROW(load_scene(write("short.yaml", "nodes: [{volume: {cells: 2, " + keys + "}}]")), FileError);
}

TEST_F(SceneFiles, AColourMayHaveAProfile) {
    const IccProfile profile = IccProfile::srgb();
    write("screen.icc", {reinterpret_cast<const char*>(profile.bytes().data()), profile.bytes().size()});
    const Scene scene = load_scene(write("a.yaml", "background: {color: {rgb: [0.2, 0.4, 0.6], profile: screen.icc}}"));
    EXPECT_TRUE(is_near(scene.backdrop->top.rgb(), {0.2, 0.4, 0.6}, 2e-3));
}

}  // namespace
}  // namespace rastrum::test

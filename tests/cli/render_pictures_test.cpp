#include <cstring>

#include "cli/support.h"
#include "rastrum/bounds.h"

namespace rastrum::test {
namespace {

// The box around the pixels that have any alpha.
Box2 covered(const Image& image) {
    Box2 box;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (image(x, y).a >= 128) {
                box.add(Vec2(x, y));
                box.add(Vec2(x + 1, y + 1));
            }
    return box;
}

template <class Value>
Value npy_centre(const std::string& file) {
    Value value{};
    std::memcpy(&value, &file.at(128 + (24 * 64 + 32) * sizeof value), sizeof value);
    return value;
}

TEST_F(Render, NeedsNothingButTheInput) {
    EXPECT_TRUE(says(shell("rastrum render in/box.obj"), 0, "wrote box-render.png"));
    const Image box = image("box-render.png");
    ASSERT_EQ(box.width(), 1024);
    ASSERT_EQ(box.height(), 768);
    EXPECT_GT(box(512, 384).r, box(512, 384).g + 100);
    EXPECT_NEAR(box(0, 0).r, box(0, 0).g, 20);
}

TEST_F(Render, FramesTheModelWithSoftEdgesOfItsOwnColour) {
    for (const std::string renderer : {"raster", "ray"}) {
        const Image box = picture("--transparent --shading unlit --tone-map none -r " + renderer);
        const Box2 area = covered(box);
        EXPECT_TRUE(area.min.x > 0 && area.max.x < 64 && area.size().x > 54) << renderer;
        int soft = 0;
        for (const Rgba8 pixel : box.values()) {
            soft += pixel.a > 0 && pixel.a < 255;
            if (pixel.a > 0) {
                ASSERT_TRUE(pixel.r >= 254 && pixel.g == 0 && pixel.b == 0) << renderer;
            }
        }
        EXPECT_GT(soft, 50) << renderer;
    }
}

TEST_F(Render, LooksFromWhereItIsTold) {
    const auto aspect = [&](const std::string& view) {
        const Vec2 size = covered(picture("-t -s 200 --projection orthographic " + view)).size();
        return size.x / size.y;
    };
    EXPECT_NEAR(aspect("--azimuth 0 --elevation 0"), 2, 0.05);
    EXPECT_NEAR(aspect("--azimuth -90 --elevation 0"), 4, 0.15);
    EXPECT_NEAR(aspect("--azimuth 0 --elevation 90"), 0.5, 0.02);
    EXPECT_NEAR(aspect("--azimuth 0 --elevation 0 --up z"), 0.5, 0.02);
    EXPECT_NEAR(covered(picture("-t -s 200 --eye 0,0,4 --fov 90")).size().x, 100, 1);
}

TEST_F(Render, TakesBackgroundAndTone) {
    const std::string flat = "--shading unlit --tone-map none -b 102030 ";
    EXPECT_EQ(picture(flat)(0, 0), (Rgba8{16, 32, 48, 255}));
    EXPECT_EQ(picture(flat + "--exposure -1")(32, 24), (Rgba8{188, 0, 0, 255}));
    // A JPEG, since reading a PNG undoes the gamma that it states.
    picture(flat + "--exposure=-2 --gamma 1 -o linear.jpg");
    EXPECT_NEAR(image("linear.jpg")(32, 24).r, 64, 3);
    EXPECT_EQ(picture(flat + "--palette black,c00 --dither none")(32, 24), (Rgba8{204, 0, 0, 255}));
}

TEST_F(Render, LightsWithAnEnvironment) {
    write_image(folder / "green.png", Image(8, 4, {0, 255, 0, 255}));
    const Image box = picture("-e green.png -b environment --tone-map none");
    EXPECT_EQ(box(0, 0), (Rgba8{0, 255, 0, 255}));
    EXPECT_EQ(box(32, 24).r, 0);
}

TEST_F(Render, WritesEveryFormatFromOneFrame) {
    ASSERT_TRUE(
        is_silent(render("in/box.obj --time 0 -o a.png -o a.JPG -o a.exr -o a.svg -o a.gif -o a.tif -o a.npy")));
    const std::pair<const char*, const char*> starts[] = {{"a.png", "\x89PNG"}, {"a.JPG", "\xFF\xD8"},
                                                          {"a.exr", "v/1"},     {"a.gif", "GIF89a"},
                                                          {"a.tif", "II*"},     {"a.npy", "\x93NUMPY"}};
    for (const auto& [name, start] : starts) EXPECT_TRUE(folder.read(name).starts_with(start)) << name;
    EXPECT_NE(folder.read("a.svg").find("<svg"), std::string::npos);
    EXPECT_NEAR(image("a.JPG")(32, 24).r, image("a.png")(32, 24).r, 12);
}

TEST_F(Render, WritesDepthsNormalsAndNamedIds) {
    for (const std::string renderer : {"raster", "ray"}) {
        ASSERT_TRUE(is_silent(render(
            "in/box.obj --eye 0,0,10 --depth d.npy --normals n.npy --ids i.png --id-names i.json -r " + renderer)));
        EXPECT_EQ(folder.list(), "d.npy i.json i.png in n.npy");
        EXPECT_NEAR(npy_centre<float>(folder.read("d.npy")), 8, 1e-3);
        EXPECT_NEAR(npy_centre<glm::vec3>(folder.read("n.npy")).z, 1, 1e-3);
        EXPECT_EQ(image("i.png")(32, 24), (Rgba8{1, 0, 0, 255}));
        EXPECT_EQ(image("i.png")(0, 0), (Rgba8{0, 0, 0, 255}));
        EXPECT_EQ(folder.read("i.json"), "{\n  \"1\": \"crate\"\n}\n");
    }
}

TEST_F(Render, GivesTheSamePixelsOnAnyThreadsInstructionSetAndLocale) {
    const Image usual = picture("--dither ordered --exposure 0.5");
    for (const std::string setting :
         {"RASTRUM_THREADS=1", "RASTRUM_THREADS=5", "RASTRUM_ISA=portable", "LC_ALL=de_DE.UTF-8"}) {
        ASSERT_TRUE(is_silent(
            shell(setting + " rastrum render in/box.obj -s 64x48 --dither ordered --exposure 0.5 -o other.png")));
        EXPECT_TRUE(image("other.png") == usual) << setting;
    }
}

}  // namespace
}  // namespace rastrum::test

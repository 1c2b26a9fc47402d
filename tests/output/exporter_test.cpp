#include <fcntl.h>
#include <sys/stat.h>

#include "output/support.h"

namespace rastrum::test {
namespace {

namespace fs = std::filesystem;

Shot turning_box() {
    Scene scene = Darkroom(48, 32).scene;
    scene.settings.renderer = RendererKind::ray;
    scene.settings.depth = true;
    scene.settings.view.turntable = 7;
    return Shot(scene);
}

TEST(Exporter, WritesEachFrameAsItWouldAlone) {
    const ScratchFolder folder;
    const Shot shot = turning_box();
    std::vector<Take> takes(5);
    for (int i = 0; i < 5; ++i) takes[i] = {double(i), {{folder / ("new/" + std::to_string(i) + ".PNG")}}};
    std::vector<double> reports;
    Exporter().write(shot, takes, [&](double done) { reports.push_back(done); });

    const std::unique_ptr<Renderer> renderer = make_ray_renderer();
    for (const Take& take : takes)
        EXPECT_TRUE(read_image(take.outputs[0].file) == develop(shot, renderer->render(shot, take.time)));
    EXPECT_NE(folder.read("new/0.PNG"), folder.read("new/1.PNG"));
    EXPECT_TRUE(std::is_sorted(reports.begin(), reports.end()));
    EXPECT_EQ(reports.back(), 1);
}

// Edges are developed otherwise once there is glass in the picture.
TEST(Exporter, AFrameDoesNotDependOnThoseBeforeIt) {
    const ScratchFolder folder;
    const Shot shot(parse_scene(R"(
        render: {renderer: ray, size: 24}
        nodes: [{sphere: 1, material: {emission: {linear: 9}, transmission: {keys: {0: 0, 1: 0.1}}}}])",
                                "glass.yaml"));
    Exporter().write(shot, std::vector<Take>{{0, {{folder / "first.png"}}}, {1, {{folder / "second.png"}}}});
    render_to_file(shot, folder / "alone.png", 1);
    EXPECT_TRUE(read_image(folder / "second.png") == read_image(folder / "alone.png"));
}

TEST(Exporter, WritesAFramesFilesAllOrNotAtAll) {
    const ScratchFolder folder;
    folder.write("color.png", "old");
    const std::vector<Take> takes(3, {0, {{folder / "color.png"}, {folder / "depth.png", Content::depth}}});
    EXPECT_REFUSED("depth.png: a depth of", Exporter({.depth_scale = 1e9}).write(turning_box(), takes));
    EXPECT_EQ(folder.list(), "color.png");
    EXPECT_EQ(folder.read("color.png"), "old");
}

TEST(Exporter, RefusesBeforeRendering) {
    const ScratchFolder folder;
    folder.write("file", "");
    const std::vector<Take> takes{{0, {{folder / "good.png"}}}, {1, {{folder / "file/bad.png"}}}};
    EXPECT_REFUSED("bad.png: Not a directory", Exporter().write(turning_box(), takes));
    EXPECT_REFUSED("a.bmp: the name must end in", render_to_file(turning_box(), folder / "a.bmp"));
    EXPECT_EQ(folder.list(), "file");
}

TEST(Exporter, WritesThroughLinksAndKeepsPermissions) {
    const ScratchFolder folder;
    folder.write("real.png", "old");
    fs::permissions(folder / "real.png", fs::perms(0640));
    fs::create_symlink("real.png", folder / "link.png");
    fs::create_symlink("later.png", folder / "dangling.png");
    fs::create_symlink("loop.png", folder / "loop.png");
    for (const char* link : {"link.png", "dangling.png"}) {
        render_to_file(turning_box(), folder / link);
        EXPECT_TRUE(fs::is_symlink(folder / link));
        EXPECT_EQ(read_image(folder / link).width(), 48);
    }
    EXPECT_EQ(fs::status(folder / "real.png").permissions(), fs::perms(0640));
    EXPECT_REFUSED("symbolic links", render_to_file(turning_box(), folder / "loop.png"));
}

TEST(Exporter, WritesIntoAPipe) {
    const ScratchFolder folder;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
    render_to_file(turning_box(), folder / "pipe");
    std::vector<uint8_t> bytes(1 << 16);
    bytes.resize(read(reader, bytes.data(), bytes.size()));
    close(reader);
    EXPECT_EQ(decode_image(bytes).height(), 32);
    EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

}  // namespace
}  // namespace rastrum::test

#include "model/support.h"

namespace rastrum::test {
namespace {

using Stl = Files;

const std::string kAsciiStl =
    "solid a name\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2.5 0 0\nvertex 0 2 "
    "0\nendloop\nendfacet\nendsolid\n";

// A row of triangles, each of area 1 and sharing a corner with the next.
std::string binary_stl(std::string title, uint32_t count, uint16_t spare = 0) {
    title.resize(80, ' ');
    title += bytes_of(count);
    for (uint32_t i = 0; i < count; ++i)
        title += bytes_of(Float3(0), Float3(i, 0, 0), Float3(i + 1, 0, 0), Float3(i, 2, 0), spare);
    return title;
}

TEST_F(Stl, TextIsReadHoweverItIsSaved) {
    for (const std::string& text :
         {kAsciiStl, replaced(kAsciiStl, "\n", "\r\n"), replaced(kAsciiStl, "\n", "\r"), "\xEF\xBB\xBF" + kAsciiStl,
          replaced(kAsciiStl, "vertex", "\tVERTEX"), replaced(kAsciiStl, "2.5", "+2,5E+000"),
          replaced(kAsciiStl, "0 0 1\n", "nan -1.#IND 1 "), kAsciiStl.substr(0, kAsciiStl.size() - 1)}) {
        const Loaded stl = load("pièce 1.STL", text);
        expect_tiling(stl.mesh(), 2.5);
        EXPECT_EQ(stl.warnings, "");
        EXPECT_EQ(stl.scene.settings.view.up, Vec3(0, 0, 1));
    }
}

TEST_F(Stl, BinaryMayStartWithSolid) {
    expect_tiling(load("a.stl", binary_stl("solid part", 3)).mesh(), 3);
    expect_tiling(load("a.stl", binary_stl("solid part", 3) + "\r\n").mesh(), 3);
}

TEST_F(Stl, CornersAreJoinedInEveryBlock) {
    const Loaded stl = load("a.stl", binary_stl("", 40000));
    expect_tiling(stl.mesh(), 40000);
    EXPECT_EQ(stl.mesh().positions.size(), 80002);
}

TEST_F(Stl, LongTextIsReadWhole) {
    std::string text;
    for (int solid = 0; solid < 6000; ++solid) text += kAsciiStl;
    expect_tiling(load("a.stl", text).mesh(), 15000);
    EXPECT_REFUSED("a.stl:54004: \"x\" is not a number", load("a.stl", text + replaced(kAsciiStl, "x 0 0", "x x 0")));
}

TEST_F(Stl, BothKindsOfColour) {
    EXPECT_EQ(load("a.stl", binary_stl("", 1, 0x8000 | 31)).mesh().colors[0], (Rgba8{0, 0, 255, 255}));
    EXPECT_EQ(load("a.stl", binary_stl("COLOR=abcd", 1, 31)).mesh().colors[0], (Rgba8{255, 0, 0, 255}));
    EXPECT_EQ(load("a.stl", binary_stl("COLOR=abcd", 1, 0x8000)).mesh().colors[0], (Rgba8{97, 98, 99, 255}));
    EXPECT_TRUE(load("a.stl", binary_stl("", 1)).mesh().colors.empty());
}

// It has more blocks than are joined at once.
TEST_F(Stl, OneLateColourLeavesTheOtherFacetsPlain) {
    std::string file = binary_stl("", 600000);
    file.replace(file.size() - 2, 2, bytes_of(uint16_t{0x8000 | 31}));
    const PackedMesh mesh = load("a.stl", file).mesh();
    expect_tiling(mesh, 600000);
    EXPECT_EQ(std::ranges::count(mesh.colors, Rgba8{204, 204, 204, 255}), mesh.positions.size() - 3);
    EXPECT_EQ(mesh.colors[mesh.indices[mesh.indices.size() - 1]], (Rgba8{0, 0, 255, 255}));
}

TEST_F(Stl, DamageIsNamed) {
    EXPECT_REFUSED("declares 3 triangles, and has room for 2", load("a.stl", binary_stl("solid", 3).substr(0, 200)));
    EXPECT_REFUSED("\"endsolid\" is missing", load("a.stl", replaced(kAsciiStl, "endsolid", "")));
    EXPECT_REFUSED("three vertices", load("a.stl", replaced(kAsciiStl, "vertex 0 2 0", "")));
    EXPECT_REFUSED("a.stl:5: a coordinate is not finite", load("a.stl", replaced(kAsciiStl, "2.5", "nan")));
    EXPECT_REFUSED("not finite", load("a.stl", replaced(binary_stl("", 1), bytes_of(2.0f), bytes_of(INFINITY))));
    EXPECT_REFUSED("nothing to draw", load("a.stl", binary_stl("", 0)));
    EXPECT_TRUE(load("a.stl", binary_stl("", 1) + std::string(100, 'x')).warned("100 bytes after"));
}

}  // namespace
}  // namespace rastrum::test

#include <random>

#include "model/support.h"

namespace rastrum::test {
namespace {

using Ply = Files;

std::string ply_vertices(int count, const std::string& format = "ascii", const std::string& type = "float") {
    return "ply\nformat " + format + " 1.0\nelement vertex " + std::to_string(count) + "\nproperty " + type +
           " x\nproperty " + type + " y\nproperty " + type + " z\n";
}

std::string ply_faces(int count) {
    return "element face " + std::to_string(count) + "\nproperty list uchar int vertex_indices\n";
}

// Its fan would fold over the notch.
const std::string kDartPly = ply_vertices(4) + ply_faces(1) + "end_header\n0 0 0\n2 1 0\n4 0 0\n2 3 0\n4 0 1 2 3\n";

TEST_F(Ply, TextIsReadHoweverItIsSaved) {
    for (const std::string& text : {kDartPly, replaced(kDartPly, "\n", "\r\n"), replaced(kDartPly, "\n", "\r"),
                                    "\xEF\xBB\xBF" + kDartPly, replaced(kDartPly, "\n", " \n\n")}) {
        const Loaded ply = load("a.PLY", text);
        expect_tiling(ply.mesh(), 4);
        EXPECT_EQ(ply.warnings, "");
    }
}

TEST_F(Ply, LongFilesOfMixedPolygonsAgreeInAllEncodings) {
    constexpr int kColumns = 20001;
    for (const std::string format : {"ascii", "binary_little_endian", "binary_big_endian"}) {
        std::string bytes = ply_vertices(2 * kColumns, format) + ply_faces(kColumns - 1) + "end_header\n";
        const auto put = [&](auto number, char end) {
            std::string raw = bytes_of(number);
            if (format == "binary_big_endian") std::reverse(raw.begin(), raw.end());
            bytes += format == "ascii" ? std::to_string(int(number)) + end : raw;
        };
        for (int i = 0; i < 2 * kColumns; ++i) put(float(i >> 1), ' '), put(float(i & 1), ' '), put(0.0f, '\n');
        for (int i = 0; i < kColumns - 1; ++i) {
            put(uint8_t(3 + i % 2), ' '), put(2 * i, ' '), put(2 * i + 2, ' ');
            if (i % 2 == 1) put(2 * i + 3, ' ');
            put(2 * i + 1, '\n');
        }
        expect_tiling(load("a.ply", bytes).mesh(), 15000);
        EXPECT_REFUSED("cut short", load("a.ply", bytes.substr(0, bytes.size() - 30)));
    }
}

TEST_F(Ply, PlainTrianglesAreThoseOfTheGeneralPath) {
    const std::string cube = bytes_in(sample_file("PLY/cube_binary.ply"));
    const size_t faces = cube.size() - size_t{12} * 13;
    std::string flagged = replaced(cube.substr(0, faces), "end_header", "property uchar flags\nend_header");
    for (size_t at = faces; at < cube.size(); at += 13) flagged += cube.substr(at, 13) + 'f';
    const Loaded plain = load("a.ply", cube), general = load("b.ply", flagged);
    EXPECT_TRUE(std::ranges::equal(plain.mesh().indices, general.mesh().indices));
    EXPECT_REFUSED("uses vertex 4294967295", load("a.ply", cube.substr(0, cube.size() - 4) + bytes_of(-1)));
}

TEST_F(Ply, SurveyCoordinatesKeepTheirMillimetres) {
    const Vec3 far(500000.001, 6000000.002, 100);
    const std::string header = ply_vertices(2, "binary_little_endian", "double") + "end_header\n";
    const Box3 box = load("a.ply", header + bytes_of(far, far + 0.003)).bounds();
    EXPECT_LT(glm::distance(box.min, far) + glm::distance(box.max, far + 0.003), 1e-8);
}

TEST_F(Ply, PointsKeepTheirColoursWhenUnseenOnesAreDropped) {
    const Loaded ply = load("a.ply", ply_vertices(2) +
                                         "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                                         "end_header\nnan nan nan 1 2 3\n1 2 3 4 5 6\n");
    EXPECT_EQ(ply.count(Topology::points), 1);
    EXPECT_EQ(ply.mesh().colors[0], (Rgba8{4, 5, 6, 255}));
    EXPECT_EQ(ply.material().color, Float4(1));
    EXPECT_TRUE(ply.warned("1 points have no finite position"));
}

// The larger is estimated from a sample.
TEST_F(Ply, ABareCloudGetsTheNormalsOfItsSurface) {
    for (const int count : {3000, 200000}) {
        std::mt19937 random(1);
        std::normal_distribution<float> spread;
        std::string file = ply_vertices(count, "binary_little_endian") + "end_header\n";
        for (int i = 0; i < count; ++i)
            file += bytes_of(glm::normalize(Float3{spread(random), spread(random), spread(random)}));
        const PackedMesh cloud = load("a.ply", file).mesh();
        ASSERT_EQ(cloud.normals.size(), count);
        for (int i = 0; i < count; ++i) ASSERT_GT(std::abs(glm::dot(cloud.normals[i], cloud.positions[i])), 0.97) << i;
    }
}

TEST_F(Ply, ACloudWithNoSurfaceStillGetsUnitNormals) {
    std::string file = ply_vertices(2000, "binary_little_endian") + "end_header\n";
    for (int i = 0; i < 2000; ++i) file += bytes_of(Float3(std::min(i, 1000), 0, 0));
    const PackedMesh cloud = load("a.ply", file).mesh();
    ASSERT_EQ(cloud.normals.size(), 2000);
    for (const Float3& normal : cloud.normals) ASSERT_NEAR(glm::length(normal), 1, 1e-6);
}

TEST_F(Ply, FacesMayHaveTheirOwnCoordinatesAndColours) {
    write("skin.png", png_of({1, 2, 3, 255}));
    const std::string start = ply_vertices(3) + "comment TextureFile skin.png\n" + ply_faces(1);
    const std::string body = "end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 ";
    const Loaded textured = load("a.ply", start + "property list uchar float texcoord\n" + body + "6 0 0 1 0.25 0 1\n");
    EXPECT_EQ(textured.mesh().uvs[0][1], Float2(1, 0.75));
    EXPECT_EQ(first_texel(textured.material().color_map.texture), (Rgba8{1, 2, 3, 255}));
    const Loaded painted =
        load("a.ply", start + "property float red\nproperty float green\nproperty float blue\n" + body + "1 0.2 0\n");
    EXPECT_EQ(painted.mesh().colors[2], (Rgba8{255, 51, 0, 255}));
}

TEST_F(Ply, StripsAndEdges) {
    const Loaded ply = load("a.ply", ply_vertices(4) +
                                         "element tristrips 1\nproperty list int int vertex_indices\n"
                                         "element edge 1\nproperty int vertex1\nproperty int vertex2\n"
                                         "end_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n8 0 1 2 3 -1 0 1 2\n0 3\n");
    expect_tiling(ply.mesh(), 1.5);
    EXPECT_EQ(ply.count(Topology::lines), 1);
}

TEST_F(Ply, DamageIsNamed) {
    EXPECT_REFUSED("a.ply:14: the index 9 is out of range", load("a.ply", replaced(kDartPly, "1 2 3", "1 2 9")));
    EXPECT_REFUSED("declares 4000000000 of \"vertex\"", load("a.ply", replaced(kDartPly, "vertex 4", "vertex 4e9")));
    EXPECT_REFUSED("a.ply:11: the line has more values", load("a.ply", replaced(kDartPly, "2 1 0", "2 1 0 0")));
    EXPECT_REFUSED("\"real\" is no type", load("a.ply", replaced(kDartPly, "float", "real")));
    EXPECT_REFUSED("not finite", load("a.ply", replaced(kDartPly, "2 1 0", "2 inf 0")));
    EXPECT_TRUE(load("a.ply", kDartPly + "3 0 1 2\n").warned("what follows"));
}

}  // namespace
}  // namespace rastrum::test

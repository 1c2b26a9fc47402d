#include <filesystem>

#include "model/support.h"

namespace rastrum::test {
namespace {

using Obj = Files;

const std::string kSquareObj = "v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\nf 1 2 3 4\n";
const std::string kPaintedObj = "mtllib my lib.mtl\nusemtl paint\n" + kSquareObj;

TEST_F(Obj, TextIsReadHoweverItIsSaved) {
    for (const std::string& text :
         {kSquareObj, replaced(kSquareObj, "\n", "\r\n"), replaced(kSquareObj, "\n", "\r"), "\xEF\xBB\xBF" + kSquareObj,
          replaced(kSquareObj, " ", " \\\r\n\t"), replaced(kSquareObj, "\n", " # C:\\\n"),
          replaced(kSquareObj, ".", ","), replaced(kSquareObj, "1 2 3 4\n", "-4/ -3// -2/1/1 -1")}) {
        const Loaded obj = load("a.OBJ", text);
        expect_tiling(obj.mesh(), 1.5);
        EXPECT_EQ(obj.warnings, "");
    }
}

TEST_F(Obj, RelativeIndicesAndMaterialsCarryAcrossALongFile) {
    write("my lib.mtl", "newmtl paint\nKd 1 0 0\n");
    std::string text = kPaintedObj;
    for (int i = 1; i < 20000; ++i) text += replaced(kSquareObj, "1 2 3 4", "-4 -3 \\\n -2 -1");
    const Loaded obj = load("a.obj", text);
    EXPECT_EQ(obj.parts().size(), 1);
    EXPECT_EQ(obj.mesh().positions.size(), 80000);
    expect_tiling(obj.mesh(), 30000);
}

TEST_F(Obj, AVertexIsSplitOnlyWhereItsAttributesDiffer) {
    const Loaded obj = load("a.obj", replaced(kSquareObj, "f 1 2 3 4",
                                              "vt 0 0.25\nvt 1 1\nvn 0 0 5\nvn 0 0 0\n"
                                              "f 1/1/1 2/1/1 3/1/1\nf 1/1/1 3/2/1 4/1/2"));
    ASSERT_EQ(obj.mesh().positions.size(), 5);
    EXPECT_EQ(obj.mesh().uvs[0][0], Float2(0, 0.75));
    for (const Float3& normal : obj.mesh().normals) EXPECT_EQ(normal, Float3(0, 0, 1));
}

TEST_F(Obj, AnySizeAndPlaceIsKept) {
    const Box3 far = load("a.obj", "v 1e9 0 0\nv 1000000000.001 0 0\nv 1e9 0.001 0\nf 1 2 3\n").bounds();
    EXPECT_NEAR(far.size().x, 0.001, 1e-6);
    for (const std::string size : {"1e-42", "1e-20", "1e20", "1e45"}) {
        const Loaded obj = load("a.obj", replaced("v 0 0 0\nv S 0 0\nv 0 S 0\nf 1 2 3\n", "S", size));
        EXPECT_NEAR(obj.bounds().max.x / std::stod(size), 1, 1e-6);
    }
}

TEST_F(Obj, MaterialsHaveTheirTerms) {
    write("My Lib.MTL",
          "\xEF\xBB\xBFnewmtl paint\r\nKd 1 0.5 0\r\nKs 1\r\nNs 50\r\nTr 0.25\r\nnewmtl other\r\nKd 0 0 0");
    const Material paint = load("a.obj", kPaintedObj).material();
    EXPECT_CLOSE(paint.color, Vec3(1, 0.21404, 0));
    EXPECT_EQ(paint.color.a, 0.75f);
    EXPECT_EQ(paint.alpha_mode, AlphaMode::blend);
    EXPECT_EQ(paint.specular, Float3(1));
    EXPECT_EQ(paint.shininess, 50);
}

TEST_F(Obj, TexturesAreFoundWhereTheirAuthorsMeant) {
    write("Textures/Café wall.png", png_of({9, 8, 7, 255}));
    for (const char* name : {"textures\\Café WALL.PNG", "C:\\Users\\me\\Textures\\Café wall.png", "Caf\xE9 wall.png",
                             "-s 2 4 1 -clamp on -o 0.5 \"./Textures/Café wall.png\" "}) {
        write("my lib.mtl", std::string("newmtl paint\nKd 0 0 0\nmap_Kd ") + name);
        const Material paint = load("a.obj", kPaintedObj).material();
        ASSERT_TRUE(paint.color_map) << name;
        EXPECT_EQ(first_texel(paint.color_map.texture), (Rgba8{9, 8, 7, 255}));
        EXPECT_EQ(paint.color, Float4(1));
        if (name[0] != '-') continue;
        EXPECT_EQ(paint.color_map.transform({1, 1 - 0.25}), Vec2(2.5, 1 - 1));
        EXPECT_EQ(paint.color_map.sampler.wrap_u, Wrap::clamp);
    }
}

TEST_F(Obj, TexturesElsewhereAreReadOnlyWhenAllowed) {
    const auto has_map = [&](const std::string& name) {
        write("upload/my lib.mtl", "newmtl paint\nmap_Kd " + name);
        return bool(load("upload/a.obj", kPaintedObj).material().color_map);
    };
    const std::filesystem::path secret = write("private/secret.png", png_of({1, 2, 3, 255}));
    write("Maps/shared.png", png_of({4, 5, 6, 255}));
    EXPECT_TRUE(has_map("../maps/shared.png"));
    for (const std::string& name :
         {secret.native(), std::string("../private/secret.png"), std::string("..\\Maps\\..\\private\\secret.png")})
        EXPECT_FALSE(has_map(name)) << name;
    setenv("RASTRUM_ALLOW", secret.parent_path().c_str(), 1);
    EXPECT_TRUE(has_map("../private/secret.png"));
    unsetenv("RASTRUM_ALLOW");
}

TEST_F(Obj, PhongMaterialsGetACurveThatKeepsDarkColours) {
    write("my lib.mtl", "newmtl paint\nKd 0.2 0.2 0.2\n");
    EXPECT_EQ(load("a.obj", kPaintedObj).scene.settings.output.tone_map, ToneMap::soft);
}

TEST_F(Obj, SingleMapsJoinTheChannelsThatHoldThem) {
    write("color.png", png_of({10, 20, 30, 255}));
    write("grey.png", png_of({99, 99, 99, 255}));
    write("normals.png", png_of({128, 128, 255, 255}));
    write("my lib.mtl",
          "newmtl paint\nmap_Kd color.png\nmap_d grey.png\nmap_Pr grey.png\nmap_Bump -bm 2 normals.png\n");
    const Material paint = load("a.obj", kPaintedObj).material();
    EXPECT_EQ(first_texel(paint.color_map.texture), (Rgba8{10, 20, 30, 99}));
    EXPECT_EQ(first_texel(paint.metallic_roughness_map.texture), (Rgba8{255, 99, 255, 255}));
    EXPECT_EQ(paint.shading, Shading::pbr);
    EXPECT_TRUE(paint.normal_map && !paint.bump_map);
    EXPECT_EQ(paint.normal_scale, 2);
}

TEST_F(Obj, WhatIsMissingIsNamed) {
    EXPECT_TRUE(load("a.obj", kPaintedObj).warned("a.obj: the material library my lib.mtl is missing"));
    write("cut.png", png_of({}).substr(0, 40));
    write("my lib.mtl", "newmtl paint\nmap_Kd gone.png\nmap_Ks cut.png\n");
    const Loaded obj = load("a.obj", kPaintedObj + "usemtl gold\nf 1 2 3\ncurv 0 1 1 2\n");
    for (const char* words :
         {"gone.png is missing", "cut.png is left out: the PNG is damaged", "material gold", "\"curv\""})
        EXPECT_TRUE(obj.warned(words)) << obj.warnings;
    EXPECT_FALSE(obj.scene.materials[0].color_map || obj.scene.materials[0].specular_map);
}

TEST_F(Obj, DamageIsNamed) {
    EXPECT_REFUSED("a.obj:6: the index 5 is out of range", load("a.obj", kSquareObj + "f 1 2 5\n"));
    EXPECT_REFUSED("a.obj:6: the index -5 is out of range", load("a.obj", kSquareObj + "f 1 2 -5\n"));
    EXPECT_REFUSED("a.obj:6: it is cut short", load("a.obj", kSquareObj + "f 1 2"));
    EXPECT_REFUSED("a.obj:2: \"1.5x\" is not a number", load("a.obj", replaced(kSquareObj, "1.5", "1.5x")));
    EXPECT_REFUSED("a.obj:2: a coordinate is not finite", load("a.obj", replaced(kSquareObj, "1.5", "nan")));
    EXPECT_REFUSED("zero bytes", load("a.obj", kSquareObj + std::string(9, '\0')));
    write("my lib.mtl", "\nnewmtl paint\nKd red\n");
    EXPECT_REFUSED("my lib.mtl:3: \"red\" is not a number", load("a.obj", kPaintedObj));
}

}  // namespace
}  // namespace rastrum::test

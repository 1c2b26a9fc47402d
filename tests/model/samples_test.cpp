// Real files, from Assimp's test models.
#include "model/support.h"

namespace rastrum::test {
namespace {

Loaded sample(const std::string& name) { return Loaded(sample_file(name)); }

TEST(Samples, HaveTheirTriangles) {
    const std::map<std::string, size_t> counts{
        {"OBJ/spider.obj", 1368},        {"OBJ/WusonOBJ.obj", 3732},
        {"OBJ/box_UTF16BE.obj", 12},     {"OBJ/testmixed.obj", 12},
        {"OBJ/number_formats.obj", 1},   {"STL/Spider_ascii.stl", 1368},
        {"STL/Spider_binary.stl", 1368}, {"STL/3DSMaxExport.STL", 2000},
        {"STL/formatDetection", 1},      {"STL/triangle_with_two_solids.stl", 2},
        {"PLY/Wuson.ply", 3732},         {"PLY/cube.ply", 12},
        {"PLY/cube_binary.ply", 12},     {"glTF2/BoxBadNormals-glTF-Binary/BoxBadNormals.glb", 12}};
    for (const auto& [name, count] : counts) EXPECT_EQ(sample(name).count(), count) << name;
    EXPECT_EQ(sample("OBJ/testline.obj").count(Topology::lines), 18);
    EXPECT_EQ(sample("OBJ/point_cloud.obj").mesh().normals.size(), 3);
    EXPECT_EQ(sample("PLY/issue623.ply").count(Topology::points), 24);
}

TEST(Samples, APolygonKeepsItsHole) {
    const Loaded obj = sample("OBJ/concave_polygon.obj");
    for (const Vec3 area : areas(obj.mesh())) EXPECT_GE(area.x, 0);
}

TEST(Samples, TheBoxIsTheSameInEveryPackaging) {
    for (const char* name :
         {"glTF2/BoxTextured-glTF/BoxTextured.gltf", "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb",
          "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf", "glTF/BoxTextured-glTF/BoxTextured.gltf",
          "glTF2/BoxTextured-glTF-pbrSpecularGlossiness/BoxTextured.gltf"}) {
        const Loaded box = sample(name);
        EXPECT_EQ(box.count(), 12) << name;
        EXPECT_CLOSE(box.bounds().size(), Vec3(1)) << name;
        ASSERT_TRUE(box.material().color_map) << name;
        EXPECT_EQ(box.material().color_map.texture->width(), 211) << name;
    }
}

TEST(Samples, ListTheirOtherFiles) {
    EXPECT_EQ(sample("OBJ/spider.obj").scene.files.size(), 5);
    const std::string folder = sample_file("glTF2/BoxTextured-glTF/");
    EXPECT_EQ(Loaded(folder + "BoxTextured.gltf").scene.files,
              (std::vector{folder + "BoxTextured0.bin", folder + "CesiumLogoFlat.png"}));
}

TEST(Samples, EveryPrimitiveModeDrawsTheSquare) {
    const std::string start = "glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_";
    for (const char* number : {"04", "05", "06", "11", "12", "13", "14", "15"})
        expect_tiling(sample(start + number + ".gltf").mesh(), 1);
    for (const char* number : {"01", "02", "03", "08", "09", "10"})
        EXPECT_EQ(sample(start + number + ".gltf").count(Topology::lines), 4) << number;
    for (const char* number : {"00", "07"}) EXPECT_EQ(sample(start + number + ".gltf").count(Topology::points), 1024);
}

TEST(Samples, DracoGivesTheEngineThatThePlainFileHas) {
    const Loaded plain = sample("glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb");
    const Loaded draco = sample("glTF2/draco/2CylinderEngine.gltf");
    EXPECT_EQ(draco.parts().size(), plain.parts().size());
    EXPECT_LT(glm::distance(draco.bounds().size(), plain.bounds().size()), 1);
    EXPECT_EQ(draco.material().color, plain.material().color);
}

TEST(Samples, CamerasAreKeptButNotChosen) {
    const Scene scene = sample("glTF2/cameras/Cameras.gltf").scene;
    EXPECT_EQ(scene.nodes[1].camera->fov, 0.7);
    EXPECT_EQ(scene.nodes[2].camera->projection, Projection::orthographic);
    EXPECT_EQ(scene.nodes[2].camera->height, 2);
    EXPECT_EQ(scene.settings.view.camera, View::kFramingCamera);
}

TEST(Samples, TexturesTurnCounterClockwise) {
    const Scene scene = sample("glTF2/textureTransform/TextureTransformTest.gltf").scene;
    const auto turned = std::find_if(scene.materials.begin(), scene.materials.end(),
                                     [](const Material& material) { return material.name == "Rotation"; });
    EXPECT_CLOSE(Vec3(turned->color_map.transform({1, 0}), 0), Vec3(std::cos(kPi / 8), -std::sin(kPi / 8), 0));
}

TEST(Samples, SkinsAndMorphsMove) {
    // After a second, the upper joint has turned a quarter about the strip's middle.
    const Loaded strip = sample("glTF2/simple_skin/simple_skin.gltf");
    EXPECT_NEAR(strip.bounds(0).max.y, 2, 1e-3);
    EXPECT_NEAR(strip.bounds(1).max.y, 1.5, 1e-2);
    const Loaded cube = sample("glTF2/glTF-Sample-Models/AnimatedMorphCube-glTF/AnimatedMorphCube.gltf");
    EXPECT_EQ(cube.mesh().morph_targets.size(), 2);
    const Vec3 size = cube.bounds(1.3).size();
    EXPECT_LT(size.x * size.y * size.z, 8 / 2);
}

TEST(Samples, AssimpsFormatsComeWhole) {
    const Loaded duck = sample("Collada/duck.dae");
    EXPECT_EQ(duck.count(), 4212);
    EXPECT_EQ(duck.scene.settings.lighting, Lighting::studio);
    EXPECT_EQ(duck.material().color_map.texture->width(), 512);
    const Loaded walker = sample("X/Testwuson.X");
    EXPECT_FALSE(walker.scene.skins.empty());
    EXPECT_GT(glm::distance(walker.bounds(0).min, walker.bounds(0.4).min), 0.01);
    EXPECT_EQ(sample("3MF/box.3mf").scene.settings.view.up, Vec3(0, 0, 1));
}

TEST(Samples, UnsoundOnesAreRefused) {
    const std::map<std::string, const char*> causes{
        {"glTF2/BoxWithInfinites-glTF-Binary/BoxWithInfinites.glb", "not finite"},
        {"glTF2/IndexOutOfRange/IndexOutOfRange.gltf", "uses vertex 255"},
        {"glTF2/MissingBin/BoxTextured.gltf", "BoxTextured0.bin is missing"},
        {"glTF2/RecursiveNodes/RecursiveNodes.gltf", "its own ancestor"},
        {"glTF2/SchemaFailures/sceneWrongType.gltf", "scene: must be a number"},
        {"glTF2/TestNoRootNode/SceneWithoutNodes.gltf", "nothing to draw"},
        {"glTF2/wrongTypes/badArray.gltf", "meshes[0].primitives: must be an array"},
        {"PLY/pond.0.ply", "declares 70051"},
        {"invalid/malformed.obj", "malformed.obj:23: the index 12"},
        {"invalid/empty.3ds", "empty.3ds: it is empty"},
        {"invalid/OutOfMemory.off", "too much memory"},
        {"invalid/readme.txt", "no known format"}};
    for (const auto& cause : causes) EXPECT_REFUSED(cause.second, sample(cause.first)) << cause.first;
}

}  // namespace
}  // namespace rastrum::test

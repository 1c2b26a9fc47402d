#include <meshoptimizer.h>

#include "model/support.h"

namespace rastrum::test {
namespace {

// One triangle, with room for more at each word in capitals.
const std::string kTriangleGltf = R"({"asset": {"version": "2.0"}, ROOT
    "nodes": [{NODE "mesh": 0}], "meshes": [{"primitives": [{PRIMITIVE "attributes": {ATTRIBUTES "POSITION": 0}}]}],
    "accessors": [{ACCESSOR "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3} ARRAYS],
    "bufferViews": [{VIEW "buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36, "byteLength": 64}],
    "buffers": [{"uri": "a%20b.bin", "byteLength": 100}]})";

class Gltf : public Files {
protected:
    // `data` is the second buffer view's.
    Loaded triangle(const std::map<std::string, std::string>& changes, std::string data = "") const {
        data.resize(64);
        write("a b.bin", bytes_of(Float3(0), Float3(1, 0, 0), Float3(0, 1, 0)) + data);
        std::string text = kTriangleGltf;
        for (const auto& [old, with] : changes) text = replaced(text, old, with);
        for (const char* room : {"ROOT", "NODE", "PRIMITIVE", "ATTRIBUTES ", "ACCESSOR", "ARRAYS", "VIEW"})
            text = replaced(text, room, "");
        return load("a.gltf", text);
    }
};

TEST_F(Gltf, SparseValuesReplaceOthers) {
    const Loaded gltf = triangle({{"ACCESSOR", R"("sparse": {"count": 1, "values": {"bufferView": 1, "byteOffset": 4},
                                                  "indices": {"bufferView": 1, "componentType": 5125}},)"}},
                                 bytes_of(2, Float3(0, 6, 0)));
    expect_tiling(gltf.mesh(), 3);
    EXPECT_EQ(gltf.mesh().crease_angle, 0);
}

TEST_F(Gltf, IntegersAreNormalizedAndColoursAreLinear) {
    const Loaded gltf = triangle(
        {{"ATTRIBUTES", R"("NORMAL": 1, "COLOR_0": 2,)"},
         {"\"byteOffset\": 36,", "\"byteOffset\": 36, \"byteStride\": 8,"},
         {"ARRAYS", R"(, {"bufferView": 1, "componentType": 5120, "normalized": true, "type": "VEC3", "count": 3},
             {"bufferView": 1, "byteOffset": 4, "componentType": 5121, "normalized": true, "type": "VEC4", "count": 3})"}},
        std::string(8, '\0') + bytes_of(0x800000, Rgba8{255, 55, 0, 51}));
    EXPECT_EQ(gltf.mesh().normals[1], Float3(0, 0, -1));
    EXPECT_EQ(gltf.mesh().colors[1], (Rgba8{255, 128, 0, 51}));
}

TEST_F(Gltf, MeshoptStreamsAreDecoded) {
    const std::array<Float3, 3> corners{Float3(0), Float3(2, 0, 0), Float3(0, 2, 0)};
    std::string stream(meshopt_encodeVertexBufferBound(3, 12), '\0');
    stream.resize(
        meshopt_encodeVertexBuffer(reinterpret_cast<uint8_t*>(stream.data()), stream.size(), &corners, 3, 12));
    ASSERT_LE(stream.size(), 64);
    const std::string view = R"("extensions": {"EXT_meshopt_compression": {"buffer": 0, "byteOffset": 36, "count": 3,
        "byteStride": 12, "mode": "ATTRIBUTES", "byteLength": )" +
                             std::to_string(stream.size()) + "}},";
    expect_tiling(triangle({{"VIEW", view}}, stream).mesh(), 2);
    EXPECT_REFUSED("is damaged", triangle({{"VIEW", view}}));
}

TEST_F(Gltf, InstancesShareTheirMesh) {
    const Loaded gltf =
        triangle({{"NODE", R"("extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}},)"}});
    EXPECT_EQ(gltf.count(), 3);
    EXPECT_EQ(&gltf.mesh(0), &gltf.mesh(2));
    EXPECT_CLOSE(gltf.bounds().max, Vec3(2, 2, 0));
}

TEST_F(Gltf, OnlyTheChosenSceneIsDrawn) {
    const Loaded gltf = triangle({{"ROOT", R"("scene": 1, "scenes": [{"nodes": [1]}, {"nodes": [0]}],)"},
                                  {"NODE", R"("mesh": 0, "translation": [0, 0, 5]}, {)"}});
    EXPECT_EQ(gltf.count(), 1);
    EXPECT_CLOSE(gltf.bounds().min, Vec3(0, 0, 5));
}

TEST_F(Gltf, ItsLightsAreUsedIfTheyGiveAPicture) {
    const auto lit = [&](const std::string& intensity) {
        return triangle({{"ROOT", R"("extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional",
                                     "intensity": )" +
                                      intensity + "}]}},"},
                         {"NODE", R"("extensions": {"KHR_lights_punctual": {"light": 0}},)"}})
            .scene;
    };
    EXPECT_EQ(lit("3").settings.lighting, Lighting::automatic);
    EXPECT_EQ(lit("683").settings.lighting, Lighting::studio);
    EXPECT_EQ(lit("683").nodes[0].light->intensity, 683);
}

TEST_F(Gltf, GlassHasItsTerms) {
    const Material glass = triangle({{"PRIMITIVE", R"("material": 0,)"}, {"ROOT", R"("materials": [{"extensions": {
        "KHR_materials_transmission": {"transmissionFactor": 0.5}, "KHR_materials_ior": {"ior": 1.25},
        "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 2}}}],)"}})
                               .material();
    EXPECT_EQ(Vec4(glass.transmission, glass.ior, glass.attenuation_distance, glass.metallic), Vec4(0.5, 1.25, 2, 1));
    EXPECT_FALSE(glass.thin || glass.double_sided);
}

TEST_F(Gltf, AClearCoatHasItsTermsAndMaps) {
    const std::vector<Material> materials =
        load_model(sample_file("glTF2/ClearCoat-glTF/ClearCoatTest.gltf")).materials;
    const auto named = [&](std::string_view name) { return *std::ranges::find(materials, name, &Material::name); };
    EXPECT_EQ(named("Simple_Base").coat, 0);
    EXPECT_EQ(named("Simple_Coated").coat, 1);
    EXPECT_EQ(named("Simple_Coated").coat_roughness, 0.03f);
    EXPECT_TRUE(named("Partial_Coated").coat_map);
    EXPECT_TRUE(named("RoughVariations_Coated").coat_roughness_map);
    EXPECT_FALSE(named("BaseNorm_Coated").coat_normal_map);
    EXPECT_TRUE(named("CoatNorm_Coated").coat_normal_map);
}

TEST_F(Gltf, DamageIsNamed) {
    EXPECT_REFUSED("accessors[0]: reaches past the end", triangle({{"\"count\": 3", "\"count\": 4"}}));
    EXPECT_REFUSED("too many for a file of this size", triangle({{"\"count\": 3", "\"count\": 4e9"}}));
    EXPECT_REFUSED("a b.bin is cut short", triangle({{"100", "101"}}));
    EXPECT_REFUSED("nodes[0].mesh: 7 is out of range", triangle({{"\"mesh\": 0", "\"mesh\": 7"}}));
    EXPECT_REFUSED("its own ancestor", triangle({{"NODE", R"("children": [0],)"}}));
    EXPECT_REFUSED("requires the extension EXT_new", triangle({{"ROOT", R"("extensionsRequired": ["EXT_new"],)"}}));
    EXPECT_REFUSED("is not valid JSON", load("a.gltf", kTriangleGltf.substr(0, 20)));
    const std::string glb = bytes_in(sample_file("glTF2/BoxTextured-glTF-Binary/BoxTextured.glb"));
    EXPECT_REFUSED("declares 4696 bytes, and has 4000", load("a.glb", glb.substr(0, 4000)));
}

TEST_F(Gltf, AFileElsewhereIsNoBuffer) {
    write("notes.txt", std::string(100, 'x'));
    EXPECT_REFUSED("outside the model's folder", load("upload/a.gltf", R"({"asset": {"version": "2.0"},
        "buffers": [{"uri": "../notes.txt", "byteLength": 1}], "bufferViews": [{"buffer": 0, "byteLength": 1}],
        "images": [{"bufferView": 0}], "textures": [{"source": 0}], "materials": [{"normalTexture": {"index": 0}}]})"));
}

}  // namespace
}  // namespace rastrum::test

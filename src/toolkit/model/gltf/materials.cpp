#include "toolkit/model/gltf/reader.h"
#include "toolkit/model/input/paths.h"

namespace rastrum::model {
namespace {

Wrap gltf_wrap(const Json& code) {
    return code.count(0) == 33071 ? Wrap::clamp : code.count(0) == 33648 ? Wrap::mirror : Wrap::repeat;
}

Sampler gltf_sampler(const Json& sampler) {
    constexpr size_t kNearest = 9728, kLinear = 9729;
    const size_t minifier = sampler["minFilter"].count(0);
    return {gltf_wrap(sampler["wrapS"]), gltf_wrap(sampler["wrapT"]), sampler["magFilter"].count(0) != kNearest,
            minifier != kNearest && minifier != kLinear};
}

// The rotation is counter-clockwise on the picture, where v points down.
Transform gltf_uv_transform(const Json& transform) {
    return Transform::translation(transform["offset"].vector(Vec2(0))) *
           Transform::rotation(-transform["rotation"].number(0)) *
           Transform::scaling(transform["scale"].vector(Vec2(1)));
}

template <int N>
glm::vec<N, float> gltf_color(const Json& color, double fallback) {
    return glm::clamp(color.vector(Vec<N>(fallback)), 0.0, 1.0);
}

class GltfMaterialReader {
public:
    explicit GltfMaterialReader(GltfDocument& document)
        : document_(document),
          textures_(document.root["textures"].items()),
          images_(document.root["images"].items()),
          samplers_(document.root["samplers"].items()) {}

    Material read(const Json& json) {
        Material material{.name = std::string(json["name"].text(""))};
        const Json classic = json.extension("KHR_materials_pbrSpecularGlossiness");
        classic ? read_specular_glossiness(classic, material) : read_pbr(json["pbrMetallicRoughness"], material);
        if (json.extension("KHR_materials_unlit")) material.shading = Shading::unlit;
        const std::string_view alpha = json["alphaMode"].text("OPAQUE");
        material.alpha_mode = alpha == "BLEND"  ? AlphaMode::blend
                              : alpha == "MASK" ? AlphaMode::mask
                                                : AlphaMode::opaque;
        material.alpha_cutoff = float(json["alphaCutoff"].number(0.5));
        material.double_sided = json["doubleSided"].flag(false);
        read_details(json, material);
        read_transmission(json, material);
        read_coat(json.extension("KHR_materials_clearcoat"), material);
        return material;
    }

private:
    void read_pbr(const Json& pbr, Material& material) {
        material.color = gltf_color<4>(pbr["baseColorFactor"], 1);
        material.color_map = read_map(pbr["baseColorTexture"]);
        material.metallic = pbr["metallicFactor"].fraction(1);
        material.roughness = pbr["roughnessFactor"].fraction(1);
        material.metallic_roughness_map = read_map(pbr["metallicRoughnessTexture"]);
    }

    // The Phong terms have a coloured highlight and its map. A GGX lobe is as wide as an exponent of 2 / alpha^2 - 2.
    void read_specular_glossiness(const Json& json, Material& material) {
        material.shading = Shading::phong;
        material.color = gltf_color<4>(json["diffuseFactor"], 1);
        material.color_map = read_map(json["diffuseTexture"]);
        material.specular = gltf_color<3>(json["specularFactor"], 1);
        material.specular_map = read_map(json["specularGlossinessTexture"]);
        const float roughness = std::clamp(1 - json["glossinessFactor"].fraction(1), 0.3f, 0.8f);
        material.shininess = 2 / (roughness * roughness * roughness * roughness) - 2;
    }

    void read_details(const Json& json, Material& material) {
        const double strength = json.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
        material.emission = glm::clamp(json["emissiveFactor"].vector(Vec3(0)) * strength, 0.0, 1e6);
        material.emission_map = read_map(json["emissiveTexture"]);
        if (material.shading == Shading::unlit) material.emission = Float3(0);
        material.normal_map = read_map(json["normalTexture"]);
        material.normal_scale = float(json["normalTexture"]["scale"].number(1));
        material.occlusion_map = read_map(json["occlusionTexture"]);
        material.occlusion_strength = json["occlusionTexture"]["strength"].fraction(1);
    }

    void read_transmission(const Json& json, Material& material) {
        const Json transmission = json.extension("KHR_materials_transmission");
        const Json volume = json.extension("KHR_materials_volume");
        material.transmission = transmission["transmissionFactor"].fraction(0);
        material.transmission_map = read_map(transmission["transmissionTexture"]);
        // 0 stands for infinity.
        const double ior = json.extension("KHR_materials_ior")["ior"].number(1.5);
        material.ior = ior == 0 ? 1000 : float(std::clamp(ior, 1.0, 1000.0));
        material.thin = volume["thicknessFactor"].number(0) == 0;
        material.attenuation_color = gltf_color<3>(volume["attenuationColor"], 1);
        if (const double distance = volume["attenuationDistance"].number(0); distance > 0)
            material.attenuation_distance = distance;
    }

    void read_coat(const Json& coat, Material& material) {
        material.coat = coat["clearcoatFactor"].fraction(0);
        material.coat_map = read_map(coat["clearcoatTexture"]);
        material.coat_roughness = coat["clearcoatRoughnessFactor"].fraction(0);
        material.coat_roughness_map = read_map(coat["clearcoatRoughnessTexture"]);
        material.coat_normal_map = read_map(coat["clearcoatNormalTexture"]);
        material.coat_normal_scale = float(coat["clearcoatNormalTexture"]["scale"].number(1));
    }

    TextureMap read_map(const Json& info) {
        if (!info) return {};
        const Json& texture = textures_[info["index"].index(textures_.size())];
        const Json transform = info.extension("KHR_texture_transform");
        const size_t uv_set = transform["texCoord"].count(info["texCoord"].count(0));
        const Json source = texture["source"] ? texture["source"] : texture.extension("EXT_texture_webp")["source"];
        if (!source || uv_set > 1) {
            document_.model.warnings.push_back(
                "the texture " + texture.path() + " is left out: " +
                (source ? "only two sets of coordinates are supported" : "it has no picture of a supported format"));
            return {};
        }
        TextureMap map{picture(source.index(images_.size())), {}, int(uv_set), gltf_uv_transform(transform)};
        if (texture["sampler"]) map.sampler = gltf_sampler(samplers_[texture["sampler"].index(samplers_.size())]);
        return map;
    }

    TexturePtr picture(int index) {
        const auto [entry, is_new] = pictures_.try_emplace(index);
        if (!is_new) return entry->second;
        const Json &image = images_[index], uri = image["uri"];
        const std::string name(image["name"].text(image.path()));
        const auto bytes = uri ? decode_data_uri(uri, document_.file) : document_.buffers.view(image["bufferView"]);
        Model& model = document_.model;
        return entry->second = bytes ? model.embedded_picture(name, *bytes)
                                     : model.picture_in_file(document_.file, path_in_uri(uri.text(), document_.file));
    }

    GltfDocument& document_;
    std::vector<Json> textures_, images_, samplers_;
    std::map<int, TexturePtr> pictures_;
};

}  // namespace

void read_gltf_materials(GltfDocument& document) {
    GltfMaterialReader reader(document);
    for (const Json& material : document.root["materials"].items()) document.model.scene.add(reader.read(material));
}

}  // namespace rastrum::model

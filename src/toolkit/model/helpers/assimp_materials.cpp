#include "toolkit/model/helpers/assimp_scene.h"
#include "toolkit/model/input/paths.h"

namespace rastrum::model {
namespace {

Wrap assimp_wrap(aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap ? Wrap::repeat : mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::clamp;
}

// An embedded picture is a file's bytes or, if it has a height, plain texels, which go the same way as a PNG.
std::vector<char> embedded_bytes(const aiTexture& texture) {
    const char* const bytes = reinterpret_cast<const char*>(texture.pcData);
    if (texture.mHeight == 0) return {bytes, bytes + texture.mWidth};
    Image image(int(texture.mWidth), int(texture.mHeight));
    std::transform(texture.pcData, texture.pcData + image.values().size(), image.values().begin(),
                   [](const aiTexel& texel) {
                       return Rgba8{texel.r, texel.g, texel.b, texel.a};
                   });
    const std::vector<uint8_t> png = encode_png(image);
    return {png.begin(), png.end()};
}

class MaterialConverter {
public:
    MaterialConverter(const aiScene& scene, const std::string& file, Model& model)
        : scene_(scene), file_(file), model_(model) {}

    void add(const aiMaterial& source) {
        source_ = &source;
        Material material{.name = to_utf8(source.GetName().C_Str()), .shading = Shading::phong};
        add_maps(material);
        terms().apply_to(material);
        if (number(AI_MATKEY_METALLIC_FACTOR, -1) >= 0) {
            material.shading = Shading::pbr;
            material.metallic = std::min(number(AI_MATKEY_METALLIC_FACTOR, 0), 1.0f);
            material.roughness = std::clamp(number(AI_MATKEY_ROUGHNESS_FACTOR, 0.5f), 0.0f, 1.0f);
        }
        model_.scene.add(std::move(material));
    }

private:
    float number(const char* key, unsigned type, unsigned index, float fallback) const {
        float value = fallback;
        return source_->Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value) ? value : fallback;
    }

    Float3 color(const char* key, unsigned type, unsigned index, Float3 fallback) const {
        aiColor3D value;
        return source_->Get(key, type, index, value) == AI_SUCCESS ? to_vector(value) : fallback;
    }

    // Exporters disagree on which way transparency runs, and none means a wholly invisible material by it.
    ClassicTerms terms() const {
        const float opacity = number(AI_MATKEY_OPACITY, 1);
        return {.diffuse = color(AI_MATKEY_BASE_COLOR, color(AI_MATKEY_COLOR_DIFFUSE, Float3(0.8f))),
                .specular = color(AI_MATKEY_COLOR_SPECULAR, Float3(0)) * number(AI_MATKEY_SHININESS_STRENGTH, 1),
                .emission = color(AI_MATKEY_COLOR_EMISSIVE, Float3(0)),
                .shininess = number(AI_MATKEY_SHININESS, 0),
                .opacity = opacity > 0 ? opacity : 1};
    }

    void add_maps(Material& material) {
        material.color_map = first_map({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        material.specular_map = first_map({aiTextureType_SPECULAR});
        material.emission_map = first_map({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
        material.normal_map = first_map({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
        material.bump_map = first_map({aiTextureType_HEIGHT});
        material.occlusion_map = first_map({aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP});
        using enum ChannelMap::Quantity;
        for (const auto& [quantity, type] : {std::pair(opacity, aiTextureType_OPACITY),
                                             {roughness, aiTextureType_DIFFUSE_ROUGHNESS},
                                             {metallic, aiTextureType_METALNESS}}) {
            const TextureMap map = first_map({type});
            if (map) model_.channel_maps.push_back({int(model_.scene.materials.size()), quantity, map});
            if (map && quantity != opacity) material.shading = Shading::pbr;
        }
    }

    TextureMap first_map(std::initializer_list<aiTextureType> types) {
        for (const aiTextureType type : types) {
            aiString path;
            unsigned uv_set = 0;
            std::array<aiTextureMapMode, 3> modes{};
            if (source_->GetTexture(type, 0, &path, nullptr, &uv_set, nullptr, nullptr, modes.data()) == AI_SUCCESS &&
                path.length > 0)
                return {picture(path.C_Str()), {assimp_wrap(modes[0]), assimp_wrap(modes[1])}, uv_set == 1};
        }
        return {};
    }

    // Assimp makes up names that start with a dollar for formats that have coordinates but name no picture.
    TexturePtr picture(const std::string& path) {
        const aiTexture* const embedded = scene_.GetEmbeddedTexture(path.c_str());
        if (!embedded)
            return path.starts_with("$texture") ? nullptr : model_.picture_in_file(file_, path_in_uri(path, file_));
        TexturePtr& stand_in = embedded_[embedded];
        if (!stand_in) stand_in = model_.embedded_picture(to_utf8(path), Source(file_, embedded_bytes(*embedded)));
        return stand_in;
    }

    const aiScene& scene_;
    const std::string& file_;
    Model& model_;
    const aiMaterial* source_ = nullptr;
    std::map<const aiTexture*, TexturePtr> embedded_;
};

}  // namespace

void convert_materials(const aiScene& scene, const std::string& file, Model& model) {
    MaterialConverter converter(scene, file, model);
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) converter.add(*material);
}

}  // namespace rastrum::model

// What a reader makes of a file: a scene whose meshes are still unchecked and whose pictures are not yet decoded.
#pragma once

#include <map>

#include "rastrum/scene.h"
#include "toolkit/model/input/source.h"

namespace rastrum::model {

inline constexpr size_t kMaxVertices = size_t{1} << 26;

// Throws past the limits of one mesh.
void check_mesh_size(size_t vertices, size_t triangles);

// An encoded picture, which is decoded only if a material uses it.
struct Picture {
    TexturePtr stand_in;  // what maps point to until then; it has the picture's name
    std::string file;     // or, if this is empty,
    Source bytes;
};

// A picture of one quantity, which the scene model keeps in a channel of another map.
struct ChannelMap {
    enum class Quantity { opacity, roughness, metallic };

    int material = 0;
    Quantity quantity = Quantity::opacity;
    TextureMap map;
};

class Model {
public:
    Scene scene;
    std::vector<Picture> pictures;
    std::vector<ChannelMap> channel_maps;
    std::vector<std::string> warnings;

    // The stand-in for a file that `referrer` names. If there is no such file, it warns and gives null.
    TexturePtr picture_in_file(const std::string& referrer, std::string_view reference);
    TexturePtr embedded_picture(const std::string& name, const Source& bytes);

private:
    std::map<std::pair<std::string, std::string>, TexturePtr> by_reference_;
    std::map<std::string, TexturePtr> by_file_;
};

// A material from the terms that MTL and other older formats share. Their colours are sRGB.
struct ClassicTerms {
    Float3 diffuse{0.8f}, specular{0}, emission{0};
    float shininess = 32, opacity = 1;

    // Sets the factors of a material that has its maps.
    void apply_to(Material& material) const;
};

// With defaults in place of numbers that no camera can have, which are no reason to refuse a whole model.
Camera usable(Camera camera);

// The readers. Each throws Error or FileError.
Model read_stl(const Source& file);
Model read_ply(const Source& file);
Model read_obj(const Source& file);
// Whether the content is STL's, whatever the name.
bool looks_like_stl(const Source& file);

// The steps that finish a model.
void make_meshes_sound(Model& model);
void decode_pictures(Model& model);
void choose_settings(Scene& scene);

// Any format of load_texture. Throws FileError.
Texture decode_texture(const Source& bytes);

}  // namespace rastrum::model

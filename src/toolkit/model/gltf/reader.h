// The parts of the glTF reader, in the order in which they run.
#pragma once

#include "toolkit/model/gltf/buffers.h"
#include "toolkit/model/gltf/gltf.h"

namespace rastrum::model {

struct GltfDocument {
    const std::string& file;
    Json root;
    GltfBuffers buffers;
    DracoDecoder decode_draco;
    Model model;
};

// The scene's materials have the file's indices.
void read_gltf_materials(GltfDocument& document);

std::vector<Part> read_gltf_mesh(GltfDocument& document, const Json& mesh);

// So do its first nodes. Those outside the chosen scene stay, empty, as they may be joints.
void read_gltf_nodes(GltfDocument& document);

void read_gltf_animations(GltfDocument& document);

}  // namespace rastrum::model

#pragma once

#include <optional>

#include "toolkit/model/model.h"

namespace rastrum::model {

// What a Draco stream holds. Its attributes are found by their ids.
struct DracoMesh {
    std::vector<uint32_t> indices;
    std::map<size_t, std::vector<float>> attributes;
};
using DracoDecoder = std::function<DracoMesh(std::span<const char> stream)>;

// By its signature or its name.
bool is_gltf(const Source& file);

// glTF 2, as JSON or GLB. None if the file is a helper's to read: glTF 1, or one that needs Draco with no decoder
// given.
std::optional<Model> read_gltf(const Source& file, const DracoDecoder& decode_draco = {});

}  // namespace rastrum::model

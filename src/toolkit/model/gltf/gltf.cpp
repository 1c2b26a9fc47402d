// glTF 2.0's container, and what a file may require of its reader.
#include "base/text.h"
#include "toolkit/model/gltf/reader.h"
#include "toolkit/model/input/paths.h"

namespace rastrum::model {
namespace {

constexpr std::string_view kDraco = "KHR_draco_mesh_compression";
constexpr size_t kMaxJsonBytes = size_t{1} << 30;

struct GltfChunks {
    Source json, binary;
};

bool is_glb(const Source& file) { return file.slice(0, 4).text() == "glTF"; }

// None for version 1.
std::optional<GltfChunks> split_glb(const Source& file) {
    struct {
        uint32_t magic, version, length;
    } header{};
    file.read(0, &header, sizeof header);
    if (header.version == 1) return std::nullopt;
    if (header.version != 2) file.reject("it is GLB of the unknown version " + std::to_string(header.version));
    if (header.length > file.size())
        file.reject("it is cut short: it declares " + std::to_string(header.length) + " bytes, and has " +
                    std::to_string(file.size()));
    Source rest = file.slice(0, header.length).slice(sizeof header);
    GltfChunks chunks;
    for (Source* chunk : {&chunks.json, &chunks.binary}) {
        if (chunk == &chunks.binary && rest.size() < 8) break;
        uint32_t length = 0;
        rest.read(0, &length, sizeof length);
        *chunk = rest.slice(8, length);
        if (chunk->size() < length) file.reject("it is damaged: a chunk reaches past its end");
        rest = rest.slice(size_t{8} + length);
    }
    return chunks;
}

simdjson::dom::element parse_json(const Source& json, simdjson::dom::parser& parser) {
    if (json.size() > kMaxJsonBytes) json.reject("its JSON is larger than the limit of 1 GiB");
    const Array<char> text(json.size() + simdjson::SIMDJSON_PADDING);
    size_t size = json.size();
    json.read(0, text.values().data(), size);
    while (size > 0 && text[size - 1] == '\0') --size;  // some exporters pad a chunk with these
    simdjson::dom::element root;
    if (const simdjson::error_code error = parser.parse(text.values().data(), size, false).get(root))
        json.reject(std::string("it is cut short, or is not valid JSON: ") + simdjson::error_message(error));
    return root;
}

// Materials and textures have a fallback. With anything else unknown, the shapes could come out wrong.
void check_required(const Json& extension, Model& model) {
    constexpr std::string_view kRead =
        "KHR_draco_mesh_compression,KHR_lights_punctual,KHR_mesh_quantization,KHR_texture_transform,"
        "KHR_materials_emissive_strength,KHR_materials_ior,KHR_materials_pbrSpecularGlossiness,KHR_materials_unlit,"
        "KHR_materials_transmission,KHR_materials_volume,EXT_mesh_gpu_instancing,EXT_meshopt_compression,"
        "EXT_texture_webp,KHR_materials_clearcoat";
    const std::string name(extension.text());
    if (lists(kRead, name)) return;
    const auto mentions = [&](const char* word) { return name.find(word) != name.npos; };
    const std::string cause = "it requires the extension " + name + ", which is not supported";
    if (!mentions("_materials_") && !mentions("_texture_") && !mentions("_technique")) extension.reject(cause);
    model.warnings.push_back(cause + ", so its materials are plainer than they should be");
}

}  // namespace

bool is_gltf(const Source& file) { return is_glb(file) || lists(".gltf,.glb", extension_of(file.name())); }

std::optional<Model> read_gltf(const Source& file, const DracoDecoder& decode_draco) {
    const std::optional<GltfChunks> chunks = is_glb(file) ? split_glb(file) : GltfChunks{file.as_text()};
    if (!chunks) return std::nullopt;
    simdjson::dom::parser parser;
    const Json root(file.name(), "", parse_json(chunks->json, parser));
    // Version 1 keeps its buffers in an object, by name, and may give its version as a number or not at all.
    if (root["buffers"].is_object()) return std::nullopt;
    if (const Json version = root["asset"]["version"]; !version.text().starts_with("2"))
        version.reject("only versions 1 and 2 are supported");

    GltfDocument document{file.name(), root, {root, file, chunks->binary}, decode_draco};
    for (const Json& extension : root["extensionsRequired"].items()) {
        if (extension.text() == kDraco && !decode_draco) return std::nullopt;
        check_required(extension, document.model);
    }
    read_gltf_materials(document);
    read_gltf_nodes(document);
    read_gltf_animations(document);
    for (const std::string& buffer : document.buffers.files()) document.model.scene.files.push_back(buffer);
    return std::move(document.model);
}

}  // namespace rastrum::model

#include "rastrum/load.h"

#include <set>

#include "toolkit/model/gltf/gltf.h"
#include "toolkit/model/helper.h"
#include "toolkit/model/input/paths.h"
#include "toolkit/scene/validate.h"
#include "toolkit/support/text.h"

namespace rastrum {
namespace model {
namespace {

// What is often found under a model's name when a download went wrong.
void reject_placeholders(const Source& file, std::string_view start) {
    if (start.starts_with("version https://git-lfs"))
        file.reject("it is a Git LFS pointer, and not the model: run `git lfs pull`");
    if (start.starts_with("<!doctype html") || start.starts_with("<html")) file.reject("it is a web page, not a model");
}

// A signature in the content counts for more than the name.
Model read_any(const Source& file) {
    if (file.size() == 0) file.reject("it is empty");
    const std::string start = detail::lower_case(file.slice(0, 32).text()), extension = extension_of(file.name());
    reject_placeholders(file, start);
    if (start.starts_with("ply\n") || start.starts_with("ply\r")) return read_ply(file);
    if (is_gltf(file)) {
        std::optional<Model> model = read_gltf(file);
        return model ? std::move(*model) : read_in_helper(file);
    }
    if (extension == ".stl" || looks_like_stl(file)) return read_stl(file);
    if (extension == ".ply") return read_ply(file);
    if (extension == ".obj") return read_obj(file);
    return read_in_helper(file);
}

Model read_whole(const std::string& file) {
    try {
        Model model = read_any(Source::open(file));
        make_meshes_sound(model);
        detail::validate(model.scene, detail::Meshes::known_sound);
        decode_pictures(model);
        choose_settings(model.scene);
        return model;
    } catch (const FileError& error) {
        if (error.file() == file) throw;
        throw FileError(file, error.what());
    } catch (const Error& error) {
        throw FileError(file, error.what());
    } catch (const std::bad_alloc&) {
        throw FileError(file, "there is not enough memory for it");
    }
}

}  // namespace
}  // namespace model

Scene load_model(const std::string& file, const WarningSink& warn) {
    model::Model model = model::read_whole(file);
    std::set<std::string> said;
    for (const std::string& warning : model.warnings)
        if (warn && said.insert(warning).second) warn(FileError(file, warning).what());
    return std::move(model.scene);
}

TexturePtr load_texture(const std::string& file) {
    Texture texture = model::decode_texture(model::Source::open(file));
    texture.name = file;
    return std::make_shared<Texture>(std::move(texture));
}

}  // namespace rastrum

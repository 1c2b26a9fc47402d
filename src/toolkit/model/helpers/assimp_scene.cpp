#include "toolkit/model/helpers/assimp_scene.h"

#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>
#include <assimp/postprocess.h>

#include <assimp/IOStream.hpp>
#include <assimp/Importer.hpp>
#include <filesystem>
#include <set>

#include "base/text.h"
#include "toolkit/model/input/paths.h"
#include "toolkit/support/check.h"

namespace rastrum::model {
namespace {

// Finds a model's other files as our own readers do, opens only regular ones, and raises the limits for each.
class ModelFiles : public Assimp::DefaultIOSystem {
public:
    ModelFiles(const std::string& model, Limits& limits) : model_(model), limits_(limits) {}

    // Besides the model.
    const std::set<std::string>& opened() const { return opened_; }

    bool Exists(const char* name) const override { return find(name).has_value(); }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::optional<std::string> file = find(name);
        Assimp::IOStream* const stream = file ? DefaultIOSystem::Open(file->c_str(), "rb") : nullptr;
        if (stream && *file != model_ && opened_.insert(*file).second) limits_.allow_for_input(stream->FileSize());
        return stream;
    }

private:
    std::optional<std::string> find(const std::string& name) const {
        std::error_code error;
        const std::string plain = name == model_ ? name : std::filesystem::path(name).lexically_normal().native();
        return std::filesystem::is_regular_file(plain, error) && may_refer_to(model_, plain) ? plain
                                                                                             : find_file(model_, name);
    }

    std::string model_;
    Limits& limits_;
    std::set<std::string> opened_;
};

// Assimp turns most formats so that y is up. These it leaves with z up, and of FBX it only reports the axis.
Vec3 up_axis(const aiScene& scene, const std::string& extension) {
    int32_t axis = lists(".3mf,.amf,.blend,.stp,.step", extension) ? 2 : 1, sign = 1;
    if (scene.mMetaData && scene.mMetaData->Get("UpAxis", axis)) scene.mMetaData->Get("UpAxisSign", sign);
    Vec3 up(0);
    up[std::clamp(axis, 0, 2)] = sign < 0 ? -1 : 1;
    return up;
}

[[noreturn]] void reject_import(const Assimp::Importer& importer) {
    const std::string cause = importer.GetErrorString();
    if (cause.starts_with("No suitable reader")) detail::fail({"it is in no known format of model"});
    if (cause.find("bad_alloc") != cause.npos) detail::fail({kTooMuchMemory});
    std::string line = to_utf8(cause.substr(0, 300));
    std::replace_if(
        line.begin(), line.end(), [](uint8_t letter) { return letter < ' '; }, ' ');
    detail::fail({"Assimp cannot read it: ", line});
}

}  // namespace

Model read_with_assimp(const std::string& file, Limits& limits) {
    // It is never destroyed: the program is about to end, and freeing a scene takes long and can crash.
    static Assimp::Importer& importer = *new Assimp::Importer;
    for (const char* ours : {"obj", "stl", "ply"}) {
        const std::unique_ptr<Assimp::BaseImporter> loader(importer.GetImporter(ours));
        importer.UnregisterLoader(loader.get());
    }
    auto* const files = new ModelFiles(file, limits);  // the importer owns it
    importer.SetIOHandler(files);
    const aiScene* const scene =
        importer.ReadFile(file, aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                                    aiProcess_GenUVCoords | aiProcess_TransformUVCoords);
    if (!scene) reject_import(importer);
    Model model;
    model.scene.files.assign(files->opened().begin(), files->opened().end());
    convert_materials(*scene, file, model);
    convert_nodes(*scene, model);
    model.scene.settings.view.up = up_axis(*scene, extension_of(file));
    // These formats keep an editor's every lamp, in units of its own, and without the ambient light that went with it.
    if (scene->HasLights()) model.scene.settings.lighting = Lighting::studio;
    return model;
}

}  // namespace rastrum::model

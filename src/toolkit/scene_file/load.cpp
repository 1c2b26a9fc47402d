#include "rastrum/load.h"

#include <filesystem>

#include "toolkit/scene/validate.h"
#include "toolkit/scene_file/drawings.h"
#include "toolkit/scene_file/materials.h"
#include "toolkit/scene_file/nodes.h"
#include "toolkit/scene_file/settings.h"
#include "toolkit/scene_file/textures.h"
#include "toolkit/support/file.h"
#include "toolkit/support/text.h"

namespace rastrum {
namespace scene_file {
namespace {

constexpr int kVersion = 1;

Scene read_any_file(const std::string& file, Load& load) {
    const std::string name = detail::lower_case(file);
    if (!name.ends_with(".yaml") && !name.ends_with(".yml")) return load_model(file, load.warn);
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(file, error);
    if (error) throw FileError(file, "cannot be read: " + error.message());
    check_scene_size(size, file);
    std::vector<uint8_t> bytes;
    try {
        bytes = detail::read_file(file);
    } catch (const Error& unreadable) {
        throw FileError(file, unreadable.what());
    }
    return read_scene({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, file, load);
}

std::string identity_of(const std::string& file) {
    std::error_code error;
    const std::filesystem::path canonical = std::filesystem::weakly_canonical(file, error);
    return error ? file : canonical.string();
}

// This comes before all else, as a later version's keys would only be called unknown.
void check_version(const Value& root) {
    const Value* const version = root.find("version");
    if (version && whole_in(*version, 1, 1 << 30) > kVersion)
        version->fail(
            {"this file is of version ", version->scalar, ", and this release reads up to version ", kVersion});
}

void check_camera_choice(const Value& root, const Scene& scene) {
    const Value* const choice = root.find("render") ? root.find("render")->find("camera") : nullptr;
    if (!choice) return;
    std::vector<std::string_view> names{View::kFramingCamera};
    int count = 0;
    for (const Node& node : scene.nodes) {
        if (!node.camera) continue;
        if (choice->is(std::to_string(count++))) return;
        if (!node.name.empty()) names.push_back(node.name);
    }
    if (std::find(names.begin(), names.end(), choice->scalar) == names.end()) fail_unknown(*choice, "camera", names);
}

// Definitions are read even where nothing uses them, so that a mistake in one is found at once.
Fields definition_fields(SceneBuilder& builder, Source& source) {
    const auto each = [](std::function<void(const Value::Entry&)> use) {
        return [use = std::move(use)](const Value& section) {
            for (const Value::Entry& entry : mapping(section)) use(entry);
        };
    };
    return {{"textures", each([&](const Value::Entry& entry) { read_texture_map(*entry.value, source); })},
            {"materials", each([&](const Value::Entry& entry) { builder.material_index(entry.key); })},
            {"objects", each([&](const Value::Entry& entry) { SceneBuilder::object(*entry.value, source); })}};
}

Fields section_fields(SceneBuilder& builder, Source& source) {
    using V = const Value&;
    Scene& scene = builder.scene();
    const auto each = [](std::function<void(V)> use) {
        return [use = std::move(use)](V section) {
            for (const Value* item : list(section)) located(*item, use);
        };
    };
    return {{"render", [&](V v) { read_render_settings(v, source, scene.settings); }},
            {"view", [&](V v) { read_view(v, scene.settings.view); }},
            {"output", scene.settings.output, in(source, read_output)},
            {"camera", [&](V v) { builder.add_camera(v); }},
            {"environment", scene.environment,
             [&](V v) {
                 const Animator keys = builder.animator();
                 return read_environment(v, source, &keys);
             }},
            {"background", scene.backdrop, in(source, read_backdrop)},
            {"fog", scene.fog, [&](V v) { return read_fog(v, source, builder.animator()); }},
            {"lights", each([&](V v) { builder.add_light(v); })},
            {"nodes", each([&](V v) { builder.add_node(v); })},
            {"layers", each([&](V v) {
                 scene.layers.push_back(read_layer(v, source, Vec2(scene.settings.width, scene.settings.height)));
             })}};
}

}  // namespace

std::shared_ptr<const Scene> included_scene(const Value& name, Source& source) {
    Load& load = source.load();
    const std::string path = source.path(name), identity = identity_of(path);
    if (std::find(load.open_files.begin(), load.open_files.end(), identity) != load.open_files.end())
        name.fail({path, " includes itself"});
    if (load.open_files.size() >= kMaxIncludeDepth)
        name.fail({"files are included more than ", kMaxIncludeDepth, " deep"});
    try {
        if (!load.scenes.contains(identity))
            load.scenes.emplace(identity, std::make_shared<const Scene>(read_any_file(path, load)));
    } catch (const Error& error) {
        name.fail({error.what()});
    }
    const std::shared_ptr<const Scene>& scene = load.scenes.at(identity);
    load.files_read.insert(scene->files.begin(), scene->files.end());
    return scene;
}

Scene read_scene(std::string_view text, const std::string& file, Load& load) {
    const Document document(text, file);
    const Value& root = document.root();
    check_version(root);
    Source source(root, load);
    SceneBuilder builder(source, false);
    load.open_files.push_back(identity_of(file));
    read(root, Fields{known_key("version")} + definition_fields(builder, source) + section_fields(builder, source));
    load.open_files.pop_back();
    Scene scene = builder.finish();
    scene.files.assign(load.files_read.begin(), load.files_read.end());
    check_camera_choice(root, scene);
    const Value& nodes = root.find("nodes") ? *root.find("nodes") : root;
    located(nodes, [&](const Value& /*value*/) { detail::validate(scene); });
    return scene;
}

}  // namespace scene_file

Scene load_scene(const std::string& file, const WarningSink& warn) {
    scene_file::Load load{warn};
    return scene_file::read_any_file(file, load);
}

Scene parse_scene(std::string_view text, const std::string& file, const WarningSink& warn) {
    scene_file::Load load{warn};
    return scene_file::read_scene(text, file, load);
}

}  // namespace rastrum

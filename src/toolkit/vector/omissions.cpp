#include "toolkit/vector/omissions.h"

#include <algorithm>
#include <set>

#include "toolkit/color/output_settings.h"
#include "toolkit/vector/shader.h"

namespace rastrum::drawing {
namespace {

using Messages = std::set<std::string>;

std::string quoted_name(const std::string& name) { return name.empty() ? "" : " \"" + name + '"'; }

void note_volumes(const Shot& shot, const Frame& frame, Messages& messages) {
    std::set<uint32_t> volumes;
    for (const Instance& instance : frame.instances)
        if (std::holds_alternative<Volume>(*instance.geometry)) volumes.insert(instance.object_id);
    if (volumes.empty()) return;
    for (const auto& [id, name] : shot.object_names())
        if (volumes.contains(id)) messages.insert("leaves out the volume" + quoted_name(name));
}

void note_material(const Material& material, Messages& messages) {
    const std::string name = (material.name.empty() ? "a" : "the") + (" material" + quoted_name(material.name));
    if (has_textures(material))
        messages.insert("draws the textures of " + name + " as a mosaic, without their fine detail");
    if (material.transmission > 0 && !material.thin) messages.insert("shows no refraction in " + name);
    if (material.reflection != Reflection::environment) messages.insert("shows no reflection of the scene in " + name);
}

// The studio's shadows were not asked for, so they are not missed.
bool asks_for_shadows(const Shot& shot) {
    const std::vector<Node>& nodes = shot.scene().nodes;
    return shot.settings().shadows && shot.settings().lighting != Lighting::studio &&
           std::any_of(nodes.begin(), nodes.end(), [](const Node& n) { return n.light && n.light->casts_shadows; });
}

void note_shading(const Shot& shot, const Frame& frame, Messages& messages) {
    std::set<int> materials;
    for (const Instance& instance : frame.instances) materials.insert(instance.material);
    for (const int material : materials) note_material(frame.materials[material], messages);
    if (asks_for_shadows(shot)) messages.insert("draws no shadows");
    if (shot.settings().path_tracing) messages.insert("draws no indirect light");
    if (frame.backdrop.environment && !frame.transparent)
        messages.insert("draws the environment behind the scene as a mosaic, without its fine detail");
}

}  // namespace

void warn_of_omissions(const Shot& shot, const Frame& frame, bool filled, const WarningSink& warn) {
    if (!warn) return;
    Messages messages;
    note_volumes(shot, frame, messages);
    if (filled) note_shading(shot, frame, messages);
    if (frame.camera.aperture > 0) messages.insert("draws no depth of field");
    if (frame.camera.shutter > 0) messages.insert("draws no motion blur");
    const OutputSettings& output = shot.settings().output;
    if (detail::reduces_colors(output) || output.dither) messages.insert("applies no palette or dithering");
    for (const std::string& message : messages) warn("the vector renderer " + message);
}

}  // namespace rastrum::drawing

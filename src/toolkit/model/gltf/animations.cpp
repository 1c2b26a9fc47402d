#include "toolkit/model/gltf/reader.h"

namespace rastrum::model {
namespace {

// None for what only an extension animates.
std::optional<Property> gltf_property(std::string_view path) {
    if (path == "translation") return Property::translation;
    if (path == "rotation") return Property::rotation;
    if (path == "scale") return Property::scale;
    if (path == "weights") return Property::morph_weights;
    return std::nullopt;
}

void read_keys(GltfBuffers& buffers, const Json& sampler, Track& track) {
    const std::string_view tween = sampler["interpolation"].text("LINEAR");
    track.tween = tween == "STEP" ? Tween::step : tween == "CUBICSPLINE" ? Tween::hermite : Tween::linear;
    const size_t width = track.property == Property::morph_weights ? 1 : track.property == Property::rotation ? 4 : 3;
    const SharedArray<float> times = buffers.floats(sampler["input"], 1),
                             values = buffers.floats(sampler["output"], width);
    const size_t numbers = times.size() * width * (track.tween == Tween::hermite ? 3 : 1);
    if (numbers == 0 || values.empty() || values.size() % numbers != 0)
        sampler.reject("must have an output for each input");
    buffers.charge((times.size() + values.size()) * sizeof(double), sampler);
    track.times.assign(times.begin(), times.end());
    track.values.assign(values.begin(), values.end());
}

}  // namespace

void read_gltf_animations(GltfDocument& document) {
    Scene& scene = document.model.scene;
    for (const Json& json : document.root["animations"].items()) {
        Animation& animation = scene.animations.emplace_back(Animation{std::string(json["name"].text(""))});
        const std::vector<Json> samplers = json["samplers"].items();
        for (const Json& channel : json["channels"].items()) {
            const Json target = channel["target"];
            const std::optional<Property> property = gltf_property(target["path"].text());
            if (!property || !target["node"]) continue;
            animation.tracks.push_back({*property, target["node"].index(scene.nodes.size())});
            read_keys(document.buffers, samplers[channel["sampler"].index(samplers.size())], animation.tracks.back());
        }
    }
}

}  // namespace rastrum::model

#pragma once

#include "toolkit/scene_file/keyframes.h"
#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

// Builds one Scene: the file's own, or that of an object, which other nodes have instances of.
class SceneBuilder {
public:
    SceneBuilder(Source& source, bool is_object) : source_(source), is_object_(is_object) {}

    // `material` is what the node has if it names none.
    void add_node(const Value& value, int parent = kNone, const Value* material = nullptr);
    // Each of these has the keys of a placement beside its own.
    void add_light(const Value& value);
    void add_camera(const Value& value);

    int material_index(const Value* value);
    static std::shared_ptr<const Scene> object(const Value& definition, Source& source);

    Scene& scene() { return scene_; }
    Animator animator(int index = 0) { return {tracks_, index}; }
    Scene finish();

private:
    struct Contents;

    Fields node_fields(Node& node);
    Fields content_fields(Contents& contents);
    void fill(int index, const Contents& contents, const Value* material);
    void add_model(int index, const Value& value, const Value* material);
    void add_aimed(const Value& value, Node node);

    Source& source_;
    bool is_object_;
    Scene scene_;
    std::vector<Track> tracks_;
    std::map<const Value*, int> materials_;
};

}  // namespace rastrum::scene_file

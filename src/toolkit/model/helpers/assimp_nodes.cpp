#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "base/text.h"
#include "toolkit/model/helpers/assimp_scene.h"
#include "toolkit/model/input/paths.h"
#include "toolkit/support/portable_math.h"

namespace rastrum::model {
namespace {

Mat4 to_matrix(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(&matrix.a1)); }

// Tracks replace a part of a node's transform, so an animated node's must be in parts.
Placement assimp_placement(const aiMatrix4x4& matrix, bool is_animated) {
    if (!is_animated) return {.matrix = to_matrix(matrix)};
    aiVector3D scale, translation;
    aiQuaternion rotation;
    matrix.Decompose(scale, rotation, translation);
    return {to_vector(translation), to_vector(rotation), to_vector(scale)};
}

// Assimp's cameras and lights have a place and an aim within their node.
Placement aimed(const aiVector3D& position, const aiVector3D& direction, const aiVector3D& up) {
    Placement placement{.translation = to_vector(position)};
    if (direction.SquareLength() > 0) placement.target = placement.translation + Vec3(to_vector(direction));
    if (up.SquareLength() > 0) placement.up = to_vector(up);
    return placement;
}

// Whatever Assimp's header says, its readers give the whole angle from side to side.
Camera assimp_camera(const aiCamera& source) {
    const double aspect = source.mAspect > 0 ? source.mAspect : 4.0 / 3;
    const Vec2 side = portable::direction(std::isfinite(source.mHorizontalFOV) ? source.mHorizontalFOV / 2 : 0);
    return usable({.projection = source.mOrthographicWidth > 0 ? Projection::orthographic : Projection::perspective,
                   .fov = 2 * portable::angle_of({side.x, side.y / aspect}),
                   .height = 2 * source.mOrthographicWidth / aspect,
                   .near = source.mClipPlaneNear,
                   .far = source.mClipPlaneFar});
}

// As in OpenGL, a light of colour 1 makes white white.
Light assimp_light(const aiLight& source) {
    const auto sound = [](double value) { return value > 0 && value < 1e30 ? value : 0; };
    const aiColor3D& color = source.mColorDiffuse;
    Light light{.color = {sound(color.r), sound(color.g), sound(color.b)},
                .attenuation = {sound(source.mAttenuationConstant), sound(source.mAttenuationLinear),
                                sound(source.mAttenuationQuadratic)}};
    if (light.attenuation == Vec3(0)) light.attenuation.x = 1;
    if (source.mType == aiLightSource_DIRECTIONAL) light.kind = LightKind::directional;
    if (source.mType != aiLightSource_SPOT) return light;
    light.kind = LightKind::spot;
    light.outer_angle = std::min(sound(source.mAngleOuterCone), kPi) / 2;
    light.inner_angle = std::min(sound(source.mAngleInnerCone) / 2, light.outer_angle);
    return light;
}

template <class Key>
void add_track(Animation& animation, Track track, std::span<const Key> keys, double ticks_per_second) {
    for (const Key& key : keys) {
        if (!track.times.empty() && key.mTime / ticks_per_second < track.times.back()) continue;
        track.times.push_back(key.mTime / ticks_per_second);
        const auto value = to_vector(key.mValue);
        track.values.insert(track.values.end(), &value.x, &value.x + value.length());
    }
    if (!track.times.empty()) animation.tracks.push_back(std::move(track));
}

Track morph_track(const aiMeshMorphAnim& channel, int node, size_t width, double ticks_per_second) {
    Track track{Property::morph_weights, node};
    for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
        track.times.push_back(key.mTime / ticks_per_second);
        track.values.resize(track.times.size() * width);
        for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i)
            if (key.mValues[i] < width) std::span(track.values).last(width)[key.mValues[i]] = key.mWeights[i];
    }
    return track;
}

class NodeConverter {
public:
    NodeConverter(const aiScene& source, Scene& scene) : source_(source), scene_(scene) {
        for (const aiMesh* mesh : std::span(source.mMeshes, source.mNumMeshes))
            parts_.push_back({share(convert_mesh(*mesh)), material_of(*mesh)});
        for (const aiAnimation* animation : std::span(source.mAnimations, source.mNumAnimations))
            for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels))
                animated_.insert(channel->mNodeName.C_Str());
    }

    void convert() {
        add_hierarchy();
        for (size_t node = 0; node < sources_.size(); ++node)
            for (const unsigned mesh : std::span(sources_[node]->mMeshes, sources_[node]->mNumMeshes))
                add_mesh(int(node), mesh);
        for (const aiCamera* camera : std::span(source_.mCameras, source_.mNumCameras))
            add_child(camera->mName, aimed(camera->mPosition, camera->mLookAt, camera->mUp)).camera =
                assimp_camera(*camera);
        for (const aiLight* light : std::span(source_.mLights, source_.mNumLights))
            if (light->mType != aiLightSource_AMBIENT && light->mType != aiLightSource_UNDEFINED)
                add_child(light->mName, aimed(light->mPosition, light->mDirection, {})).light = assimp_light(*light);
        for (const aiAnimation* animation : std::span(source_.mAnimations, source_.mNumAnimations))
            add_animation(*animation);
    }

private:
    // Assimp gives a dark grey material to a mesh that has none.
    int material_of(const aiMesh& mesh) const {
        const Material& material = scene_.materials.at(mesh.mMaterialIndex);
        return lists(AI_DEFAULT_MATERIAL_NAME ",%%%DEFAULT", material.name) && !material.color_map
                   ? kNone
                   : int(mesh.mMaterialIndex);
    }

    int node_named(const aiString& name) const {
        const auto found = by_name_.find(name.C_Str());
        return found == by_name_.end() ? kNone : found->second;
    }

    void add_hierarchy() {
        const auto add = [&](const aiNode& node, int parent) {
            const Placement placement = assimp_placement(node.mTransformation, animated_.contains(node.mName.C_Str()));
            by_name_.try_emplace(node.mName.C_Str(), scene_.add(Node{to_utf8(node.mName.C_Str()), parent, placement}));
            sources_.push_back(&node);
        };
        add(*source_.mRootNode, kNone);
        for (size_t parent = 0; parent < sources_.size(); ++parent)
            for (const aiNode* child : std::span(sources_[parent]->mChildren, sources_[parent]->mNumChildren))
                add(*child, int(parent));
    }

    Node& add_child(const aiString& parent, const Placement& placement) {
        return scene_.nodes[scene_.add(Node{to_utf8(parent.C_Str()), node_named(parent), placement})];
    }

    // Each of Assimp's meshes has its own bones and morph weights, so one that has either gets its own node.
    void add_mesh(int node, unsigned index) {
        const aiMesh& mesh = *source_.mMeshes[index];
        if (!mesh.HasBones() && mesh.mNumAnimMeshes == 0) return scene_.nodes[node].parts.push_back(parts_[index]);
        Node own{scene_.nodes[node].name, node, {}, {parts_[index]}};
        own.morph_weights.resize(mesh.mNumAnimMeshes);
        if (mesh.HasBones()) own.skin = add_skin(mesh, node);
        const int added = scene_.add(std::move(own));
        if (mesh.mNumAnimMeshes == 0) return;
        for (const aiString* name : {&sources_[node]->mName, &mesh.mName}) morphed_[name->C_Str()].insert(added);
    }

    // A bone with no node holds its vertices still.
    int add_skin(const aiMesh& mesh, int node) {
        Skin& skin = scene_.skins.emplace_back();
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const int joint = node_named(bone->mName);
            skin.joints.push_back(joint == kNone ? node : joint);
            skin.inverse_bind_matrices.push_back(joint == kNone ? Mat4(1) : to_matrix(bone->mOffsetMatrix));
        }
        return int(scene_.skins.size()) - 1;
    }

    void add_animation(const aiAnimation& source) {
        Animation animation{to_utf8(source.mName.C_Str())};
        const double rate = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25;
        for (const aiNodeAnim* c : std::span(source.mChannels, source.mNumChannels)) {
            const int node = node_named(c->mNodeName);
            if (node == kNone) continue;
            add_track<aiVectorKey>(animation, {Property::translation, node}, {c->mPositionKeys, c->mNumPositionKeys},
                                   rate);
            add_track<aiQuatKey>(animation, {Property::rotation, node}, {c->mRotationKeys, c->mNumRotationKeys}, rate);
            add_track<aiVectorKey>(animation, {Property::scale, node}, {c->mScalingKeys, c->mNumScalingKeys}, rate);
        }
        for (const aiMeshMorphAnim* channel : std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels)) {
            // FBX's channels are named "mesh*0".
            const std::string name = channel->mName.C_Str();
            for (const int node : morphed_[name.substr(0, name.find('*'))])
                if (channel->mNumKeys > 0)
                    animation.tracks.push_back(
                        morph_track(*channel, node, scene_.nodes[node].morph_weights.size(), rate));
        }
        if (!animation.tracks.empty()) scene_.animations.push_back(std::move(animation));
    }

    const aiScene& source_;
    Scene& scene_;
    std::vector<Part> parts_;
    std::vector<const aiNode*> sources_;  // of the scene's first nodes
    std::map<std::string, int> by_name_;
    std::map<std::string, std::set<int>> morphed_;
    std::set<std::string> animated_;
};

}  // namespace

void convert_nodes(const aiScene& scene, Model& model) { NodeConverter(scene, model.scene).convert(); }

}  // namespace rastrum::model

// A scene at one time, with its hierarchy and its instances unfolded, but still in the world's space.
#pragma once

#include "toolkit/scene/mesh_cache.h"

namespace rastrum::detail {

struct PosedObject {
    GeometryPtr geometry;
    BoundedMeshPtr mesh;  // deformed; of an exact shape, good enough for framing
    Mat4 transform{1};
    int material = 0;
    uint32_t ordinal = 0;   // of its node among those with parts, hidden ones too
    uint32_t given_id = 0;  // as in Node
    const std::string* name = nullptr;
    bool visible = true, casts_shadows = true;

    bool shows() const;
    // The greatest dot product of `direction` with its points, measured from `origin`, or `at_least`.
    double reach(Vec3 origin, Vec3 direction, double at_least) const;
};

struct PosedLight {
    Light light;
    Mat4 transform{1};
};

struct PosedCamera {
    Camera camera;
    Mat4 transform{1};
    const std::string* name = nullptr;
};

// It points into its scene.
struct Pose {
    std::vector<PosedObject> objects;
    std::vector<PosedLight> lights;  // a hidden one has no intensity
    std::vector<PosedCamera> cameras;
    std::vector<Material> materials;  // the scene's own come first
    std::optional<Environment> environment;
    std::optional<Fog> fog;

    // The greatest dot product of `direction` with a point that shows, measured from `origin`.
    double reach(Vec3 origin, Vec3 direction) const;
    Box3 bounds() const;
};

// The animations that `choice` names, as RenderSettings::animation does.
std::vector<const Animation*> chosen_animations(const Scene& scene, const std::string& choice);

// When the last of them ends, in this scene or in its instances; or nothing if there are none.
std::optional<double> animation_end(const Scene& scene, const std::string& choice);

// The scene must have been validated.
Pose pose_scene(const Scene& scene, const RenderSettings& settings, double time, MeshCache& meshes);

}  // namespace rastrum::detail

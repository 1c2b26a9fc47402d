// A scene at one moment, as renderers take it: flat, with every default chosen.
//
// Frame space is the world moved and scaled, but not turned, so that the scene is about the origin and about 1 in
// radius. All lengths in a frame are in that space, and all its numbers are safe in single precision.
#pragma once

#include "rastrum/scene.h"

namespace rastrum {

struct Instance {
    // The shape as the scene has it, for a renderer that can be exact about it. A volume is drawn from this alone.
    GeometryPtr geometry;
    // The shape posed, or tessellated finely enough for this view; for a volume, its box. Triangles with no normals are
    // flat. There are tangents wherever there are normals and a normal or bump map has its coordinates. While a mesh is
    // the same, so is this pointer, from frame to frame: keep a copy of it beside whatever is made from it.
    MeshPtr mesh;
    Mat4 transform{1};  // from the shape's space, and never singular; if it mirrors, front faces are clockwise
    Box3 bounds;        // in frame space
    int material = 0;
    uint32_t object_id = 0;  // from 1
    bool casts_shadows = true;
    float point_size = 1;  // in pixels, for points
};

// Its intensity and attenuation are for distances in frame space.
struct FrameLight : Light {
    Float3 position{0}, direction{0, 0, -1};  // the way that it shines
};

struct FrameEnvironment {
    // Never null, and the same pointer from frame to frame.
    std::shared_ptr<const FilteredEnvironment> filtered;
    Float3 tint{0};              // the colour times the intensity
    glm::mat3 from_frame{1.0f};  // turns directions into the environment's own space

    Float3 radiance(Float3 direction) const { return tint * look_up(filtered->source(), from_frame * direction); }
    Float3 diffuse(Float3 normal) const {
        return filtered->source().textures.empty() ? tint : tint * filtered->diffuse(from_frame * normal);
    }
    Float3 glossy(Float3 direction, float roughness) const {
        return tint * filtered->glossy(from_frame * direction, roughness);
    }
};

struct FrameMaterial : Material {
    FrameEnvironment surroundings;  // the material's own environment, or the scene's
};

struct Frame {
    double time = 0;
    // A point of the world is at (point - origin) * scale. Both are the same for all frames of a shot.
    Vec3 origin{0};
    double scale = 1;

    // The frames of a shot list the same instances in the same order, but for those that are hidden or scaled to 0.
    std::vector<Instance> instances;
    Box3 bounds;
    std::vector<FrameMaterial> materials;
    std::vector<FrameLight> lights;
    FrameEnvironment environment;
    FrameCamera camera;
    std::optional<Fog> fog;
    Backdrop backdrop;  // of transparent colours, if the settings ask for that
    bool transparent = false;
};

enum class FrameUse {
    drawing,
    // For a renderer that is exact about spheres and surfaces, and has no depth buffer: their meshes stay coarse, and a
    // perspective camera with no near plane of its own gets none.
    tracing,
};

// A scene and its settings, checked and made ready, from which any number of frames are taken. Threads may share it.
class Shot {
public:
    // These throw if the scene or the settings are unsound.
    explicit Shot(Scene scene);
    Shot(Scene scene, const RenderSettings& settings);
    Shot(Shot&&) noexcept;
    Shot& operator=(Shot&&) noexcept;
    ~Shot();

    const Scene& scene() const;
    const RenderSettings& settings() const;
    // Keeps the meshes, so it is quick enough for each move of a viewer's camera.
    void change_settings(const RenderSettings& settings);

    // Of the animation, the layers or the turntable, whichever is longest.
    double duration() const;
    // For motion blur, take more frames, up to the first one's camera.shutter later.
    Frame frame(double time = 0, FrameUse use = FrameUse::drawing) const;

    // Each object id, in order, with the name of its node.
    std::vector<std::pair<uint32_t, std::string>> object_names() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace rastrum

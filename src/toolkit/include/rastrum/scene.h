// A scene is plain data: build one, or load it (load.h), and then render it (render.h). Space is right-handed, lengths
// are in any one unit, and angles are in radians.
#pragma once

#include <functional>

#include "rastrum/animation.h"
#include "rastrum/geometry.h"
#include "rastrum/light.h"
#include "rastrum/render_settings.h"

namespace rastrum {

class Canvas;
struct Scene;

// In place of an index.
inline constexpr int kNone = -1;

// A scene may unfold into this many nodes, with its instances nested this deep.
inline constexpr size_t kMaxNodes = size_t{1} << 20;
inline constexpr int kMaxInstanceDepth = 32;

// Quaternions, as x, y, z and w. Euler angles turn about x, then y, then z, all fixed.
Vec4 from_axis_angle(Vec3 axis, double angle);
Vec4 from_euler_angles(Vec3 angles);

// From a node's space to its parent's: `matrix` acts first, then the scale, the rotation and the translation.
struct Placement {
    Vec3 translation{0};
    Vec4 rotation{0, 0, 0, 1};
    Vec3 scale{1};
    Mat4 matrix{1};
    // A point of the parent's space that -z is turned to, with +y towards `up`, after the rotation.
    std::optional<Vec3> target;
    Vec3 up{0, 1, 0};

    Mat4 to_matrix() const;
};

struct Part {
    GeometryPtr geometry;
    int material = kNone;  // none: a plain one
};

struct Node {
    std::string name;
    int parent = kNone;  // may come before or after it
    Placement placement;

    std::vector<Part> parts;
    std::optional<Light> light;
    std::optional<Camera> camera;
    int skin = kNone;
    std::vector<double> morph_weights;

    // Another scene's nodes and lights, under this node, playing their own animation. Its cameras, its surroundings and
    // its layers are left out.
    std::shared_ptr<const Scene> instance;
    int instance_material = kNone;  // replaces all of its materials with one of this scene's
    double instance_delay = 0;      // how much later its animation runs

    // These hold for all that is under the node too.
    bool visible = true, casts_shadows = true;
    uint32_t object_id = 0;  // 0: each node with parts gets a number of its own
};

// As in glTF, a skinned mesh follows its joints, and its own node's placement does not count.
struct Skin {
    std::vector<int> joints;                  // nodes
    std::vector<Mat4> inverse_bind_matrices;  // one for each joint, or none
};

// What shows where there is nothing: sRGB colours, from the top of the picture to the bottom, or the environment.
struct Backdrop {
    Color top = kWhite, bottom = kWhite;
    bool environment = false;
    float blur = 0;  // of the environment, as a roughness
};

// A drawing over the picture, or between it and the backdrop's colours. The canvas has the picture's size in pixels.
struct Layer {
    std::function<void(Canvas& canvas, double time)> draw;
    bool behind = false;
    double duration = 0;  // after which it holds still
};

struct Scene {
    std::vector<Node> nodes;
    std::vector<Material> materials;
    std::vector<Skin> skins;
    std::vector<Animation> animations;

    std::optional<Environment> environment;
    std::optional<Backdrop> backdrop;
    std::optional<Fog> fog;
    std::vector<Layer> layers;

    RenderSettings settings;
    // The other files that were read for it, such as textures and the models of its instances.
    std::vector<std::string> files;

    // Each gives the index of what it adds.
    int add(Node node) {
        nodes.push_back(std::move(node));
        return int(nodes.size()) - 1;
    }
    int add(Material material) {
        materials.push_back(std::move(material));
        return int(materials.size()) - 1;
    }
};

}  // namespace rastrum

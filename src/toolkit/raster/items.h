// A frame's instances, with the choice of how each is drawn.
#pragma once

#include "rastrum/frame.h"
#include "toolkit/raster/resources.h"

namespace rastrum::raster {

// What is rendered from an object's place, to be seen in it.
enum class Capture { none, mirror, cube };

struct Item {
    const Instance* instance = nullptr;
    const FrameMaterial* material = nullptr;
    MeshBuffers* buffers = nullptr;  // none for a volume
    int number = 0;                  // among the frame's instances
    int level = 0;                   // of detail
    int group = 0;                   // items of one group differ only in their placement
    Capture capture = Capture::none;
    bool is_solid_glass = false;  // chunky enough to refract as a ball does

    const PackedMesh& mesh() const { return *instance->mesh; }
    bool is_volume() const { return !buffers; }
    bool has_triangles() const { return buffers && mesh().topology == Topology::triangles; }
    bool is_mirrored() const { return glm::determinant(Mat3(instance->transform)) < 0; }
    bool blends() const {
        const bool may_be_clear = material->color.a < 1 || material->color_map || !mesh().colors.empty();
        return material->alpha_mode == AlphaMode::blend && may_be_clear;
    }
    bool transmits() const { return material->transmission > 0 && material->shading != Shading::unlit; }
};
using Items = std::vector<const Item*>;

template <class Test>
Items those(const Items& items, Test test) {
    Items chosen;
    for (const Item* item : items)
        if (test(*item)) chosen.push_back(item);
    return chosen;
}

// In order of their groups, which keep the order of their first instances.
std::vector<Item> choose_items(const Frame& frame, const RenderSettings& settings, Resources& resources);

Box3 bounds_of(const Items& items);

// The plane of an item's largest triangle that faces the eye, with a unit normal on the eye's side.
Vec4 facing_plane(const Item& item, Vec4 eye);

}  // namespace rastrum::raster

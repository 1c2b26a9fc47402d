#include "toolkit/vector/scene_faces.h"

#include <algorithm>

namespace rastrum::drawing {
namespace {

bool is_solid(const Material& material) {
    const float needed = material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 1;
    return material.transmission == 0 && (material.alpha_mode == AlphaMode::opaque || material.color.a >= needed);
}

bool alpha_may_vary(const Material& material, const PackedMesh& mesh) {
    return material.alpha_mode != AlphaMode::opaque &&
           (material.color_map ||
            std::any_of(mesh.colors.begin(), mesh.colors.end(), [](Rgba8 c) { return c.a < 255; }));
}

}  // namespace

bool is_made_of(const Instance& instance, Topology topology) {
    return instance.mesh->topology == topology && !std::holds_alternative<Volume>(*instance.geometry);
}

Triangle3 frame_triangle(const Instance& instance, uint32_t triangle) {
    const uint32_t* const vertices = instance.mesh->indices.data() + 3 * size_t(triangle);
    return {frame_position(instance, vertices[0]), frame_position(instance, vertices[1]),
            frame_position(instance, vertices[2])};
}

Faces project_faces(const Frame& frame, const Projector& projector, bool by_material) {
    Faces faces;
    for (uint32_t object = 0; object < frame.instances.size(); ++object) {
        const Instance& instance = frame.instances[object];
        if (!is_made_of(instance, Topology::triangles)) continue;
        const Material& material = frame.materials[instance.material];
        const bool opaque = is_solid(material) && (by_material || !alpha_may_vary(material, *instance.mesh));
        const double sign = handedness(instance);
        for (uint32_t source = 0; source < instance.mesh->element_count(); ++source) {
            const Triangle3 t = frame_triangle(instance, source);
            if (material.double_sided ||
                sign * glm::dot(glm::cross(t[1] - t[0], t[2] - t[0]), projector.to_eye(t[0])) > 0)
                projector.add_triangle(t, {{}, source, object, opaque}, faces);
        }
    }
    return faces;
}

}  // namespace rastrum::drawing

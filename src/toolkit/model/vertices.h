#pragma once

#include "rastrum/geometry.h"
#include "toolkit/support/array.h"

namespace rastrum::model {

// The mesh with just these vertices, in this order, and no indices. Throws if one is out of range.
PackedMesh pick_vertices(const PackedMesh& mesh, std::span<const uint32_t> picked);

// Rounded, and clamped to a byte's range. NaN gives 0.
inline uint8_t to_byte(double value) { return value > 0 ? uint8_t((int(std::min(value, 255.0) * 2) + 1) / 2) : 0; }

// Linear light as sRGB.
Rgba8 stored_color(Float4 light);

// Keeps the four joints that weigh most for each vertex.
class Influences {
public:
    explicit Influences(size_t vertex_count) : joints_(vertex_count), weights_(vertex_count) {}

    // Throws if the vertex or the joint is out of range, or the weight is not finite.
    void add(size_t vertex, float joint, float weight);
    void give_to(PackedMesh& mesh) const;

private:
    Array<glm::u16vec4> joints_;
    Array<Float4> weights_;
};

}  // namespace rastrum::model

#pragma once

#include "rastrum/geometry.h"

namespace rastrum::drawing {

// An edge of a mesh and the triangles beside it, by their vertices.
struct MeshEdge {
    enum class Kind : uint8_t {
        border,    // of one triangle
        hinge,     // of two, which are wound alike
        twist,     // of two, which are not
        junction,  // of more
    };

    uint32_t from, to;
    uint32_t left;   // makes a triangle (from, to, left)
    uint32_t right;  // the far vertex of the second triangle
    Kind kind;
};

// Vertices at one place count as one, so the seams of normals and texture coordinates are no borders.
std::vector<MeshEdge> edges_of(const PackedMesh& mesh);

}  // namespace rastrum::drawing

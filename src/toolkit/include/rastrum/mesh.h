#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "rastrum/vector.h"

namespace rastrum {

using Triangle = std::array<uint32_t, 3>;

// No function makes a mesh of more triangles than this; it throws first.
inline constexpr size_t kMaxTriangles = size_t{1} << 25;

// Indexed triangles, counter-clockwise when seen from the side that the normals point to.
struct Mesh {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;  // of unit length, one for each position
    std::vector<Vec2> uvs;      // one for each position, or none
    std::vector<Triangle> triangles;
};

}  // namespace rastrum

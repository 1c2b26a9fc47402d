#pragma once

#include "rastrum/geometry.h"
#include "toolkit/support/check.h"

namespace rastrum::detail {

struct Vertex {
    Vec3 position, normal;
    Vec2 uv;
};

// Collects grids of quadrilaterals into one mesh.
class MeshBuilder {
public:
    // Seen from the front, `vertex(i, j)` goes right with i and down with j. Triangles with no area are left out.
    template <class VertexAt>
    void add_grid(int columns, int rows, const VertexAt& vertex) {
        const double triangles = double(indices_.size()) / 3 + 2.0 * columns * rows;
        if (triangles > kMaxTriangles) fail({"a shape needs ", triangles, " triangles; the limit is ", kMaxTriangles});
        for (int j = 0; j <= rows; ++j) {
            for (int i = 0; i <= columns; ++i) {
                const auto here = uint32_t(positions_.size()), above = here - columns - 1;
                const Vertex made = vertex(i, j);
                positions_.emplace_back(made.position);
                normals_.emplace_back(made.normal);
                uvs_.emplace_back(made.uv);
                if (i == 0 || j == 0) continue;
                add_triangle(above - 1, here - 1, here);
                add_triangle(above - 1, here, above);
            }
        }
    }

    PackedMesh finish() {
        return {.positions = std::move(positions_),
                .indices = std::move(indices_),
                .normals = std::move(normals_),
                .uvs = {std::move(uvs_)}};
    }

private:
    void add_triangle(uint32_t a, uint32_t b, uint32_t c) {
        if (positions_[a] != positions_[b] && positions_[b] != positions_[c] && positions_[c] != positions_[a])
            indices_.insert(indices_.end(), {a, b, c});
    }

    std::vector<Float3> positions_, normals_;
    std::vector<Float2> uvs_;
    std::vector<uint32_t> indices_;
};

}  // namespace rastrum::detail

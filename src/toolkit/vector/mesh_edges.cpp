#include "toolkit/vector/mesh_edges.h"

#include <algorithm>
#include <tuple>

namespace rastrum::drawing {
namespace {

// For each vertex, a number that it shares with those in the same cell of a fine grid.
std::vector<uint32_t> welded_numbers(std::span<const Float3> positions) {
    Box3 box;
    for (const Float3 position : positions) box.add(position);
    const double cell = std::max({box.size().x, box.size().y, box.size().z, 1e-30}) / (1 << 20);
    std::vector<std::pair<uint64_t, uint32_t>> cells;
    cells.reserve(positions.size());
    for (const Float3 position : positions) {
        // The odd offset keeps the cells' sides away from the round numbers that models are full of.
        const Vec3 steps = (Vec3(position) - box.min) / cell + 0.4714;
        cells.emplace_back(uint64_t(steps.x) << 42 | uint64_t(steps.y) << 21 | uint64_t(steps.z), cells.size());
    }
    std::sort(cells.begin(), cells.end());
    std::vector<uint32_t> numbers(positions.size());
    for (size_t i = 1; i < cells.size(); ++i)
        numbers[cells[i].second] = numbers[cells[i - 1].second] + (cells[i].first != cells[i - 1].first);
    return numbers;
}

struct TriangleSide {
    uint64_t ends;    // welded, the lesser first
    uint32_t apex;    // welded
    uint32_t corner;  // where it starts, among the mesh's indices
};

uint32_t corner_after(uint32_t corner, uint32_t steps) { return corner - corner % 3 + (corner + steps) % 3; }

// Sorted by edge. A triangle that is repeated, either way round, counts once.
std::vector<TriangleSide> sides_of(const PackedMesh& mesh, const std::vector<uint32_t>& welded) {
    std::vector<TriangleSide> sides;
    sides.reserve(mesh.indices.size());
    for (uint32_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const auto vertex = [&](uint32_t steps) { return welded[mesh.indices[corner_after(corner, steps)]]; };
        const uint32_t from = vertex(0), to = vertex(1), apex = vertex(2);
        if (from != to && to != apex && apex != from)
            sides.push_back({uint64_t(std::min(from, to)) << 32 | std::max(from, to), apex, corner});
    }
    std::sort(sides.begin(), sides.end(), [](const TriangleSide& a, const TriangleSide& b) {
        return std::tie(a.ends, a.apex, a.corner) < std::tie(b.ends, b.apex, b.corner);
    });
    const auto same = [](const TriangleSide& a, const TriangleSide& b) { return a.ends == b.ends && a.apex == b.apex; };
    sides.erase(std::unique(sides.begin(), sides.end(), same), sides.end());
    return sides;
}

}  // namespace

std::vector<MeshEdge> edges_of(const PackedMesh& mesh) {
    const std::vector<uint32_t> welded = welded_numbers({mesh.positions.begin(), mesh.positions.end()});
    const std::vector<TriangleSide> sides = sides_of(mesh, welded);
    std::vector<MeshEdge> edges;
    for (size_t i = 0; i < sides.size(); ++i) {
        const auto vertex = [&](uint32_t steps) { return mesh.indices[corner_after(sides[i].corner, steps)]; };
        if (i == 0 || sides[i].ends != sides[i - 1].ends) {
            edges.push_back({vertex(0), vertex(1), vertex(2), vertex(2), MeshEdge::Kind::border});
        } else if (MeshEdge& edge = edges.back(); edge.kind == MeshEdge::Kind::border) {
            edge.right = vertex(2);
            edge.kind = welded[vertex(0)] == welded[edge.to] ? MeshEdge::Kind::hinge : MeshEdge::Kind::twist;
        } else {
            edge.kind = MeshEdge::Kind::junction;
        }
    }
    return edges;
}

}  // namespace rastrum::drawing

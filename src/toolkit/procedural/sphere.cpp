// Geodesic spheres, as in the OpenGL Programming Guide's "Building an icosahedron": each edge is halved, and its middle
// pushed out to the sphere.
#include "rastrum/sphere.h"

#include <algorithm>
#include <unordered_map>

#include "toolkit/support/check.h"

namespace rastrum {
namespace {

std::vector<Vec3> corners_of(Polyhedron solid) {
    if (solid == Polyhedron::tetrahedron) return {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    if (solid == Polyhedron::octahedron) return {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    // An icosahedron's corners are those of three golden rectangles.
    const double golden = (1 + std::sqrt(5.0)) / 2;
    std::vector<Vec3> corners;
    for (const double a : {-1.0, 1.0})
        for (const double b : {-golden, golden}) corners.insert(corners.end(), {{0, a, b}, {a, b, 0}, {b, 0, a}});
    return corners;
}

// A face is any three corners that are all an edge apart, which is the least that any two are.
std::vector<Triangle> faces_of(const std::vector<Vec3>& corners) {
    double edge = kMaxMagnitude;
    for (size_t i = 1; i < corners.size(); ++i) edge = std::min(edge, glm::distance(corners[0], corners[i]));
    const auto joined = [&](uint32_t a, uint32_t b) { return glm::distance(corners[a], corners[b]) < 1.01 * edge; };
    std::vector<Triangle> faces;
    for (uint32_t a = 0; a < corners.size(); ++a)
        for (uint32_t b = a + 1; b < corners.size(); ++b)
            for (uint32_t c = a + 1; c < corners.size(); ++c)
                if (b != c && joined(a, b) && joined(b, c) && joined(c, a) &&
                    glm::dot(corners[a], glm::cross(corners[b], corners[c])) > 0)
                    faces.push_back({a, b, c});
    return faces;
}

void subdivide(Mesh& mesh) {
    std::unordered_map<uint64_t, uint32_t> middles;
    const auto middle = [&](uint32_t a, uint32_t b) {
        const auto [entry, is_new] =
            middles.try_emplace(uint64_t{std::min(a, b)} << 32 | std::max(a, b), uint32_t(mesh.positions.size()));
        if (is_new) mesh.positions.push_back(glm::normalize(mesh.positions[a] + mesh.positions[b]));
        return entry->second;
    };
    std::vector<Triangle> finer;
    for (const auto& [a, b, c] : mesh.triangles) {
        const uint32_t ab = middle(a, b), bc = middle(b, c), ca = middle(c, a);
        finer.insert(finer.end(), {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}});
    }
    mesh.triangles = std::move(finer);
}

}  // namespace

Mesh subdivided_sphere(int levels, Polyhedron start) {
    detail::check_range(levels, 0, 10, "the number of subdivisions");
    Mesh mesh{corners_of(start)};
    mesh.triangles = faces_of(mesh.positions);
    for (Vec3& position : mesh.positions) position = glm::normalize(position);
    for (int level = 0; level < levels; ++level) subdivide(mesh);
    mesh.normals = mesh.positions;
    return mesh;
}

}  // namespace rastrum

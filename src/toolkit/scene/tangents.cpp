// Lengyel, "Computing tangent space basis vectors for an arbitrary mesh", 2001, with each face's vectors made unit.
#include "rastrum/geometry.h"
#include "toolkit/scene/space.h"

namespace rastrum {

PackedMesh with_tangents(const PackedMesh& mesh, int uv_set) {
    const SharedArray<Float2>& uvs = mesh.uvs.at(uv_set);
    if (mesh.topology != Topology::triangles || mesh.normals.empty() || uvs.empty()) return mesh;
    std::vector<Float4> tangents(uvs.size(), Float4(0));
    std::vector<Float3> ups(uvs.size(), Float3(0));
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const uint32_t a = mesh.indices[first], b = mesh.indices[first + 1], c = mesh.indices[first + 2];
        const Vec3 ab(mesh.positions[b] - mesh.positions[a]), ac(mesh.positions[c] - mesh.positions[a]);
        const Vec2 st(uvs[b] - uvs[a]), pq(uvs[c] - uvs[a]);
        const double turn = cross(st, pq);
        const Float3 right(detail::unit_or((ab * pq.y - ac * st.y) * turn, Vec3(0)));
        const Float3 up(detail::unit_or((ab * pq.x - ac * st.x) * turn, Vec3(0)));
        for (const uint32_t vertex : {a, b, c}) {
            tangents[vertex] += Float4(right, 0);
            ups[vertex] += up;
        }
    }
    for (size_t vertex = 0; vertex < tangents.size(); ++vertex) {
        const Vec3 normal = detail::unit_or(Vec3(mesh.normals[vertex]), Vec3(0, 0, 1)), sum(tangents[vertex]);
        const Vec3 right = detail::unit_or(sum - normal * glm::dot(normal, sum), detail::any_perpendicular(normal));
        tangents[vertex] = Float4(right, glm::dot(glm::cross(normal, right), Vec3(ups[vertex])) < 0 ? -1 : 1);
    }
    PackedMesh result = mesh;
    result.tangents = std::move(tangents);
    return result;
}

}  // namespace rastrum

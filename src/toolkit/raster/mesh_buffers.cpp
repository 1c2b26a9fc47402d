#include "toolkit/raster/mesh_buffers.h"

#include <meshoptimizer.h>

#include <algorithm>

namespace rastrum::raster {
namespace {

// Vertices at one place count as one. An edge without exactly two faces gets one corner twice, and so looks folded.
std::vector<uint32_t> edges_with_adjacency(const PackedMesh& mesh) {
    std::vector<uint32_t> welded(mesh.indices.size());
    meshopt_generateShadowIndexBuffer(welded.data(), mesh.indices.data(), welded.size(), mesh.positions.data(),
                                      mesh.positions.size(), sizeof(Float3), sizeof(Float3));
    std::vector<std::pair<uint64_t, uint32_t>> sides;
    sides.reserve(welded.size());
    for (size_t first = 0; first < welded.size(); first += 3) {
        const uint32_t* corners = &welded[first];
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) continue;
        for (int side = 0; side < 3; ++side) {
            const auto [low, high] = std::minmax(corners[side], corners[(side + 1) % 3]);
            sides.emplace_back(uint64_t{low} << 32 | high, corners[(side + 2) % 3]);
        }
    }
    std::ranges::sort(sides);
    std::vector<uint32_t> edges;
    for (size_t first = 0, end = 0; first < sides.size(); first = end) {
        const auto [ends, corner] = sides[first];
        while (end < sides.size() && sides[end].first == ends) ++end;
        const uint32_t other = end - first == 2 ? sides[first + 1].second : corner;
        edges.insert(edges.end(), {corner, uint32_t(ends >> 32), uint32_t(ends), other});
    }
    return edges;
}

}  // namespace

template <class Value>
void MeshBuffers::add_attribute(GLuint location, const SharedArray<Value>& values, int components, GLenum type) {
    if (values.empty()) return;
    attributes_.emplace_back(std::as_bytes(std::span(values.data(), values.size())));
    gl->VertexAttribPointer(location, components, type, type != GL_FLOAT, 0, nullptr);
    gl->EnableVertexAttribArray(location);
}

MeshBuffers::MeshBuffers(const PackedMesh& mesh)
    : topology_(mesh.topology), vertex_count_(GLsizei(mesh.positions.size())) {
    bind();
    add_attribute(0, mesh.positions, 3, GL_FLOAT);
    add_attribute(1, mesh.normals, 3, GL_FLOAT);
    add_attribute(2, mesh.tangents, 4, GL_FLOAT);
    add_attribute(3, mesh.uvs[0], 2, GL_FLOAT);
    add_attribute(4, mesh.uvs[1], 2, GL_FLOAT);
    add_attribute(5, mesh.colors, 4, GL_UNSIGNED_BYTE);
    levels_.emplace_back(std::span(mesh.indices.data(), mesh.indices.size()));
    defines_.flag("TRIANGLES", topology_ == Topology::triangles)
        .flag("POINTS", topology_ == Topology::points)
        .flag("NORMALS", !mesh.normals.empty())
        .flag("TANGENTS", !mesh.tangents.empty())
        .flag("COLORS", !mesh.colors.empty());
}

// Each level is made from the one before, so errors add up. meshoptimizer's error is a mean distance from planes, which
// the farthest point exceeds; hence the margin.
void MeshBuffers::simplify(const PackedMesh& mesh) {
    constexpr double kMargin = 3;
    constexpr size_t kFewestIndices = 96;
    const float* positions = &mesh.positions[0].x;
    const double extent = meshopt_simplifyScale(positions, mesh.positions.size(), sizeof(Float3));
    std::vector<uint32_t> indices(mesh.indices.begin(), mesh.indices.end());
    while (indices.size() > kFewestIndices) {
        float error = 0;
        const size_t count =
            meshopt_simplify(indices.data(), indices.data(), indices.size(), positions, mesh.positions.size(),
                             sizeof(Float3), indices.size() / 3, 0.1f, 0, &error);
        if (count == 0 || count > indices.size() * 3 / 4) break;
        indices.resize(count);
        levels_.emplace_back(indices, levels_.back().error + kMargin * error * extent);
    }
}

int MeshBuffers::level_within(const PackedMesh& mesh, double error) {
    if (!std::exchange(is_simplified_, true)) simplify(mesh);
    return int(std::ranges::upper_bound(levels_, error, {}, &Indices::error) - levels_.begin()) - 1;
}

void MeshBuffers::Indices::draw(GLenum mode, int instances) const {
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer.name());
    gl->DrawElementsInstanced(mode, count, GL_UNSIGNED_INT, nullptr, instances);
}

void MeshBuffers::draw(int level, int instances) const {
    if (topology_ == Topology::points) return gl->DrawArraysInstanced(GL_POINTS, 0, vertex_count_, instances);
    levels_[level].draw(topology_ == Topology::lines ? GL_LINES : GL_TRIANGLES, instances);
}

void MeshBuffers::draw_edges(const PackedMesh& mesh, int instances) {
    if (!edges_) edges_.emplace(edges_with_adjacency(mesh));
    edges_->draw(GL_LINES_ADJACENCY, instances);
}

}  // namespace rastrum::raster

#include "toolkit/raster/mesh_buffers.h"

#include <meshoptimizer.h>

#include <algorithm>

namespace rastrum::raster {
namespace {

// A buffer costs memory and one copy. An array that is drawn in place costs the end of a pass at each draw.
constexpr size_t kLeastBytesInPlace = size_t{8} << 20;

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

MeshBuffers::Store::Store(std::span<const std::byte> bytes, bool in_place) {
    if (in_place && bytes.size() >= kLeastBytesInPlace)
        address = bytes.data();
    else
        buffer.emplace(bytes);
}

const void* MeshBuffers::Store::bind(GLenum target) const {
    gl->BindBuffer(target, buffer ? buffer->name() : 0);
    return address;
}

MeshBuffers::MeshBuffers(const PackedMesh& mesh, bool in_place)
    : topology_(mesh.topology), vertex_count_(GLsizei(mesh.positions.size())) {
    const auto attribute = [&](const auto& values, int components, GLenum type) -> std::optional<Attribute> {
        if (values.empty()) return std::nullopt;
        return Attribute{{std::as_bytes(std::span(values)), in_place}, components, type};
    };
    attributes_ = {attribute(mesh.positions, 3, GL_FLOAT), attribute(mesh.normals, 3, GL_FLOAT),
                   attribute(mesh.tangents, 4, GL_FLOAT),  attribute(mesh.uvs[0], 2, GL_FLOAT),
                   attribute(mesh.uvs[1], 2, GL_FLOAT),    attribute(mesh.colors, 4, GL_UNSIGNED_BYTE)};
    levels_.emplace_back(std::span(mesh.indices), 0, in_place);
    if (levels_[0].store.buffer &&
        std::ranges::all_of(attributes_, [](const auto& each) { return !each || each->store.buffer; })) {
        gl->BindVertexArray(array_.emplace().name());
        point_at_attributes();
    }
    defines_.flag("TRIANGLES", topology_ == Topology::triangles)
        .flag("POINTS", topology_ == Topology::points)
        .flag("NORMALS", !mesh.normals.empty())
        .flag("TANGENTS", !mesh.tangents.empty())
        .flag("COLORS", !mesh.colors.empty());
}

void MeshBuffers::point_at_attributes() const {
    for (GLuint location = 0; location < attributes_.size(); ++location) {
        const std::optional<Attribute>& attribute = attributes_[location];
        (attribute ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(location);
        if (attribute)
            gl->VertexAttribPointer(location, attribute->components, attribute->type, attribute->type != GL_FLOAT, 0,
                                    attribute->store.bind(GL_ARRAY_BUFFER));
    }
}

void MeshBuffers::bind() const {
    gl->BindVertexArray(array_ ? array_->name() : 0);
    if (!array_) point_at_attributes();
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
    gl->DrawElementsInstanced(mode, count, GL_UNSIGNED_INT, store.bind(GL_ELEMENT_ARRAY_BUFFER), instances);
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

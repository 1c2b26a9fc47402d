#pragma once

#include <optional>
#include <vector>

#include "rastrum/geometry.h"
#include "toolkit/raster/gl/program.h"

namespace rastrum::raster {

// A mesh in the driver's memory. The methods that take a mesh must be given the one that this was made from.
class MeshBuffers {
public:
    explicit MeshBuffers(const PackedMesh& mesh);

    // Says to a shader which attributes there are, and of what topology.
    const Defines& defines() const { return defines_; }

    // The coarsest level that strays by no more than `error`, in the mesh's lengths. Level 0 is the mesh itself.
    int level_within(const PackedMesh& mesh, double error);

    void bind() const { gl->BindVertexArray(array_.name()); }
    // These two need it to be bound.
    void draw(int level, int instances) const;
    // Each edge as a line with adjacency, between the far corners of its faces.
    void draw_edges(const PackedMesh& mesh, int instances);

private:
    struct Indices {
        explicit Indices(std::span<const uint32_t> indices, double distance = 0)
            : buffer(std::as_bytes(indices)), count(GLsizei(indices.size())), error(distance) {}
        void draw(GLenum mode, int instances) const;

        Buffer buffer;
        GLsizei count;
        double error;
    };

    template <class Value>
    void add_attribute(GLuint location, const SharedArray<Value>& values, int components, GLenum type);
    void simplify(const PackedMesh& mesh);

    Topology topology_;
    GLsizei vertex_count_;
    Defines defines_;
    VertexArray array_;
    std::vector<Buffer> attributes_;
    std::vector<Indices> levels_;
    bool is_simplified_ = false;
    std::optional<Indices> edges_;
};

}  // namespace rastrum::raster

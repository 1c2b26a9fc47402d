#pragma once

#include <optional>
#include <vector>

#include "rastrum/geometry.h"
#include "toolkit/raster/gl/program.h"

namespace rastrum::raster {

// A mesh as the driver draws it. The methods that take a mesh must be given the one that this was made from.
class MeshBuffers {
public:
    // With `in_place`, large arrays are not copied, so the mesh must live for as long as it is drawn.
    MeshBuffers(const PackedMesh& mesh, bool in_place);

    // Says to a shader which attributes there are, and of what topology.
    const Defines& defines() const { return defines_; }

    // The coarsest level that strays by no more than `error`, in the mesh's lengths. Level 0 is the mesh itself.
    int level_within(const PackedMesh& mesh, double error);

    void bind() const;
    // These two need it to be bound.
    void draw(int level, int instances) const;
    // Each edge as a line with adjacency, between the far corners of its faces.
    void draw_edges(const PackedMesh& mesh, int instances);

private:
    // Values in a buffer, or else where they lie.
    struct Store {
        Store(std::span<const std::byte> bytes, bool in_place);
        // Gives what a pointer to them then is.
        const void* bind(GLenum target) const;

        std::optional<Buffer> buffer;
        const void* address = nullptr;
    };

    struct Attribute {
        Store store;
        int components;
        GLenum type;
    };

    struct Indices {
        explicit Indices(std::span<const uint32_t> indices, double distance = 0, bool in_place = false)
            : store(std::as_bytes(indices), in_place), count(GLsizei(indices.size())), error(distance) {}
        void draw(GLenum mode, int instances) const;

        Store store;
        GLsizei count;
        double error;
    };

    void point_at_attributes() const;
    void simplify(const PackedMesh& mesh);

    Topology topology_;
    GLsizei vertex_count_;
    Defines defines_;
    std::optional<VertexArray> array_;                    // Client arrays need the default one, which all meshes share.
    std::array<std::optional<Attribute>, 6> attributes_;  // by location
    std::vector<Indices> levels_;
    bool is_simplified_ = false;
    std::optional<Indices> edges_;
};

}  // namespace rastrum::raster

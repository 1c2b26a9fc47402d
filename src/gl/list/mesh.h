// The primitives of a display list, kept ready to draw.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/memory.h"
#include "gl/draw/primitives.h"
#include "gl/list/record.h"

namespace rastrum::gl {

// Primitives whose vertices all have the attributes of `layout`, in order.
class MeshSource {
public:
    void restart(AttributeMask attributes);
    // Appends an index. A vertex that is equal to one of the last few thousand is seldom stored again.
    void add_vertex(const CurrentValues& vertex);
    std::span<const Vec4> values() const { return {values_.data(), size_t{vertices} * stride}; }

    AttributeMask layout = 0;
    uint32_t stride = 0, vertices = 0;
    std::vector<uint32_t> indices;
    std::vector<Primitive> primitives;  // As ranges of the indices.

private:
    std::vector<Vec4> values_;  // In the order of first use, which keeps a draw's reads close together.
    // The last vertex that had each hash. It is never cleared: an entry counts only if that vertex is there, and equal.
    std::vector<uint32_t> latest_;
};

// Vertices that are stored once are shaded once. Attributes that it lacks take their current values.
class Mesh final : public RecordedCommand {
public:
    explicit Mesh(const MeshSource& source);
    void run(Context& context) const override;

private:
    void set_inputs(Context& context, engine::Renderer& renderer) const;

    AttributeMask layout_, projective_inputs_;
    int index_bytes_ = 0;
    size_t indices_offset_ = 0;
    std::shared_ptr<Memory> memory_;  // The vertices, then the indices.
    // Three ways to draw the same, as ranges of the indices: see Pipeline::needs_whole_primitives and its neighbour.
    std::vector<Primitive> separate_, whole_, merged_;
};

}  // namespace rastrum::gl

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
struct MeshSource {
    AttributeMask layout = 0;
    std::vector<Vec4> values;
    std::vector<Primitive> primitives;
};

// Equal vertices are stored once, so they are shaded once. Attributes that it lacks take their current values.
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

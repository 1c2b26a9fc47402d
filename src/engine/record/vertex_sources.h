#pragma once

#include <array>

#include "base/function_ref.h"
#include "engine/pass.h"

namespace rastrum::engine {

using VertexInputs = std::array<VertexInput, stages::kMaxAttributes>;

// Some of a call: one stretch between restarts, for some of the instances.
struct CallPart {
    uint32_t first_index, count;
    uint32_t first_instance, instances;
    uint32_t first_primitive_id;
};

// In the order of drawing. Indices past the end of their buffer are left out.
void for_each_part(const DrawCall& call, FunctionRef<void(const CallPart&)> visit);

// Gives a draw its counts, indices and attributes: references to buffers, and what it needs of the client's memory.
// `used` has a bit for each attribute that the shader reads. Leaves no primitives if there is nothing to draw.
void record_vertex_sources(const DrawCall& call, const CallPart& part, const VertexInputs& inputs, uint32_t used,
                           Pass& pass, Draw& draw);

}  // namespace rastrum::engine

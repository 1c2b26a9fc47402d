#pragma once

#include <array>

#include "engine/pass.h"

namespace rastrum::engine {

using VertexInputs = std::array<VertexInput, stages::kMaxAttributes>;

// Gives a draw its counts, indices and attributes: references to buffers, and copies of the application's memory.
// `used` has a bit for each attribute that the shader reads. Leaves no primitives if there is nothing to draw.
void record_vertex_sources(const DrawCall& call, const VertexInputs& inputs, uint32_t used, Pass& pass, Draw& draw);

}  // namespace rastrum::engine

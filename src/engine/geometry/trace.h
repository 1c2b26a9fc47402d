#pragma once

#include "engine/geometry/inspector.h"
#include "engine/renderer.h"

namespace rastrum::engine {

// See Renderer::trace.
void trace_primitives(Inspector& inspector, const Draw& draw, const stages::FragmentUsage& usage,
                      FunctionRef<void(const TracedPrimitive&)> report);

}  // namespace rastrum::engine

// The kernels that no shader is part of. The whole process shares them.
#pragma once

#include "jit/routine.h"
#include "stages/blend.h"
#include "stages/resolve.h"
#include "stages/setup.h"

namespace rastrum::engine {

const jit::Routine& cull_kernel(const stages::CullKey& key);
const jit::Routine& setup_kernel(const stages::SetupKey& key);
const jit::Routine& blend_kernel(const stages::BlendKey& key);
const jit::Routine& resolve_kernel(const stages::ResolveKey& key);

}  // namespace rastrum::engine

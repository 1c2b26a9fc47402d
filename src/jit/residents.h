// A sweep seldom needs all the registers, and loads are scarcer than arithmetic. So the constants, uniforms and
// pointers that it uses most are loaded once, ahead of its loop.
#pragma once

#include <vector>

#include "jit/sweeps.h"

namespace rastrum::jit {

// The hoisted values of one type that a sweep uses, those that would save most in a register first.
std::vector<ir::Id> most_used_invariants(const ir::Program& program, const Sweep& sweep, ir::Type type);

// About how many vector registers the sweep's own work takes. No single instruction needs more.
int registers_needed(const ir::Program& program, const Sweep& sweep);

}  // namespace rastrum::jit

#pragma once

#include "ir/program.h"

namespace rastrum::jit {

// A program that works on two consecutive vectors of `lanes` items at once, and takes each branch for both.
//
// A shader is mostly one long chain of dependent instructions, far longer than a CPU looks ahead, so the next vector
// cannot start until it is nearly done. Taking turns gives the CPU two chains, and twice as many cache misses to
// overlap.
ir::Program pair_vectors(const ir::Program& program, uint32_t lanes);

// Whether the kernel would leave the CPU idle enough to be worth twice the code and twice the registers.
bool gains_from_pairing(const ir::Program& program);

}  // namespace rastrum::jit

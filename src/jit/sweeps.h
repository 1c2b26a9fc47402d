// A shader is mostly one long chain of dependent instructions, far longer than a CPU looks ahead, so run from end to
// end it leaves the core idle. A kernel is therefore cut into sweeps, each of which runs for a whole batch of vectors
// before the next begins. The passes of a sweep are short and independent, so the CPU overlaps them, and addresses and
// branch conditions that an earlier sweep stored are known long before they are needed.
//
// Each vector still takes its own branches: one that jumps past the end of a sweep notes where it is going.
#pragma once

#include <cstdint>
#include <vector>

#include "ir/flow.h"
#include "ir/program.h"
#include "jit/machine_code.h"

namespace rastrum::jit {

struct Sweep {
    ir::Id begin, end;
    bool may_be_skipped = false;  // Some vectors may be on their way to a later sweep.
    std::vector<ir::Id> entries;  // The labels that earlier sweeps jump to.
};

// They cover the body, in order. A loop lies within one sweep, or else begins one and ends one.
std::vector<Sweep> plan_sweeps(const ir::Program& program, const ir::Flow& flow, Cuts cuts);

}  // namespace rastrum::jit

// From what the builder recorded to what a back end runs. Every pass takes time nearly linear in the program's size.
#pragma once

#include <vector>

#include "ir/program.h"

namespace rastrum::ir {

#ifdef NDEBUG
inline constexpr bool kVerifyByDefault = false;
#else
inline constexpr bool kVerifyByDefault = true;
#endif

struct PassOptions {
    bool optimise = true;
    bool verify = kVerifyByDefault;  // Throws std::logic_error if a pass leaves a malformed program.
};

// Runs all the passes below, in order.
Program prepare(const Program& structured, PassOptions options = {});

// Makes masks and jumps explicit, simplifying on the way, and moves what is invariant ahead of the body.
Program lower(const Program& structured, bool optimise);

// Drops values, writes and branches that cannot affect a store.
Program remove_dead_code(const Program& program);

// Moves instructions towards their first use, and into the branch that uses them, where that frees registers.
Program sink(const Program& program);

// Lets independent chains of instructions take turns.
Program interleave(const Program& program);

// Uses a variable in place of a copy of it, where it is not written while the copy lives.
Program coalesce_reads(const Program& program);

// The instructions `order`, renumbered. Those before position `body` of it run once per call.
Program rearrange(const Program& program, const std::vector<Id>& order, Id body);

}  // namespace rastrum::ir

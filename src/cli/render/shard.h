#pragma once

#include <cstddef>
#include <string_view>

namespace rastrum::cli {

// This process's part of the work, when several run the same command.
struct Shard {
    size_t index = 0, count = 1;

    // "I/N", with I from 0 to N - 1. Throws Failure.
    static Shard parse(std::string_view text);

    // Pieces of work are dealt out in turn, so that a slow stretch of an animation is shared.
    bool owns(size_t piece) const { return piece % count == index; }
};

struct LaunchedShard {
    Shard shard;
    // The launcher started a shell or program, which started this one. Each rank may then have work of its own.
    bool inherited = false;
};

// The rank that mpirun, mpiexec or srun gave this process. With no launcher, the whole.
LaunchedShard launched_shard();

}  // namespace rastrum::cli

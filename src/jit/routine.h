#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/function_ref.h"
#include "base/settings.h"

namespace rastrum::jit {

// A kernel, ready to run on any number of threads at once.
class Routine {
public:
    virtual ~Routine() = default;

    // Runs items 0 to count - 1, and perhaps more up to a multiple of ir::kLaneGroup, in a StandardFloatEnvironment
    // that the caller has set. Returns false, perhaps with items left undone, if a loop used up its budget.
    virtual bool run(const void* arguments, uint32_t count) const = 0;
};

// Records what `generate` emits, optimises it and makes machine code. The interpreter takes its place for
// Isa::portable, and where executable memory is refused. `name` labels dumps and profiles.
std::unique_ptr<Routine> compile(std::string_view name, FunctionRef<void()> generate, Isa isa = active_isa());

}  // namespace rastrum::jit

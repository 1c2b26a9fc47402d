#pragma once

#include <memory>
#include <string_view>

#include "ir/passes.h"
#include "jit/machine_code.h"
#include "jit/routine.h"

namespace rastrum::jit {

// The two halves of `compile`, for those who look at the optimised program in between.
ir::Program make_program(FunctionRef<void()> generate);
std::unique_ptr<Routine> make_routine(std::string_view name, const ir::Program& program, Isa isa,
                                      Cuts cuts = Cuts::where_faster);

}  // namespace rastrum::jit

#pragma once

#include <memory>
#include <string_view>

#include "ir/passes.h"
#include "jit/machine_code.h"
#include "jit/routine.h"

namespace rastrum::jit {

// The second half of `compile`, for a program that has been through ir::prepare.
std::unique_ptr<Routine> make_routine(std::string_view name, const ir::Program& program, Isa isa,
                                      Cuts cuts = Cuts::where_faster);

}  // namespace rastrum::jit

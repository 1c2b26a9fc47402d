#pragma once

#include <string_view>

#include "jit/machine_code.h"

namespace rastrum::jit {

// Serves the `code` and `perf` switches of RASTRUM_DEBUG, for code that now lies at `entry`.
void announce_code(std::string_view name, const MachineCode& code, EntryPoint entry);

}  // namespace rastrum::jit

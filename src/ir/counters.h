#pragma once

#include <vector>

#include "ir/program.h"

namespace rastrum::ir {

// A variable that each pass of a loop steps once, and that nothing reads afterwards. Lanes that have left may then go
// on counting, so if its start and step are the same in all lanes, so is it.
struct Counter {
    Id loop, variable, step;
};

// Those of a structured program, in the order of their loops.
std::vector<Counter> find_counters(const Program& structured);

}  // namespace rastrum::ir

#pragma once

#include <vector>

#include "ir/lane_functions.h"
#include "ir/program.h"

namespace rastrum::ir {

// Runs a flat program on any CPU. Each instruction covers many lanes, which pays for its dispatch.
class Interpreter {
public:
    explicit Interpreter(const Program& program);

    // As jit::Routine::run.
    bool run(const void* arguments, uint32_t count) const;

private:
    // An instruction whose operands are slots and whose label is a position.
    struct Step {
        Instruction instruction;
        LaneFunction function = nullptr;
        uint32_t out = 0;
    };
    class Machine;

    std::vector<Step> steps_;
    Id body_, in_groups_;
    uint32_t slot_count_;
    uint32_t width_;
};

}  // namespace rastrum::ir

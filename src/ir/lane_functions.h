// The meaning of every lanewise operation, which the interpreter and constant folding share.
#pragma once

#include "ir/program.h"

namespace rastrum::ir {

// `out` overlaps no input. Unused inputs must still be readable. A mask's lanes have all bits or none.
using LaneFunction = void (*)(uint32_t* out, const uint32_t* a, const uint32_t* b, const uint32_t* c,
                              uint32_t immediate, size_t lanes);

LaneFunction lane_function(const Instruction& instruction);

// The result in one lane.
inline uint32_t evaluate_lane(const Instruction& instruction, const std::array<uint32_t, 3>& operands) {
    uint32_t result = 0;
    lane_function(instruction)(&result, &operands[0], &operands[1], &operands[2], instruction.immediate, 1);
    return result;
}

}  // namespace rastrum::ir

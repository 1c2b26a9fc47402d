#pragma once

#include "ir/program.h"

namespace rastrum::ir {

// Rough figures for recent x86 cores: the cycles until a result is ready, and the machine instructions it takes.
struct Timing {
    uint32_t latency, instructions;
};

constexpr Timing timing_of(Op op) {
    switch (op) {
        case Op::float_divide:
        case Op::float_sqrt: return {12, 1};
        case Op::float_compare:
        case Op::float_min:
        case Op::float_max: return {1, 1};
        case Op::float_add:
        case Op::float_subtract:
        case Op::float_multiply:
        case Op::float_round:
        case Op::multiply:
        case Op::multiply_low_16:
        case Op::multiply_high_16: return {3, 1};
        case Op::load_quads: return {12, 4};
        case Op::gather:
        case Op::load_local: return {18, 20};
        case Op::load_items:
        case Op::store_items: return {12, 12};
        default: break;
    }
    if (is_resident(op) || op == Op::word || op >= Op::variable) return {0, 0};
    return {op <= Op::float_to_half ? 4U : 1U, 1};
}

// A core that never has to wait issues seven instructions in two cycles.
constexpr uint32_t cycles_to_issue(uint32_t instructions) { return instructions * 2 / 7; }

}  // namespace rastrum::ir

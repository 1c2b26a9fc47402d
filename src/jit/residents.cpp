#include "jit/residents.h"

#include <algorithm>
#include <utility>

namespace rastrum::jit {
namespace {

using ir::Id;
using ir::Op;

// In loads and instructions, for each use.
int saving_of(const ir::Program& program, const ir::Instruction& user, size_t operand) {
    const ir::Instruction& value = program[user.in[operand]];
    const bool is_shift = user.op >= Op::shift_left && user.op <= Op::shift_right_signed;
    if (!is_lanewise(user.op) || (is_shift && operand == 1 && value.op == Op::constant)) return 0;
    if (value.op == Op::constant && value.immediate == 0 && user.op == Op::select) return 0;
    return value.op == Op::load_word ? 4 : user.op == Op::float_fma ? 3 : 2;
}

int temporaries_of(const ir::Instruction& instruction) {
    if (instruction.op == Op::store_items) return instruction.detail > 1 ? 7 : 2;
    if (instruction.op == Op::store_quads) return 3;
    return has_words(instruction.op) ? std::max(int{instruction.detail} + 2, 3) : 1;
}

}  // namespace

std::vector<Id> most_used_invariants(const ir::Program& program, const Sweep& sweep, ir::Type type) {
    std::vector<std::pair<Id, int>> uses;
    for (Id id = sweep.begin; id < sweep.end; ++id) {
        for (size_t i = 0; i < program[id].arity; ++i) {
            Id value = program[id].in[i];
            const bool is_behind_pointer = program[value].op == Op::load_word || program[value].op == Op::load_item;
            if (type == ir::Type::pointer && is_behind_pointer) value = program[value].in[0];
            if (value >= program.body || program[value].type != type || program[value].op == Op::arguments) continue;
            uses.emplace_back(value, type == ir::Type::pointer ? 1 : saving_of(program, program[id], i));
        }
    }
    std::sort(uses.begin(), uses.end());
    std::vector<std::pair<int, Id>> losses;
    for (const auto& [value, saving] : uses) {
        if (saving == 0) continue;
        if (losses.empty() || losses.back().second != value) losses.emplace_back(0, value);
        losses.back().first -= saving;
    }
    std::sort(losses.begin(), losses.end());
    std::vector<Id> values(losses.size());
    std::transform(losses.begin(), losses.end(), values.begin(), [](const auto& loss) { return loss.second; });
    return values;
}

int registers_needed(const ir::Program& program, const Sweep& sweep) {
    // The most that any back end takes for an instruction other than a store of several words.
    constexpr int kLeast = 6;
    std::vector<uint8_t> is_live(sweep.end - sweep.begin);
    int live = 0, most = kLeast;
    for (Id id = sweep.end; id-- > sweep.begin;) {
        const ir::Instruction& instruction = program[id];
        live -= is_live[id - sweep.begin];
        for (const Id operand : instruction.operands()) {
            if (operand < sweep.begin || is_resident(program[operand].op) || instruction.op == Op::word) continue;
            live += 1 - std::exchange(is_live[operand - sweep.begin], 1);
        }
        most = std::max(most, live + temporaries_of(instruction));
        if (instruction.op == Op::store_items)
            most = std::max(most, instruction.arity - 1 + temporaries_of(instruction));
    }
    return most;
}

}  // namespace rastrum::jit

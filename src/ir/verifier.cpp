#include "ir/flow.h"
#include "ir/program.h"

namespace rastrum::ir {
namespace {

Type expected_type(const Program& program, const Instruction& instruction, size_t operand) {
    switch (instruction.op) {
        case Op::bit_and:
        case Op::bit_or:
        case Op::bit_xor:
        case Op::bit_clear:
        case Op::read: return instruction.type;
        case Op::write: return program[instruction.in[0]].type;
        case Op::select:
        case Op::any:
        case Op::report:
        case Op::jump_if: return operand == 0 ? Type::mask : Type::word;
        case Op::word: return Type::none;
        case Op::load_pointer:
        case Op::load_word:
        case Op::load_item:
        case Op::load_items:
        case Op::gather:
        case Op::load_quads: return operand == 0 ? Type::pointer : Type::word;
        case Op::store_items:
        case Op::store_quads: return operand == 0 ? Type::pointer : operand == 1 ? Type::mask : Type::word;
        default: return Type::word;
    }
}

const char* find_problem(const Program& program, const Flow& flow, const std::vector<Id>& jumps, Id id) {
    const Instruction& instruction = program[id];
    if (instruction.op > Op::repeat) return "structured control flow remains";
    if (id < program.body && (is_effect(instruction.op) || is_control(instruction.op))) return "it cannot be hoisted";
    for (size_t i = 0; i < instruction.arity; ++i) {
        const Id operand = instruction.in[i];
        if (operand >= id) return "an operand is not yet made";
        if (program[operand].type != expected_type(program, instruction, i)) return "an operand has the wrong type";
        if (jumps[operand] != kNoId && flow.destination(program[jumps[operand]]) <= id)
            return "an operand is made on only some paths";
    }
    if (instruction.op == Op::word && instruction.in[0] != id - 1 &&
        (program[id - 1].op != Op::word || program[id - 1].in[0] != instruction.in[0]))
        return "it is apart from its load";
    if (is_forward_jump(instruction.op) || instruction.op == Op::loop_head) {
        const Id destination = flow.destination(instruction);
        if (destination == kNoId || destination < id) return "its label does not follow";
        const Id loop = flow.loop_around(destination);
        if (loop != kNoId && loop > id) return "it jumps into a loop";
    }
    return nullptr;
}

}  // namespace

std::string verify(const Program& program) {
    const Flow flow(program);
    const std::vector<Id> jumps = enclosing_jumps(program, flow);
    for (Id id = 0; id < program.size(); ++id)
        if (const char* problem = find_problem(program, flow, jumps, id))
            return std::string(op_name(program[id].op)) + " %" + std::to_string(id) + ": " + problem;
    return {};
}

}  // namespace rastrum::ir

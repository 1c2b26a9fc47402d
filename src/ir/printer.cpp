#include <charconv>

#include "ir/program.h"

namespace rastrum::ir {
namespace {

constexpr auto kOpNames = std::to_array<std::string_view>({"float_add",
                                                           "float_subtract",
                                                           "float_multiply",
                                                           "float_divide",
                                                           "float_fma",
                                                           "float_sqrt",
                                                           "float_min",
                                                           "float_max",
                                                           "float_round",
                                                           "float_compare",
                                                           "canonical_nan",
                                                           "truncate_to_int",
                                                           "round_to_int",
                                                           "int_to_float",
                                                           "half_to_float",
                                                           "float_to_half",
                                                           "add",
                                                           "subtract",
                                                           "multiply",
                                                           "bit_and",
                                                           "bit_or",
                                                           "bit_xor",
                                                           "bit_clear",
                                                           "shift_left",
                                                           "shift_right",
                                                           "shift_right_signed",
                                                           "min_signed",
                                                           "max_signed",
                                                           "min_unsigned",
                                                           "max_unsigned",
                                                           "absolute",
                                                           "equal",
                                                           "greater",
                                                           "multiply_low_16",
                                                           "multiply_high_16",
                                                           "shift_right_16",
                                                           "add_saturated_8",
                                                           "subtract_saturated_8",
                                                           "min_8",
                                                           "max_8",
                                                           "shuffle_bytes",
                                                           "select",
                                                           "swizzle",
                                                           "any",
                                                           "constant",
                                                           "arguments",
                                                           "item_index",
                                                           "load_pointer",
                                                           "load_word",
                                                           "load_item",
                                                           "load_items",
                                                           "gather",
                                                           "word",
                                                           "load_quads",
                                                           "load_local",
                                                           "variable",
                                                           "read",
                                                           "write",
                                                           "store_items",
                                                           "store_quads",
                                                           "store_local",
                                                           "clear_locals",
                                                           "report",
                                                           "label",
                                                           "jump",
                                                           "jump_if",
                                                           "loop_head",
                                                           "repeat",
                                                           "begin_if",
                                                           "otherwise",
                                                           "begin_block",
                                                           "begin_loop",
                                                           "end",
                                                           "leave"});
static_assert(kOpNames.size() == size_t(Op::leave) + 1);

std::string hexadecimal(uint32_t number) {
    std::array<char, 8> digits{};
    return std::string("0x").append(digits.data(), std::to_chars(digits.data(), digits.data() + 8, number, 16).ptr);
}

std::string describe(const Instruction& instruction) {
    std::string text(op_name(instruction.op));
    if (instruction.detail != 0) text.append(".").append(std::to_string(instruction.detail));
    for (const Id operand : instruction.operands()) text.append(" %").append(std::to_string(operand));
    if (is_control(instruction.op)) return text.append(" L").append(std::to_string(instruction.immediate));
    if (instruction.immediate != 0 || instruction.op == Op::constant)
        text.append(" ").append(hexadecimal(instruction.immediate));
    if (instruction.stride != 0) text.append(" /").append(std::to_string(instruction.stride));
    return text;
}

}  // namespace

std::string_view op_name(Op op) { return kOpNames[size_t(op)]; }

std::string to_string(const Program& program) {
    std::string text;
    for (Id id = 0; id < program.size(); ++id) {
        if (id == program.body) text += "for each vector of items:\n";
        if (!is_control(program[id].op)) text.append("    %").append(std::to_string(id)).append(" = ");
        text.append(describe(program[id])).append("\n");
    }
    return text;
}

}  // namespace rastrum::ir

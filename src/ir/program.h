// A kernel as a list of instructions in SSA form. An instruction's position names its result.
//
// The builder records a structured program, in which lanes may be inactive. Lowering turns that into a flat one: all
// lanes always run, masks are ordinary values, and control flow is jumps. Passes and back ends see only flat programs.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rastrum::ir {

using Id = uint32_t;
inline constexpr Id kNoId = 0xffffffff;
inline constexpr uint32_t kAllBits = 0xffffffff;
inline constexpr uint32_t kSignBit = 0x80000000;
inline constexpr uint32_t kInfinityBits = 0x7f800000;

enum class Type : uint8_t { none, word, mask, pointer };

// Comments give the operands, then what `immediate` means.
enum class Op : uint8_t {
    // Lane by lane: see lane_functions.cpp.
    float_add,
    float_subtract,
    float_multiply,
    float_divide,
    float_fma,  // FmaSigns
    float_sqrt,
    float_min,
    float_max,
    float_round,    // Rounding
    float_compare,  // Relation
    canonical_nan,
    truncate_to_int,
    round_to_int,
    int_to_float,
    half_to_float,  // Of the low 16 bits.
    float_to_half,
    add,
    subtract,
    multiply,
    bit_and,
    bit_or,
    bit_xor,
    bit_clear,   // ~a & b
    shift_left,  // Counts are below 32.
    shift_right,
    shift_right_signed,
    min_signed,
    max_signed,
    min_unsigned,
    max_unsigned,
    absolute,
    equal,
    greater,
    multiply_low_16,
    multiply_high_16,
    shift_right_16,  // count
    add_saturated_8,
    subtract_saturated_8,
    min_8,
    max_8,
    shuffle_bytes,  // a byte per source, 0x80 for zero
    select,

    // Across lanes.
    swizzle,  // two bits per source
    any,

    // Sources. For all that address memory, `immediate` is a displacement.
    constant,  // bits
    arguments,
    item_index,
    load_pointer,  // base
    load_word,     // base
    load_item,     // base
    load_items,    // base. `detail` words, `stride` apart. The results are the `word`s that follow directly.
    gather,        // base, offset. Likewise, but `stride` is 1 if all lanes have the same offset, and otherwise 0.
    word,          // load_items or gather; which word
    load_quads,    // base, offsets. `detail` is the lane, and `stride` tells loads apart that a store separates.
    load_local,    // index; the array's first word
    variable,      // Storage. After scheduling it may stand as an operand for what it holds.
    read,          // variable

    // Effects.
    write,         // variable, value
    store_items,   // base, enabled, words...
    store_quads,   // base, enabled, offsets, value
    store_local,   // index, value
    clear_locals,  // `stride` words
    report,        // lanes that ran out of iterations

    // Flat control flow. Labels are numbered by `immediate`. Only `repeat` goes backwards.
    label,
    jump,
    jump_if,  // mask. `detail` is a JumpWhen.
    loop_head,
    repeat,

    // Structured control flow. `immediate` is the position of the matching `otherwise` or `end`.
    begin_if,  // condition
    otherwise,
    begin_block,
    begin_loop,
    end,
    leave,  // condition; the position of the block or loop
};

enum class Rounding : uint8_t { nearest, down, up, towards_zero };
enum class Relation : uint8_t { equal, not_equal, less, less_equal };
enum class JumpWhen : uint8_t { none_set, any_set, all_set, any_clear };
enum FmaSigns : uint8_t { kNegateProduct = 1, kNegateAddend = 2 };

constexpr JumpWhen opposite(JumpWhen when) { return JumpWhen(uint8_t(when) ^ 1); }
constexpr JumpWhen for_inverted_mask(JumpWhen when) { return JumpWhen(uint8_t(when) ^ 2); }

constexpr bool is_lanewise(Op op) { return op <= Op::select; }
constexpr bool has_words(Op op) { return op == Op::load_items || op == Op::gather; }
constexpr bool is_effect(Op op) { return op >= Op::write && op <= Op::report; }
constexpr bool is_control(Op op) { return op >= Op::label; }
constexpr bool is_forward_jump(Op op) { return op == Op::jump || op == Op::jump_if; }

// In its first two operands.
constexpr bool is_commutative(Op op) {
    switch (op) {
        case Op::float_add:
        case Op::float_multiply:
        case Op::float_fma:
        case Op::add:
        case Op::multiply:
        case Op::bit_and:
        case Op::bit_or:
        case Op::bit_xor:
        case Op::min_signed:
        case Op::max_signed:
        case Op::min_unsigned:
        case Op::max_unsigned:
        case Op::equal:
        case Op::multiply_low_16:
        case Op::multiply_high_16:
        case Op::add_saturated_8:
        case Op::min_8:
        case Op::max_8: return true;
        default: return false;
    }
}

// Whether the result lies in memory for the whole call, so that a back end can fetch it wherever it is needed.
constexpr bool is_resident(Op op) {
    return op == Op::constant || op == Op::arguments || (op >= Op::load_pointer && op <= Op::load_item);
}

struct Instruction {
    Op op = Op::constant;
    Type type = Type::none;
    uint8_t arity = 0;
    uint8_t detail = 0;
    uint32_t immediate = 0;
    uint32_t stride = 0;
    std::array<Id, 6> in{};

    bool operator==(const Instruction&) const = default;
    std::span<Id> operands() { return {in.data(), arity}; }
    std::span<const Id> operands() const { return {in.data(), arity}; }
};

template <class... Ids>
Instruction make(Op op, Type type, Ids... operands) {
    return {.op = op, .type = type, .arity = sizeof...(operands), .in = {Id(operands)...}};
}

inline Instruction with_immediate(Instruction instruction, uint32_t immediate) {
    instruction.immediate = immediate;
    return instruction;
}

struct Program {
    std::vector<Instruction> code;
    Id body = 0;  // Instructions before this one run once per call, the rest for every vector of items.
    uint32_t label_count = 0;
    uint32_t local_words = 0;

    Id size() const { return Id(code.size()); }
    const Instruction& operator[](Id id) const { return code[id]; }

    Id append(const Instruction& instruction) {
        code.push_back(instruction);
        return size() - 1;
    }
};

std::string_view op_name(Op op);

// One line per instruction.
std::string to_string(const Program& program);

// What is wrong with a flat program, or nothing.
std::string verify(const Program& program);

}  // namespace rastrum::ir

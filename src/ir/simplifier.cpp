#include "ir/simplifier.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "ir/lane_functions.h"

namespace rastrum::ir {
namespace {

size_t hash_of(const Instruction& instruction) {
    uint64_t hash = uint64_t(instruction.op) << 32 | instruction.immediate;
    for (const uint32_t part : {instruction.in[0], instruction.in[1], instruction.in[2] + instruction.stride})
        hash = (std::rotl(hash, 23) ^ part) * 0x9e3779b97f4a7c15;
    return hash >> 32;
}

}  // namespace

Simplifier::Simplifier(bool enabled, size_t expected_size)
    : enabled_(enabled), table_(std::bit_ceil(2 * expected_size + 16), kNoId) {
    program_.code.reserve(expected_size);
    facts_.reserve(expected_size);
    expiries_.reserve(expected_size);
}

Id Simplifier::value(const Instruction& original) {
    if (!enabled_ && original.op != Op::constant) return append(original);
    Instruction instruction = original;
    if (is_lanewise(instruction.op)) {
        const auto operands = instruction.operands();
        if (std::all_of(operands.begin(), operands.end(), [&](Id id) { return program_[id].op == Op::constant; }))
            return fold(instruction);
        // Constants go last, and before them what is invariant.
        const auto rank = [&](Id id) { return std::tuple(program_[id].op == Op::constant, facts_[id].invariant, id); };
        if (is_commutative(instruction.op) && rank(operands[0]) > rank(operands[1]))
            std::swap(operands[0], operands[1]);
    }
    const Id simpler = apply_identities(*this, instruction);
    return simpler != kNoId ? simpler : share(instruction);
}

Id Simplifier::append(const Instruction& instruction) {
    const Facts facts = deduce(instruction);
    facts_.push_back(facts);
    expiries_.push_back(facts.invariant ? kNoId : expiry);
    return program_.append(instruction);
}

Id Simplifier::select(Id condition, Id if_true, Id if_false) {
    if (program_[if_true].type == Type::word) return value(Op::select, Type::word, condition, if_true, if_false);
    const Id kept = value(Op::bit_clear, Type::mask, condition, if_false);
    return value(Op::bit_or, Type::mask, value(Op::bit_and, Type::mask, condition, if_true), kept);
}

std::optional<uint32_t> Simplifier::constant_of(Id id) const {
    return program_[id].op == Op::constant ? std::optional(program_[id].immediate) : std::nullopt;
}

std::optional<Id> Simplifier::without_xor(Id id, uint32_t bits) const {
    const Instruction& instruction = program_[id];
    return instruction.op == Op::bit_xor && is(instruction.in[1], bits) ? std::optional(instruction.in[0])
                                                                        : std::nullopt;
}

Id Simplifier::fold(const Instruction& instruction) {
    std::array<uint32_t, 3> in{};
    for (int i = 0; i < instruction.arity; ++i) in[i] = program_[instruction.in[i]].immediate;
    return constant(instruction.type, evaluate_lane(instruction, in));
}

Id Simplifier::share(const Instruction& instruction) {
    if (2 * program_.code.size() >= table_.size()) grow_table();
    Id& entry = table_entry(instruction);
    if (entry == kNoId || expiries_[entry] <= now) entry = append(instruction);
    return entry;
}

Id& Simplifier::table_entry(const Instruction& instruction) {
    for (size_t i = hash_of(instruction);; ++i) {
        Id& entry = table_[i & (table_.size() - 1)];
        if (entry == kNoId || program_[entry] == instruction) return entry;
    }
}

void Simplifier::grow_table() {
    std::vector<Id> old(2 * table_.size(), kNoId);
    old.swap(table_);
    for (const Id id : old)
        if (id != kNoId) table_entry(program_[id]) = id;
}

Facts Simplifier::deduce(const Instruction& instruction) const {
    const Op op = instruction.op;
    Facts facts;
    const bool reads_memory = op == Op::load_pointer || op == Op::load_word || op == Op::gather;
    if (is_lanewise(op) || reads_memory || op == Op::constant || op == Op::arguments || op == Op::word) {
        facts.uniform = true;
        facts.invariant = enabled_ || op == Op::constant;
        for (const Id operand : instruction.operands()) {
            facts.uniform &= facts_[operand].uniform;
            facts.invariant &= facts_[operand].invariant;
        }
    }
    facts.uniform |= op == Op::any;
    facts.most = op <= Op::int_to_float ? most_of_float(instruction) : most_of_integer(instruction);
    facts.never_nan = facts.most <= kInfinityBits || is_never_nan(instruction);
    return facts;
}

bool Simplifier::is_never_nan(const Instruction& instruction) const {
    const auto operand = [&](int i) { return facts_[instruction.in[i]].never_nan; };
    const auto is_finite_nonzero = [&](Id id) {
        return std::isnormal(std::bit_cast<float>(constant_of(id).value_or(0)));
    };
    switch (instruction.op) {
        case Op::constant: return !std::isnan(std::bit_cast<float>(instruction.immediate));
        case Op::int_to_float: return true;
        case Op::float_min:
        case Op::float_max: return operand(1);
        case Op::float_round:
        case Op::swizzle: return operand(0);
        case Op::float_add:
        case Op::float_subtract:
        case Op::float_multiply:
        case Op::float_divide: return operand(0) && is_finite_nonzero(instruction.in[1]);
        case Op::float_fma:
            return operand(0) && is_finite_nonzero(instruction.in[1]) && is_finite_nonzero(instruction.in[2]);
        case Op::select: return operand(1) && operand(2);
        default: return false;
    }
}

uint32_t Simplifier::most_of_integer(const Instruction& instruction) const {
    const auto operand = [&](int i) { return facts_[instruction.in[i]].most; };
    switch (instruction.op) {
        case Op::constant: return instruction.immediate;
        case Op::float_to_half: return 0xffff;
        case Op::bit_and:
        case Op::min_unsigned: return std::min(operand(0), operand(1));
        case Op::bit_or:
        case Op::bit_xor: return ones_up_to(operand(0) | operand(1));
        case Op::shift_right: return operand(0) >> constant_of(instruction.in[1]).value_or(0);
        case Op::shuffle_bytes: return instruction.immediate >> 8 == 0x808080 ? 0xff : kAllBits;
        case Op::select: return std::max(operand(1), operand(2));
        case Op::swizzle: return operand(0);
        default: return kAllBits;
    }
}

uint32_t Simplifier::most_of_float(const Instruction& instruction) const {
    std::array<uint32_t, 3> most{};
    for (int i = 0; i < instruction.arity; ++i) most[i] = facts_[instruction.in[i]].most;
    const uint32_t highest = *std::max_element(most.begin(), most.end());
    switch (instruction.op) {
        case Op::float_min: return highest <= kInfinityBits ? std::min(most[0], most[1]) : kAllBits;
        case Op::float_max: return most[1] <= kInfinityBits ? std::min(highest, kInfinityBits) : kAllBits;
        case Op::int_to_float:
            if (highest >= kSignBit) return kAllBits;
            break;
        case Op::float_add:
        case Op::float_multiply:
        case Op::float_fma:
            if (highest >= kInfinityBits || instruction.immediate != 0) return kAllBits;
            break;
        default: return kAllBits;
    }
    // What remains never falls as an operand rises.
    return evaluate_lane(instruction, most);
}

}  // namespace rastrum::ir

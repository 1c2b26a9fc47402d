#pragma once

#include <bit>
#include <optional>
#include <vector>

#include "ir/program.h"

namespace rastrum::ir {

// What is known of a value.
struct Facts {
    bool uniform = false;    // All lanes are equal.
    bool invariant = false;  // Uniform, the same for all items, and safe to compute before any branch.
    bool never_nan = false;
    // No lane is above this, as an unsigned word. Floats from +0 to infinity are in the same order as their bits.
    uint32_t most = kAllBits;
};

// Every bit that a word of at most `most` may have set.
constexpr uint32_t ones_up_to(uint32_t most) { return uint32_t((uint64_t{1} << std::bit_width(most)) - 1); }

// Builds a flat program. It folds constants, applies identities that keep every bit, and shares equal values.
class Simplifier {
public:
    Simplifier(bool enabled, size_t expected_size);

    // A value equal to `instruction`'s result. Its operands are values of this program.
    Id value(const Instruction& instruction);
    // Appends an instruction as it is.
    Id append(const Instruction& instruction);

    template <class... Ids>
    Id value(Op op, Type type, Ids... operands) {
        return value(make(op, type, operands...));
    }
    Id constant(Type type, uint32_t bits) { return value(with_immediate(make(Op::constant, type), bits)); }
    Id select(Id condition, Id if_true, Id if_false);

    const Instruction& operator[](Id id) const { return program_[id]; }
    const Facts& facts(Id id) const { return facts_[id]; }
    void note_uniform(Id id) { facts_[id].uniform = true; }
    std::optional<uint32_t> constant_of(Id id) const;
    bool is(Id id, uint32_t bits) const { return constant_of(id) == bits; }
    // x if `id` is x ^ bits.
    std::optional<Id> without_xor(Id id, uint32_t bits) const;

    // The caller's clock: a value made now can be shared until `now` reaches `expiry`.
    uint32_t now = 0;
    uint32_t expiry = kNoId;

    Program take_program() { return std::move(program_); }
    std::vector<Facts> take_facts() { return std::move(facts_); }

private:
    Id fold(const Instruction& instruction);
    Id share(const Instruction& instruction);
    Id& table_entry(const Instruction& instruction);
    void grow_table();
    Facts deduce(const Instruction& instruction) const;
    bool is_never_nan(const Instruction& instruction) const;
    uint32_t most_of_integer(const Instruction& instruction) const;
    uint32_t most_of_float(const Instruction& instruction) const;

    bool enabled_;
    Program program_;
    std::vector<Facts> facts_;
    std::vector<uint32_t> expiries_;
    std::vector<Id> table_;
};

// A simpler value with the same bits, or kNoId. May rewrite `instruction` into a cheaper form instead.
Id apply_identities(Simplifier& simplifier, Instruction& instruction);

}  // namespace rastrum::ir

// Analyses of a flat program.
#pragma once

#include <span>
#include <vector>

#include "ir/program.h"

namespace rastrum::ir {

// Where the labels and loops are.
class Flow {
public:
    explicit Flow(const Program& program);

    // The position of a forward jump's label, or of the `repeat` of a `loop_head`.
    Id destination(const Instruction& instruction) const { return positions_[instruction.immediate]; }
    // The head of the innermost loop around a position, or kNoId. A head itself is outside its loop.
    Id loop_around(Id position) const { return loops_[position]; }
    // How long a value made at `made` must be kept for a use at `used`: to the end of any loop that only the use is in.
    Id needed_until(Id made, Id used) const;

private:
    const Program& program_;
    std::vector<Id> positions_;
    std::vector<Id> loops_;
};

// For each value, the last position that needs it: its own if there is none, and the program's size if the body needs
// it and does not make it. Writing a variable counts as a use.
std::vector<Id> last_uses(const Program& program, const Flow& flow);

// The values whose last use is at each position.
class Endings {
public:
    explicit Endings(const std::vector<Id>& last);

    template <class Function>
    void for_each_at(Id position, Function function) const {
        for (Id value = first_[position]; value != kNoId; value = next_[value]) function(value);
    }

private:
    std::vector<Id> first_, next_;
};

// For each value, the positions that have it as an operand, in order.
class Users {
public:
    explicit Users(const Program& program);

    std::span<const Id> operator[](Id value) const {
        return {positions_.data() + starts_[value], positions_.data() + starts_[value + 1]};
    }

private:
    std::vector<uint32_t> starts_;
    std::vector<Id> positions_;
};

// For each position, the jump that most closely encloses it, or kNoId. Control that reaches any later position before
// that jump's label has passed through this one.
std::vector<Id> enclosing_jumps(const Program& program, const Flow& flow);

}  // namespace rastrum::ir

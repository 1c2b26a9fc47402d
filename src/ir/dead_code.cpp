#include <algorithm>

#include "ir/flow.h"
#include "ir/passes.h"

namespace rastrum::ir {
namespace {

// How many branches to follow in search of a read before assuming that there is one.
constexpr int kLongestSearch = 24;

class LiveCode {
public:
    explicit LiveCode(const Program& program);

    Program extract() const;

private:
    void mark(Id root);
    void queue_writes_seen_by(Id read);
    bool may_be_read(Id variable, Id position, int& steps_left) const;

    const Program& program_;
    Flow flow_;
    Users users_;
    std::vector<Id> next_branch_;
    std::vector<uint32_t> accesses_seen_;
    std::vector<uint8_t> live_;
    std::vector<Id> queue_;
};

LiveCode::LiveCode(const Program& program)
    : program_(program),
      flow_(program),
      users_(program),
      next_branch_(program.size() + 1, kNoId),
      accesses_seen_(program.size()),
      live_(program.size()) {
    for (Id id = program.size(); id-- > 0;)
        next_branch_[id] = is_forward_jump(program[id].op) || program[id].op == Op::repeat ? id : next_branch_[id + 1];

    // Outside loops only earlier code is ever marked, so by the time a jump is met, all that it skips is settled.
    Id next_live = program.size();
    for (Id id = program.size(); id-- > 0;) {
        const Instruction& instruction = program[id];
        const Op op = instruction.op;
        if ((is_effect(op) && op != Op::write) || op == Op::loop_head || op == Op::repeat) mark(id);
        if (is_forward_jump(op) && (flow_.loop_around(id) != kNoId || next_live < flow_.destination(instruction))) {
            mark(id);
            live_[flow_.destination(instruction)] = true;
        }
        if (live_[id] && op != Op::label) next_live = id;
    }
}

void LiveCode::mark(Id root) {
    queue_.push_back(root);
    while (!queue_.empty()) {
        const Id id = queue_.back();
        queue_.pop_back();
        if (live_[id]) continue;
        live_[id] = true;
        for (const Id operand : program_[id].operands())
            if (!live_[operand]) queue_.push_back(operand);
        if (program_[id].op == Op::read) queue_writes_seen_by(id);
    }
}

void LiveCode::queue_writes_seen_by(Id read) {
    const Id variable = program_[read].in[0];
    const Id limit = flow_.needed_until(variable, read);
    const std::span<const Id> accesses = users_[variable];
    for (uint32_t& seen = accesses_seen_[variable]; seen < accesses.size() && accesses[seen] < limit; ++seen) {
        const Id access = accesses[seen];
        int steps_left = kLongestSearch;
        if (program_[access].op == Op::write && may_be_read(variable, access, steps_left)) queue_.push_back(access);
    }
}

// Whether some path from just after `position` reads the variable before it writes it.
bool LiveCode::may_be_read(Id variable, Id position, int& steps_left) const {
    const std::span<const Id> accesses = users_[variable];
    const auto next = std::upper_bound(accesses.begin(), accesses.end(), position);
    const Id access = next == accesses.end() ? program_.size() : *next;
    for (Id branch = next_branch_[position + 1]; branch < access; branch = next_branch_[branch + 1]) {
        const Instruction& instruction = program_[branch];
        if (--steps_left < 0 || instruction.op == Op::repeat) return true;
        const Id destination = flow_.destination(instruction);
        if (instruction.op == Op::jump) return may_be_read(variable, destination, steps_left);
        if (may_be_read(variable, destination, steps_left)) return true;
    }
    return next != accesses.end() && program_[access].op == Op::read;
}

Program LiveCode::extract() const {
    std::vector<Id> order;
    order.reserve(program_.size());
    for (Id id = 0; id < program_.size(); ++id)
        if (live_[id]) order.push_back(id);
    return rearrange(program_, order, Id(std::lower_bound(order.begin(), order.end(), program_.body) - order.begin()));
}

}  // namespace

Program remove_dead_code(const Program& program) { return LiveCode(program).extract(); }

}  // namespace rastrum::ir

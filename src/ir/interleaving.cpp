// Generators emit one chain of dependent instructions after another, such as the four of a vector's pow. List
// scheduling (Gibbons and Muchnick, 1986) lets them take turns. It departs from their order only where the next
// instruction would wait, and only while there are registers to spare.
#include <algorithm>
#include <numeric>
#include <utility>

#include "ir/flow.h"
#include "ir/passes.h"
#include "ir/timing.h"

namespace rastrum::ir {
namespace {

// In cycles. A CPU hides this much by itself.
constexpr uint32_t kHarmlessWait = 6;
constexpr int kMostLiveValues = 10;
// Keeps the pass linear.
constexpr Id kLongestReach = 160;

class Interleaver {
public:
    explicit Interleaver(const Program& program);

    Program run();

private:
    struct Node {
        Id follower = kNoId;     // It must come later, although it does not use the result.
        uint32_t blockers = 0;   // What must come first, and has not.
        uint32_t uses_left = 0;  // In its region.
        uint32_t start = 0;      // When its operands are ready.
        bool is_placed = false;
    };

    bool is_barrier(Id id) const;
    Id end_of_region(Id begin) const;
    void find_dependences();
    void schedule_region();
    void admit_up_to(Id limit);
    size_t choose() const;
    int change_in_live_values(Id id) const;
    void place(Id id);
    void unblock(Id id);
    bool takes_register(Id id) const {
        return id >= begin_ && !is_resident(program_[id].op) && program_[id].op != Op::variable;
    }

    const Program& program_;
    Users users_;
    std::vector<Node> nodes_;
    std::vector<Id> last_access_;     // For each variable.
    std::vector<uint8_t> is_target_;  // For each pointer.
    std::vector<Id> order_;
    std::vector<Id> candidates_;  // In their first order.
    Id begin_ = 0, end_ = 0, admitted_ = 0;
    uint32_t issued_ = 0;
    int live_ = 0;
};

Interleaver::Interleaver(const Program& program)
    : program_(program),
      users_(program),
      nodes_(program.size()),
      last_access_(program.size()),
      is_target_(program.size()),
      order_(program.body) {
    for (const Instruction& instruction : program.code)
        if (instruction.op == Op::store_quads) is_target_[instruction.in[0]] = true;
    std::iota(order_.begin(), order_.end(), 0);
    order_.reserve(program.size());
}

Program Interleaver::run() {
    for (begin_ = program_.body; begin_ < program_.size(); begin_ = end_) {
        end_ = end_of_region(begin_);
        find_dependences();
        schedule_region();
    }
    return rearrange(program_, order_, program_.body);
}

// Nothing moves past a jump, a label, or a store that a load may see. Quads that are stored are loaded late, since a
// kernel cannot be cut into sweeps in between.
bool Interleaver::is_barrier(Id id) const {
    const Instruction& instruction = program_[id];
    return instruction.op > Op::store_items || (instruction.op == Op::load_quads && is_target_[instruction.in[0]]);
}

// A gather does not join the work on its offsets.
Id Interleaver::end_of_region(Id begin) const {
    if (is_barrier(begin)) return begin + 1;
    Id end = begin + 1;
    while (end < program_.size() && !is_barrier(end) && (program_[end].op != Op::gather || program_[end].in[1] < begin))
        ++end;
    return end;
}

void Interleaver::find_dependences() {
    Id last_store = 0;
    for (Id id = begin_; id < end_; ++id) {
        const Instruction& instruction = program_[id];
        for (const Id operand : instruction.operands()) {
            if (operand < begin_) continue;
            ++nodes_[id].blockers;
            ++nodes_[operand].uses_left;
        }
        const bool is_access = instruction.op == Op::read || instruction.op == Op::write;
        if (!is_access && instruction.op != Op::store_items) continue;
        // Position 0 can be neither, since each has an operand.
        const Id previous = std::exchange(is_access ? last_access_[instruction.in[0]] : last_store, id);
        if (previous == 0 || previous < begin_) continue;
        nodes_[previous].follower = id;
        ++nodes_[id].blockers;
    }
}

void Interleaver::schedule_region() {
    issued_ = 0;
    live_ = 0;
    admitted_ = begin_;
    for (Id first = begin_; first < end_; ++first) {
        if (!nodes_[first].is_placed) admit_up_to(std::min(end_, first + kLongestReach));
        while (!nodes_[first].is_placed) {
            const auto chosen = candidates_.begin() + ptrdiff_t(choose());
            const Id id = *chosen;
            candidates_.erase(chosen);
            place(id);
            for (Id word = id + 1; word < end_ && program_[word].op == Op::word; ++word) place(word);
        }
    }
}

void Interleaver::admit_up_to(Id limit) {
    for (; admitted_ < limit; ++admitted_)
        if (nodes_[admitted_].blockers == 0 && program_[admitted_].op != Op::word) candidates_.push_back(admitted_);
}

// The first that need not wait, or else the one that waits least.
size_t Interleaver::choose() const {
    const uint32_t soon = cycles_to_issue(issued_) + kHarmlessWait;
    size_t best = 0;
    for (size_t i = 0; i < candidates_.size(); ++i) {
        const Id id = candidates_[i];
        if (i > 0 && nodes_[id].start >= nodes_[candidates_[best]].start) continue;
        const int change = i == 0 ? 0 : change_in_live_values(id);
        if (change > 0 && live_ + change > kMostLiveValues) continue;
        if (nodes_[id].start <= soon) return i;
        best = i;
    }
    return best;
}

int Interleaver::change_in_live_values(Id id) const {
    const Instruction& instruction = program_[id];
    int change =
        has_words(instruction.op) ? instruction.detail : int(instruction.type != Type::none && takes_register(id));
    for (const Id operand : instruction.operands())
        change -= int(takes_register(operand) && nodes_[operand].uses_left == 1);
    return change;
}

void Interleaver::place(Id id) {
    const Instruction& instruction = program_[id];
    Node& node = nodes_[id];
    order_.push_back(id);
    node.is_placed = true;
    const Timing timing = timing_of(instruction.op);
    const uint32_t ready = std::max(node.start, cycles_to_issue(issued_)) + timing.latency;
    issued_ += timing.instructions;
    live_ += int(takes_register(id) && node.uses_left > 0);
    for (const Id operand : instruction.operands())
        if (operand >= begin_ && --nodes_[operand].uses_left == 0) live_ -= int(takes_register(operand));
    for (const Id user : users_[id]) {
        if (user >= end_) break;
        nodes_[user].start = std::max(nodes_[user].start, ready);
        unblock(user);
    }
    if (node.follower != kNoId) unblock(node.follower);
}

void Interleaver::unblock(Id id) {
    if (--nodes_[id].blockers != 0 || id >= admitted_ || program_[id].op == Op::word) return;
    candidates_.insert(std::upper_bound(candidates_.begin(), candidates_.end(), id), id);
}

}  // namespace

Program interleave(const Program& program) { return Interleaver(program).run(); }

}  // namespace rastrum::ir

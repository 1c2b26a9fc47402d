// Generators emit values long before they use them. With 16 registers that means spills, so values move down.
#include <algorithm>
#include <numeric>

#include "ir/flow.h"
#include "ir/passes.h"

namespace rastrum::ir {
namespace {

// Keeps the pass linear however deeply branches nest.
constexpr int kDeepestSink = 16;

class Sinker {
public:
    explicit Sinker(const Program& program);

    Program run();

private:
    // An instruction stays at its own position, or goes just before the one at another.
    struct Span {
        Id first = kNoId, last = 0;
    };

    void find_horizons();
    Id choose_place(Id id, Span uses) const;
    Id dominating_place(Id id, Span uses) const;
    std::vector<Id> order() const;

    const Program& program_;
    Flow flow_;
    std::vector<Id> jumps_;
    std::vector<Id> horizons_;  // How far a value can move without making anything else live longer.
    std::vector<Id> barriers_;  // How far it may move at all.
    std::vector<Id> places_;
    std::vector<uint8_t> stays_;
};

Sinker::Sinker(const Program& program)
    : program_(program),
      flow_(program),
      jumps_(enclosing_jumps(program, flow_)),
      horizons_(program.size(), kNoId),
      barriers_(program.size(), kNoId),
      places_(program.size()),
      stays_(program.size()) {
    std::iota(places_.begin(), places_.end(), 0);
    Id next_store = kNoId;
    for (Id id = program.size(); id-- > program.body;) {
        const Op op = program[id].op;
        if (op == Op::store_quads) next_store = id;
        if (op == Op::load_quads) barriers_[id] = next_store;
        if (op >= Op::load_local) barriers_[id] = id;
    }
    find_horizons();
}

void Sinker::find_horizons() {
    const std::vector<Id> last = last_uses(program_, flow_);
    for (Id id = program_.body; id < program_.size(); ++id) {
        horizons_[id] = barriers_[id];
        for (const Id operand : program_[id].operands())
            horizons_[id] = std::min(horizons_[id], std::max(horizons_[operand], last[operand]));
    }
}

Program Sinker::run() {
    std::vector<Span> uses(program_.size());
    for (Id id = program_.size(); id-- > program_.body;) {
        const Instruction& instruction = program_[id];
        // A word goes with its load, so it hands its users on.
        if (instruction.op != Op::word) places_[id] = choose_place(id, uses[id]);
        // Offsets wait for their gather in memory, and the sooner they are there the better.
        if (instruction.op == Op::gather && jumps_[places_[id]] == jumps_[id]) stays_[instruction.in[1]] = true;
        const Span span = instruction.op == Op::word ? uses[id] : Span{places_[id], places_[id]};
        for (const Id operand : instruction.operands())
            uses[operand] = {std::min(uses[operand].first, span.first), std::max(uses[operand].last, span.last)};
    }
    for (Id id = program_.body; id < program_.size(); ++id)
        if (program_[id].op == Op::word) places_[id] = places_[program_[id].in[0]];
    return rearrange(program_, order(), program_.body);
}

Id Sinker::choose_place(Id id, Span uses) const {
    if (barriers_[id] == id || stays_[id] || uses.first == kNoId) return id;
    const Id place = dominating_place(id, uses);
    if (place > barriers_[id]) return id;
    // In a branch that may be skipped, the work itself is saved.
    const bool enters_branch = jumps_[place] != kNoId && jumps_[place] > id;
    return enters_branch || place <= horizons_[id] ? place : id;
}

// The latest place, in the same loop, that every path to a use passes.
Id Sinker::dominating_place(Id id, Span uses) const {
    Id place = uses.first;
    for (int depth = 0; depth < kDeepestSink && place > id; ++depth) {
        const Id jump = jumps_[place];
        const Id loop = flow_.loop_around(place);
        if (loop != flow_.loop_around(id)) {
            place = loop == kNoId ? id : loop;
        } else if (jump != kNoId && flow_.destination(program_[jump]) <= uses.last) {
            place = jump;
        } else {
            return place;
        }
    }
    return id;
}

// Sorted by place, and within a place by position.
std::vector<Id> Sinker::order() const {
    std::vector<uint32_t> starts(program_.size() + 1);
    for (const Id place : places_) ++starts[place + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Id> sorted(program_.size());
    for (Id id = 0; id < program_.size(); ++id) sorted[starts[places_[id]]++] = id;
    return sorted;
}

}  // namespace

Program sink(const Program& program) { return Sinker(program).run(); }

Program coalesce_reads(const Program& program) {
    const Flow flow(program);
    const std::vector<Id> last = last_uses(program, flow);
    std::vector<Id> next_write(program.size(), kNoId);
    std::vector<Id> replacement(program.size());
    for (Id id = program.size(); id-- > 0;) {
        const Instruction& instruction = program[id];
        const Id variable = instruction.in[0];
        if (instruction.op == Op::write) next_write[variable] = id;
        replacement[id] = instruction.op == Op::read && next_write[variable] >= last[id] ? variable : id;
    }
    Program result = program;
    std::vector<Id> order;
    order.reserve(program.size());
    for (Id id = 0; id < program.size(); ++id) {
        for (Id& operand : result.code[id].operands()) operand = replacement[operand];
        if (replacement[id] == id) order.push_back(id);
    }
    return rearrange(result, order, program.body);
}

}  // namespace rastrum::ir

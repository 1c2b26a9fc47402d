#include "jit/sweeps.h"

#include <algorithm>
#include <numeric>

#include "base/memory.h"
#include "ir/timing.h"

namespace rastrum::jit {
namespace {

using ir::Id;
using ir::Instruction;
using ir::kNoId;
using ir::Op;

// A branch over fewer instructions than this is taken to be rare or cheap, and is left whole.
constexpr Id kShortBranch = 32;
// In cycles. An instruction that waits longer for its operands fills the CPU's queues with those that follow it.
constexpr uint32_t kLongestWait = 32;
// Keeps planning linear, and a sweep within the CPU's cache of decoded instructions.
constexpr Id kLongestLook = 400;
// A batch of more values than this falls out of the caches, and its frame could be huge.
constexpr int32_t kMostLiveValues = 256;

bool is_same_pointer(const ir::Program& program, Id a, Id b) {
    for (; program[a].op == Op::load_pointer && program[b].op == Op::load_pointer; b = program[b].in[0]) {
        if (program[a].immediate != program[b].immediate) return false;
        a = program[a].in[0];
    }
    return program[a].op == program[b].op;
}

class Cutter {
public:
    Cutter(const ir::Program& program, const ir::Flow& flow);

    int32_t most_live_values() const { return *std::max_element(live_.begin(), live_.end()); }
    std::vector<Id> cut_everywhere() const;
    std::vector<Id> cut_long_chains();

private:
    void keep_quad_accesses_together();
    void count_live_values();
    bool borders_loop(Id id) const { return program_[id].op == Op::loop_head || program_[id - 1].op == Op::repeat; }
    bool can_cut(Id id) const { return program_[id].op != Op::word && (id <= whole_from_ || id > whole_to_); }
    Id next_needed_cut(Id begin) const;
    void measure_waits(Id begin, Id end);
    void cut_evenly(Id begin, Id end, std::vector<Id>& cuts);
    Id cheapest_cut(Id from, Id to, Id end) const;

    const ir::Program& program_;
    const ir::Flow& flow_;
    Id whole_from_ = kNoId, whole_to_ = 0;
    std::vector<uint8_t> is_aside_;  // In a short branch.
    std::vector<int32_t> live_;      // How many values a cut before each position would carry.
    std::vector<uint32_t> ready_, waits_;
};

Cutter::Cutter(const ir::Program& program, const ir::Flow& flow)
    : program_(program), flow_(flow), is_aside_(program.size()), ready_(program.size()), waits_(program.size()) {
    keep_quad_accesses_together();
    count_live_values();
    for (Id id = program.body; id < program.size(); ++id) {
        const Id label = is_forward_jump(program[id].op) ? flow.destination(program[id]) : id;
        if (label - id < kShortBranch && flow.loop_around(label) == flow.loop_around(id))
            std::fill(is_aside_.begin() + id + 1, is_aside_.begin() + label + 1, true);
    }
}

// A vector must load what the one before it stored.
void Cutter::keep_quad_accesses_together() {
    std::vector<Id> targets;
    const auto is_target = [&](Id base) {
        return std::any_of(targets.begin(), targets.end(), [&](Id t) { return is_same_pointer(program_, base, t); });
    };
    for (const Instruction& instruction : program_.code)
        if (instruction.op == Op::store_quads && !is_target(instruction.in[0])) targets.push_back(instruction.in[0]);
    for (Id id = program_.body; id < program_.size(); ++id) {
        const Instruction& access = program_[id];
        if ((access.op != Op::load_quads && access.op != Op::store_quads) || !is_target(access.in[0])) continue;
        whole_from_ = std::min(whole_from_, id);
        whole_to_ = std::max(whole_to_, id);
        for (Id loop = flow_.loop_around(id); loop != kNoId; loop = flow_.loop_around(loop)) {
            whole_from_ = std::min(whole_from_, loop - 1);
            whole_to_ = std::max(whole_to_, flow_.destination(program_[loop]));
        }
    }
}

void Cutter::count_live_values() {
    const std::vector<Id> last = last_uses(program_, flow_);
    live_.resize(program_.size() + 2);
    for (Id id = program_.body; id < program_.size(); ++id) {
        if (is_resident(program_[id].op)) continue;
        ++live_[id + 1];
        --live_[last[id] + 1];
    }
    std::partial_sum(live_.begin(), live_.end(), live_.begin());
}

std::vector<Id> Cutter::cut_everywhere() const {
    std::vector<Id> cuts;
    for (Id id = program_.body + 1; id < program_.size(); ++id)
        if (can_cut(id) && (borders_loop(id) || id % 7 == 0)) cuts.push_back(id);
    return cuts;
}

std::vector<Id> Cutter::cut_long_chains() {
    std::vector<Id> cuts;
    for (Id begin = program_.body; begin < program_.size();) {
        const Id end = next_needed_cut(begin);
        cut_evenly(begin, end, cuts);
        if (end < program_.size()) cuts.push_back(end);
        begin = end;
    }
    return cuts;
}

// A gather would wait a long time for offsets that have only just been stored.
Id Cutter::next_needed_cut(Id begin) const {
    for (Id id = begin + 1; id < program_.size(); ++id) {
        const Instruction& instruction = program_[id];
        const bool waits = instruction.op == Op::gather && instruction.stride == 0 && instruction.in[1] >= begin &&
                           !is_aside_[id] && !is_resident(program_[instruction.in[1]].op);
        if ((waits || borders_loop(id)) && can_cut(id)) return id;
    }
    return program_.size();
}

// Runs a part on a model core that issues instructions at a steady rate, and notes the longest wait so far.
void Cutter::measure_waits(Id begin, Id end) {
    uint32_t work = 0, longest = 0;
    for (Id id = begin; id < end; ++id) {
        const Instruction& instruction = program_[id];
        const uint32_t now = ir::cycles_to_issue(work);
        uint32_t start = now;
        for (const Id operand : instruction.operands())
            if (operand >= begin) start = std::max(start, ready_[operand]);
        const ir::Timing timing = is_aside_[id] ? ir::Timing{} : timing_of(instruction.op);
        ready_[id] = start + timing.latency;
        if (instruction.op == Op::write) ready_[instruction.in[0]] = start;
        work += timing.instructions;
        waits_[id] = longest = std::max(longest, start - now);
    }
}

void Cutter::cut_evenly(Id begin, Id end, std::vector<Id>& cuts) {
    while (begin < end) {
        const Id horizon = std::min(end, begin + kLongestLook);
        measure_waits(begin, horizon);
        const uint32_t total = waits_[horizon - 1], share = total / divide_up(std::max(total, 1U), kLongestWait);
        if (share == total && horizon == end) return;
        const auto reaches = [&](uint32_t wait) {
            return Id(std::lower_bound(waits_.begin() + begin + 1, waits_.begin() + horizon, wait) - waits_.begin());
        };
        const Id from = share == total ? begin + kLongestLook / 2 : reaches(share * 3 / 4);
        begin = cheapest_cut(from, share == total ? horizon : reaches(share * 5 / 4), end);
        if (begin < end) cuts.push_back(begin);
    }
}

// Between `from` and `to` if possible, and otherwise as soon after as it can be.
Id Cutter::cheapest_cut(Id from, Id to, Id end) const {
    Id best = end;
    for (Id id = from; id < end && (id <= to || best == end); ++id)
        if (can_cut(id) && !is_aside_[id] && (best == end || live_[id] <= live_[best])) best = id;
    return best;
}

void note_far_jumps(const ir::Program& program, const ir::Flow& flow, std::vector<Sweep>& sweeps) {
    Id furthest = 0;
    for (auto sweep = sweeps.begin(); sweep != sweeps.end(); ++sweep) {
        const bool is_in_loop = sweep != sweeps.begin() && flow.loop_around(sweep->end - 1) <= sweep->begin;
        sweep->may_be_skipped = furthest >= sweep->end || is_in_loop;
        for (Id id = sweep->begin; id < sweep->end; ++id) {
            const Id label = is_forward_jump(program[id].op) ? flow.destination(program[id]) : id;
            if (label < sweep->end) continue;
            furthest = std::max(furthest, label);
            std::vector<Id>& entries =
                std::partition_point(sweep, sweeps.end(), [&](const Sweep& s) { return s.end <= label; })->entries;
            if (std::find(entries.begin(), entries.end(), label) == entries.end()) entries.push_back(label);
        }
    }
}

}  // namespace

std::vector<Sweep> plan_sweeps(const ir::Program& program, const ir::Flow& flow, Cuts cuts) {
    std::vector<Sweep> sweeps{{program.body, program.size()}};
    // Local arrays have room for one vector.
    if (cuts == Cuts::none || program.local_words > 0) return sweeps;
    Cutter cutter(program, flow);
    if (cutter.most_live_values() > kMostLiveValues) return sweeps;
    for (const Id cut : cuts == Cuts::everywhere ? cutter.cut_everywhere() : cutter.cut_long_chains()) {
        sweeps.back().end = cut;
        sweeps.push_back({cut, program.size()});
    }
    note_far_jumps(program, flow, sweeps);
    return sweeps;
}

}  // namespace rastrum::jit

#include "ir/flow.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

namespace rastrum::ir {

Flow::Flow(const Program& program) : program_(program), positions_(program.label_count, kNoId), loops_(program.size()) {
    Id loop = kNoId;
    for (Id id = 0; id < program.size(); ++id) {
        const Instruction& instruction = program[id];
        loops_[id] = loop;
        if (instruction.op == Op::label || instruction.op == Op::repeat) positions_[instruction.immediate] = id;
        if (instruction.op == Op::loop_head) loop = id;
        if (instruction.op == Op::repeat) loop = loops_[loop];
    }
}

Id Flow::needed_until(Id made, Id used) const {
    for (Id loop = loops_[used]; loop != kNoId && loop > made; loop = loops_[loop]) used = destination(program_[loop]);
    return used;
}

std::vector<Id> last_uses(const Program& program, const Flow& flow) {
    std::vector<Id> last(program.size());
    for (Id id = 0; id < program.size(); ++id) {
        last[id] = id;
        for (const Id operand : program[id].operands()) {
            const bool is_hoisted = operand < program.body && id >= program.body;
            last[operand] = std::max(last[operand], is_hoisted ? program.size() : flow.needed_until(operand, id));
        }
    }
    return last;
}

Endings::Endings(const std::vector<Id>& last) : first_(last.size() + 1, kNoId), next_(last.size()) {
    for (Id id = 0; id < last.size(); ++id) next_[id] = std::exchange(first_[last[id]], id);
}

Users::Users(const Program& program) : starts_(program.size() + 2) {
    for (const Instruction& instruction : program.code)
        for (const Id operand : instruction.operands()) ++starts_[operand + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    positions_.resize(starts_.back());
    for (Id id = 0; id < program.size(); ++id)
        for (const Id operand : program[id].operands()) positions_[starts_[operand + 1]++] = id;
}

std::vector<Id> enclosing_jumps(const Program& program, const Flow& flow) {
    using Edge = std::pair<Id, Id>;  // To, from.
    std::priority_queue<Edge, std::vector<Edge>, std::greater<>> pending;
    std::vector<Id> jumps(program.size());
    for (Id id = 0; id < program.size(); ++id) {
        while (!pending.empty() && pending.top().first <= id) pending.pop();
        jumps[id] = pending.empty() ? kNoId : pending.top().second;
        if (is_forward_jump(program[id].op)) pending.emplace(flow.destination(program[id]), id);
    }
    return jumps;
}

}  // namespace rastrum::ir

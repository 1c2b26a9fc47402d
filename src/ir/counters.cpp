#include "ir/counters.h"

#include <algorithm>

namespace rastrum::ir {
namespace {

struct Accesses {
    Id loop = kNoId;  // Around the declaration.
    Id last_read = 0;
    uint32_t writes = 0;
};

// A body that has not ended yet.
struct Opening {
    Id position = kNoId, loop = kNoId, outer_loop = kNoId;
};

// What a write adds to its variable or takes from it, or kNoId.
Id step_of(const Program& program, const Instruction& write) {
    const Instruction& value = program[write.in[1]];
    const bool steps =
        value.op == Op::add || value.op == Op::subtract || value.op == Op::float_add || value.op == Op::float_subtract;
    return steps && program[value.in[0]].op == Op::read && program[value.in[0]].in[0] == write.in[0] ? value.in[1]
                                                                                                     : kNoId;
}

void follow_nesting(Op op, Id position, std::vector<Opening>& open) {
    const Opening around = open.back();
    if (op == Op::begin_loop) open.push_back({position, position, around.loop});
    if (op == Op::begin_if || op == Op::begin_block) open.push_back({position, around.loop, around.outer_loop});
    if (op == Op::end) open.pop_back();
}

}  // namespace

std::vector<Counter> find_counters(const Program& structured) {
    std::vector<Counter> counters;
    std::vector<Accesses> variables(structured.size());
    std::vector<Opening> open(1);
    for (Id id = 0; id < structured.size(); ++id) {
        const Instruction& instruction = structured[id];
        follow_nesting(instruction.op, id, open);
        const Opening& body = open.back();
        const Id variable = instruction.in[0];
        if (instruction.op == Op::variable) variables[id].loop = body.loop;
        if (instruction.op == Op::read) variables[variable].last_read = id;
        if (instruction.op != Op::write) continue;
        ++variables[variable].writes;
        const bool is_in_every_pass = body.loop != kNoId && body.position == body.loop;
        if (is_in_every_pass && variables[variable].loop == body.outer_loop &&
            step_of(structured, instruction) != kNoId)
            counters.push_back({body.loop, variable, step_of(structured, instruction)});
    }
    std::erase_if(counters, [&](const Counter& counter) {
        const Accesses& accesses = variables[counter.variable];
        return accesses.writes != 2 || accesses.last_read > structured[counter.loop].immediate;
    });
    std::ranges::sort(counters, {}, &Counter::loop);
    return counters;
}

}  // namespace rastrum::ir

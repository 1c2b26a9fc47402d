#include "ir/passes.h"

#include <stdexcept>

#include "base/float_environment.h"

namespace rastrum::ir {
namespace {

void check(const Program& program, const char* when) {
    const std::string problem = verify(program);
    if (!problem.empty()) throw std::logic_error(std::string("malformed IR ") + when + ": " + problem);
}

}  // namespace

Program prepare(const Program& structured, PassOptions options) {
    const StandardFloatEnvironment environment;
    Program program = lower(structured, options.optimise);
    // This check is for the generator's mistakes, so it is always made.
    check(program, "as generated");
    if (!options.optimise) return program;
    for (const auto pass : {remove_dead_code, sink, interleave, coalesce_reads}) {
        program = pass(program);
        if (options.verify) check(program, "after a pass");
    }
    return program;
}

Program rearrange(const Program& program, const std::vector<Id>& order, Id body) {
    Program result{.body = body, .label_count = program.label_count, .local_words = program.local_words};
    result.code.reserve(order.size());
    std::vector<Id> renamed(program.size(), kNoId);
    for (const Id id : order) {
        renamed[id] = result.append(program[id]);
        for (Id& operand : result.code.back().operands()) operand = renamed[operand];
    }
    return result;
}

}  // namespace rastrum::ir

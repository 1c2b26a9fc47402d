#include "jit/routine.h"

#include <string>

#include "base/log.h"
#include "ir/builder.h"
#include "ir/interpreter.h"
#include "jit/back_end.h"

namespace rastrum::jit {
namespace {

class InterpretedRoutine final : public Routine {
public:
    explicit InterpretedRoutine(const ir::Program& program) : interpreter_(program) {}

    bool run(const void* arguments, uint32_t count) const override { return interpreter_.run(arguments, count); }

private:
    ir::Interpreter interpreter_;
};

}  // namespace

std::unique_ptr<Routine> make_routine(std::string_view /*name*/, const ir::Program& program, Isa /*isa*/) {
    return std::make_unique<InterpretedRoutine>(program);
}

std::unique_ptr<Routine> compile(std::string_view name, FunctionRef<void()> generate, Isa isa) {
    const ir::Program program = ir::prepare(ir::record(generate), {.optimise = !debug_enabled("no-optimise")});
    if (debug_enabled("ir")) log_line(std::string(name) + ":\n" + ir::to_string(program));
    return make_routine(name, program, isa);
}

}  // namespace rastrum::jit

#include "engine/programs.h"

#include <algorithm>

#include "jit/back_end.h"

namespace rastrum::engine {
namespace {

// Gathering each pixel's inputs costs more than a short shader wastes on the rest of its quad.
bool gains_from_single_pixels(const ir::Program& program) {
    constexpr int kLeastOperationsForAGather = 14;
    const auto count = [&](auto is_counted) {
        return std::count_if(program.code.begin() + program.body, program.code.end(),
                             [&](const ir::Instruction& instruction) { return is_counted(instruction.op); });
    };
    return count([](ir::Op op) { return op == ir::Op::swizzle; }) == 0 &&
           count(ir::is_lanewise) >= kLeastOperationsForAGather * count([](ir::Op op) { return op == ir::Op::gather; });
}

}  // namespace

const jit::Routine* FragmentProgram::single_pixel_kernel(const stages::FragmentKey& key) {
    const auto compile = [&] {
        const ir::Program program = jit::make_program([&] { emit_fragment_kernel(shader_, usage_, key); });
        return std::make_unique<std::unique_ptr<jit::Routine>>(
            gains_from_single_pixels(program) ? jit::make_routine("pixels", program, active_isa()) : nullptr);
    };
    return single_pixels_.get(key, compile).get();
}

}  // namespace rastrum::engine

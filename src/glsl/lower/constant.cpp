#include "glsl/lower/constant.h"

#include "glsl/lower/lowerer.h"
#include "ir/builder.h"
#include "ir/lane_functions.h"

namespace rastrum::glsl {
namespace {

std::optional<uint32_t> evaluate_instruction(const ir::Instruction& instruction,
                                             std::span<const std::optional<uint32_t>> earlier) {
    if (instruction.op == ir::Op::constant) return instruction.immediate;
    if (instruction.op == ir::Op::swizzle) return earlier[instruction.in[0]];
    if (!ir::is_lanewise(instruction.op)) return std::nullopt;
    std::array<uint32_t, 3> operands{};
    for (size_t i = 0; i < instruction.arity; ++i) {
        const std::optional<uint32_t>& operand = earlier[instruction.in[i]];
        if (!operand) return std::nullopt;
        operands[i] = *operand;
    }
    return ir::evaluate_lane(instruction, operands);
}

}  // namespace

std::optional<uint32_t> KnownValues::operator()(ir::ValueId value) {
    const ir::Program& program = ir::Builder::current().program();
    const auto id = static_cast<ir::Id>(value);
    if (program[id].op == ir::Op::constant) return program[id].immediate;
    while (values_.size() <= id) values_.push_back(evaluate_instruction(program[values_.size()], values_));
    return values_[id];
}

Constant fold_constant(const Expr& expr, Arena& arena) {
    if (expr.kind == Expr::Kind::literal) return {expr.words, expr.type.components()};
    ir::Builder builder;
    Lowerer lowerer;
    KnownValues known;
    const Scalars scalars = lowerer.evaluate(expr);
    const std::span<uint32_t> words = arena.array<uint32_t>(scalars.size());
    MemoryLayout{}.for_each_scalar(expr.type, 0, [&](const Type& scalar, uint32_t i) {
        const uint32_t bits = known(static_cast<ir::ValueId>(builder.exact(scalars[i]))).value();
        words[i] = scalar.base == Base::boolean ? bits & 1 : bits;
    });
    return words;
}

}  // namespace rastrum::glsl

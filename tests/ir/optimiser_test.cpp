// That the passes do their work. That they keep the meaning is tested wherever a kernel runs on every back end.
#include <algorithm>
#include <cfenv>
#include <stdexcept>

#include "ir/back_ends.h"

namespace rastrum::ir {
namespace {

Program optimised(FunctionRef<F32()> generate) {
    return prepare(record([&] { store_item(arguments(), as<U32>(generate())); }), {.verify = true});
}

F32 varying_float(size_t n = 1) { return as<F32>(load_item(arguments() + 1024 * n)); }
F32 uniform_float() { return load<F32>(arguments() + 512); }

long count_of(const Program& program, Op op) {
    return std::count_if(program.code.begin(), program.code.end(), [&](const Instruction& i) { return i.op == op; });
}

Id position_of(const Program& program, Op op) {
    Id id = 0;
    while (id < program.size() && program[id].op != op) ++id;
    return id;
}

TEST(Optimiser, FoldsConstantsWhateverTheRoundingMode) {
    std::fesetround(FE_DOWNWARD);
    const Program program = optimised([] { return F32(1.0F) / (F32(1.0F) + 2.0F); });
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(program[program[position_of(program, Op::store_items)].in[2]].immediate, 0x3eaaaaabU);
}

TEST(Optimiser, SharesEqualValues) {
    const Program program =
        optimised([] { return varying_float(1) * varying_float(2) + varying_float(2) * varying_float(1); });
    EXPECT_EQ(count_of(program, Op::float_multiply), 1);
    EXPECT_EQ(count_of(program, Op::load_item), 2);
}

TEST(Optimiser, HoistsWhatDependsOnlyOnUniforms) {
    const Program program = optimised([] { return sqrt(uniform_float()) * varying_float(); });
    EXPECT_LT(position_of(program, Op::float_sqrt), program.body);
    EXPECT_GE(position_of(program, Op::float_multiply), program.body);
}

TEST(Optimiser, HoistsOutOfAUniformBranch) {
    const Program program = optimised([] {
        const Var<F32> x(varying_float());
        const F32 far = ir::load<F32>(ir::load_pointer(ir::arguments() + 128));
        if_then(uniform_float() > 0.0F,
                [&] { x.set(x.get() * sqrt(far + ir::load<F32>(ir::load_pointer(ir::arguments() + 136)))); });
        return x.get();
    });
    EXPECT_LT(position_of(program, Op::float_sqrt), program.body);
}

TEST(Optimiser, LetsIndependentChainsTakeTurns) {
    const Program program = optimised([] {
        const F32 x = varying_float(), first = sqrt(sqrt(x)), second = 1.0F / (2.0F / x);
        return first + second;
    });
    const ir::Id first_root = position_of(program, Op::float_sqrt);
    EXPECT_EQ(position_of(program, Op::float_divide), first_root + 1);
}

TEST(Optimiser, KnowsThatAllLanesCountAlike) {
    for (const bool is_read_afterwards : {false, true}) {
        const Program program = optimised([&] {
            const Var<F32> sum(varying_float());
            const Var<ir::U32> offset(0U);
            ir::loop([&](ir::Label done) {
                leave_if(sum.get() > 9.0F, done);
                sum.set(sum.get() + ir::as<F32>(gather(ir::arguments(), offset.get() & 60U, 1)[0]));
                offset.set(offset.get() + 4U);
            });
            return is_read_afterwards ? sum.get() + ir::as<F32>(offset.get()) : sum.get();
        });
        EXPECT_EQ(program[position_of(program, Op::gather)].stride, is_read_afterwards ? 0U : 1U);
    }
}

TEST(Optimiser, DropsClampsThatCannotAct) {
    const Program program = optimised([] {
        const F32 byte = to_float(ir::as<ir::I32>(ir::as<ir::U32>(varying_float()) & 255U)) * (1 / 255.0F);
        return ir::saturate(byte * ir::saturate(varying_float()));
    });
    EXPECT_EQ(count_of(program, Op::float_min) + count_of(program, Op::float_max), 2);
}

TEST(Optimiser, TurnsAShortBranchIntoASelect) {
    const Program program = optimised([] {
        const Var<F32> x(varying_float());
        if_then(x.get() < 0.0F, [&] { x.set(x.get() * 2.0F); });
        return x.get();
    });
    EXPECT_EQ(count_of(program, Op::select), 1);
    EXPECT_EQ(count_of(program, Op::jump_if) + count_of(program, Op::variable), 0);
}

TEST(Optimiser, BranchesOnAnyWithoutMasksAndSinksWorkIntoTheBranch) {
    const Program program = optimised([] {
        const F32 root = sqrt(varying_float());
        const Var<F32> x(0.0F);
        if_then_else(
            any(varying_float() > 1.0F), [&] { x.set(root); }, [&] { x.set(varying_float()); });
        return x.get();
    });
    EXPECT_EQ(count_of(program, Op::select) + count_of(program, Op::any) + count_of(program, Op::read), 0);
    EXPECT_EQ(count_of(program, Op::write), 2);
    EXPECT_GT(position_of(program, Op::float_sqrt), position_of(program, Op::jump_if));
}

TEST(Optimiser, DropsABranchThatSetsOnlyADeadVariable) {
    const Program program = optimised([] {
        const Var<F32> unused(0.0F);
        if_then(uniform_float() > 0.0F, [&] { unused.set(exp2(varying_float())); });
        return varying_float();
    });
    EXPECT_EQ(program.size() - program.body, 2U) << to_string(program);
}

TEST(Optimiser, MakesNanCanonicalOnlyWhereThereCanBeOne) {
    EXPECT_EQ(count_of(optimised([] { return varying_float() * 2.0F; }), Op::canonical_nan), 1);
    EXPECT_EQ(count_of(optimised([] { return saturate(varying_float() * 2.0F) * 255.0F; }), Op::canonical_nan), 0);
}

TEST(Builder, NestsAndSurvivesAnException) {
    const Program program = optimised([] {
        const F32 x = varying_float();
        EXPECT_THROW(record([] { throw std::runtime_error("in a generator"); }), std::runtime_error);
        EXPECT_EQ(count_of(optimised([] { return sqrt(varying_float()); }), Op::float_sqrt), 1);
        return floor(x);
    });
    EXPECT_EQ(count_of(program, Op::float_sqrt), 0);
    EXPECT_EQ(count_of(program, Op::float_round), 1);
    EXPECT_THROW(varying_float(), std::logic_error);
}

TEST(Builder, RejectsValuesThatDoNotExist) {
    EXPECT_THROW(optimised([] { return F32() + 1.0F; }), std::logic_error);
    const auto escapes = [] {
        F32 inner;
        if_then(uniform_float() > 0.0F, [&] { inner = sqrt(varying_float()); });
        return inner;
    };
    EXPECT_THROW(optimised(escapes), std::logic_error);
}

}  // namespace
}  // namespace rastrum::ir

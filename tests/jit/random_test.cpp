#include "ir/back_ends.h"
#include "jit/machine_code.h"
#include "jit/random_kernel.h"

namespace rastrum::test {
namespace {

void expect_equal_bits(uint32_t seed, int size) {
    const ir::Program source = ir::record([&] { emit_random_kernel(seed, size); });
    const std::array programs{ir::prepare(source, {.optimise = false}), ir::prepare(source, {.verify = true})};
    RandomKernelData expected(seed);
    ASSERT_TRUE(jit::make_routine("oracle", programs[0], Isa::portable)->run(&expected, RandomKernelData::kItems));
    for (const BackEnd& back_end : std::span(kBackEnds).subspan(1)) {
        if (back_end.isa > supported_isa()) continue;
        RandomKernelData actual(seed);
        const auto routine = jit::make_routine("random", programs[back_end.optimise], back_end.isa, back_end.cuts);
        ASSERT_TRUE(routine->run(&actual, RandomKernelData::kItems));
        ASSERT_TRUE(actual.output == expected.output && actual.quads == expected.quads)
            << back_end.name() << " differs for seed " << seed << " and size " << size;
    }
}

TEST(RandomKernels, SmallOnesGiveEqualBitsOnEveryBackEnd) {
    for (uint32_t seed = 0; seed < seed_count(500) && !HasFailure(); ++seed)
        expect_equal_bits(seed, 5 + int(seed % 60));
}

TEST(RandomKernels, LargeOnesGiveEqualBitsOnEveryBackEnd) {
    for (uint32_t seed = 0; seed < seed_count(100) && !HasFailure(); ++seed) expect_equal_bits(seed, 400);
}

#if defined(__x86_64__)
// Xbyak throws on an instruction that has no encoding, so this needs no CPU that can run the result.
TEST(RandomKernels, CanBeEncodedForAvx512) {
    for (uint32_t seed = 0; seed < seed_count(50); ++seed) {
        const ir::Program program = ir::prepare(ir::record([&] { emit_random_kernel(seed, 400); }));
        EXPECT_GT(jit::generate_avx512(program, jit::Cuts::everywhere).instructions.size(), program.size());
    }
}
#endif

}  // namespace
}  // namespace rastrum::test

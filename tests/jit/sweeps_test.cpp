#include "jit/sweeps.h"

#include "ir/back_ends.h"

namespace rastrum::test {
namespace {

size_t count_sweeps(FunctionRef<void()> generate) {
    const ir::Program program = ir::prepare(ir::record(generate));
    return jit::plan_sweeps(program, ir::Flow(program), jit::Cuts::where_faster).size();
}

ir::U32 long_chain(ir::U32 value, size_t length) {
    for (size_t i = 0; i < length; ++i) value = value + value;
    return value;
}

// 200 additions, in `chains` runs that do not depend on each other.
size_t sweeps_of_chains(size_t chains) {
    return count_sweeps([&] {
        ir::U32 digest = 0U;
        for (size_t chain = 0; chain < chains; ++chain)
            digest = digest ^ long_chain(load_item(ir::arguments() + 64 * (chain + 1)), 200 / chains);
        store_item(ir::arguments(), digest);
    });
}

TEST(Sweeps, CutALongChainAndNotParallelWork) {
    EXPECT_GT(sweeps_of_chains(1), 2U);
    EXPECT_EQ(sweeps_of_chains(40), 1U);
}

TEST(Sweeps, BeginAtAGatherOfComputedOffsets) {
    const auto look_up = [] { store_item(ir::arguments(), gather(ir::arguments(), ir::item_index() & 12U, 1)[0]); };
    EXPECT_EQ(count_sweeps(look_up), 2U);
}

TEST(Sweeps, KeepALoadOfQuadsWithTheirStore) {
    const auto update = [] {
        const ir::U32 offsets = load_item(ir::arguments() + 64);
        store_quads(ir::arguments(), offsets, 0, long_chain(load_quads(ir::arguments(), offsets, 0), 200),
                    ir::Bool(true));
    };
    EXPECT_EQ(count_sweeps(update), 1U);
}

}  // namespace
}  // namespace rastrum::test

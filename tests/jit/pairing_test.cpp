#include "jit/pairing.h"

#include "ir/back_ends.h"

namespace rastrum::test {
namespace {

// 400 additions, in `chains` runs that do not depend on each other.
bool pairs_with(size_t chains) {
    return jit::gains_from_pairing(ir::prepare(ir::record([&] {
        ir::U32 digest = 0U;
        for (size_t chain = 0; chain < chains; ++chain) {
            ir::U32 value = load_item(ir::arguments() + 64 * (chain + 1));
            for (size_t i = 0; i < 400 / chains; ++i) value = value + value;
            digest = digest ^ value;
        }
        store_item(ir::arguments(), digest);
    })));
}

TEST(Pairing, IsChosenForALongChainAndNotForParallelWork) {
    EXPECT_TRUE(pairs_with(1));
    EXPECT_FALSE(pairs_with(80));
}

}  // namespace
}  // namespace rastrum::test

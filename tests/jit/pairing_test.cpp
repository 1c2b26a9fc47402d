#include "jit/pairing.h"

#include "ir/back_ends.h"

namespace rastrum::test {
namespace {

// 400 multiplications, taking turns among `chains` that do not depend on each other.
bool pairs_with(size_t chains) {
    return jit::gains_from_pairing(ir::prepare(ir::record([&] {
        std::vector<ir::F32> values(chains);
        for (size_t i = 0; i < chains; ++i) values[i] = ir::as<ir::F32>(load_item(ir::arguments() + 64 * i));
        for (size_t i = 0; i < 400; ++i) values[i % chains] = values[i % chains] * values[(i + 1) % chains];
        for (size_t i = 0; i < chains; ++i) store_item(ir::arguments() + 64 * (chains + i), ir::as<ir::U32>(values[i]));
    })));
}

TEST(Pairing, IsChosenForALongChainAndNotForParallelWork) {
    EXPECT_TRUE(pairs_with(1));
    EXPECT_FALSE(pairs_with(20));
}

}  // namespace
}  // namespace rastrum::test

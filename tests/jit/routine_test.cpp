// How routines behave in someone else's process.
#include <pthread.h>

#include <atomic>
#include <cstddef>
#include <fstream>
#include <thread>

#include "ir/back_ends.h"
#include "jit/routine_cache.h"
#include "support/sandbox.h"

namespace rastrum::test {
namespace {

void emit_times(uint32_t factor) { store_item(ir::arguments(), ir::item_index() * factor); }

std::unique_ptr<jit::Routine> compile_times(uint32_t factor) {
    return jit::compile("times", [&] { emit_times(factor); });
}

uint32_t tenth_item(const jit::Routine& routine) {
    std::array<uint32_t, ir::kLaneGroup> out{};
    routine.run(out.data(), ir::kLaneGroup);
    return out[10];
}

size_t bytes_mapped_as(std::string_view permissions) {
    std::ifstream maps("/proc/self/maps");
    size_t total = 0;
    for (std::string range, mode, rest; maps >> range >> mode && std::getline(maps, rest);)
        if (mode == permissions)
            total += std::stoull(range.substr(range.find('-') + 1), nullptr, 16) - std::stoull(range, nullptr, 16);
    return total;
}

TEST(Routines, CodeIsPrivateNeverWritableAndFreed) {
    if (active_isa() == Isa::portable) GTEST_SKIP() << "there is no machine code";
    const size_t before = bytes_mapped_as("r-xp");
    auto routine = compile_times(3);
    EXPECT_GT(bytes_mapped_as("r-xp"), before);
    EXPECT_EQ(bytes_mapped_as("rwxp"), 0U);
    routine.reset();
    EXPECT_EQ(bytes_mapped_as("r-xp"), before);
}

TEST(Routines, RunWhileOtherThreadsCompile) {
    jit::RoutineCache<uint32_t> cache("times");
    std::atomic<int> mistakes = 0;
    const auto work = [&] {
        for (uint32_t factor = 0; factor < 200; ++factor) {
            mistakes +=
                tenth_item(cache.get(factor % 7, [](const uint32_t& key) { emit_times(key); })) != factor % 7 * 10;
            mistakes += tenth_item(*compile_times(factor)) != factor * 10;
        }
    };
    std::array threads{std::thread(work), std::thread(work), std::thread(work)};
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(mistakes, 0);
}

TEST(RoutinesDeathTest, AForkedChildHasItsOwnCopy) {
    auto routine = compile_times(3);
    const auto child = [&] {
        const uint32_t inherited = tenth_item(*routine);
        routine.reset();
        _exit(int(inherited + tenth_item(*compile_times(4))));
    };
    EXPECT_EXIT(child(), testing::ExitedWithCode(70), "");
    EXPECT_EQ(tenth_item(*routine), 30U);
}

TEST(RoutinesDeathTest, AreInterpretedWhereExecutableMemoryIsRefused) {
    if (active_isa() == Isa::portable) GTEST_SKIP() << "there is no machine code";
    EXPECT_EXIT(_exit(test::refuse_executable_memory() ? int(tenth_item(*compile_times(5))) : 1),
                testing::ExitedWithCode(50), "executable memory was refused");
}

void run_on_a_small_stack(FunctionRef<void()> work) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, size_t{128} << 10);
    const auto start = [](void* function) -> void* {
        return (*static_cast<FunctionRef<void()>*>(function))(), nullptr;
    };
    pthread_t thread{};
    ASSERT_EQ(pthread_create(&thread, &attributes, start, &work), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

RASTRUM_ON_EVERY_BACK_END(HugeKernel);

TEST_P(HugeKernel, KeepsItsValuesOffTheStack) {
    constexpr uint32_t kValues = 20000;
    // Each value is needed both early and late.
    const auto digest = [](auto x) {
        std::vector<decltype(x)> values;
        for (uint32_t i = 0; i < kValues; ++i) values.push_back(x = x * 3U + i);
        for (auto value = values.rbegin(); value != values.rend(); ++value) x = (x + *value) * 5U;
        return x;
    };
    Column out;
    run_on_a_small_stack([&] { out = map({{1, 2}}, [&](const Operands& in) { return digest(in[0]); }); });
    EXPECT_EQ(out, (Column{digest(1U), digest(2U)}));
}

}  // namespace
}  // namespace rastrum::test

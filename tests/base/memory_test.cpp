#include "base/memory.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

namespace rastrum {
namespace {

TEST(Memory, IsZeroEvenInPagesThatWereUsedBefore) {
    constexpr size_t kSize = 1'000'000;
    const std::byte* used = nullptr;
    {
        const Memory first(kSize + 5000, Memory::Unfilled{});
        std::memset(first.data(), 0xff, first.size());
        used = first.data();
    }
    const Memory second(kSize);
    EXPECT_EQ(second.data(), used);
    EXPECT_EQ(std::count(second.data(), second.data() + kSize + Memory::kSlack, std::byte{0}), kSize + Memory::kSlack);
}

}  // namespace
}  // namespace rastrum

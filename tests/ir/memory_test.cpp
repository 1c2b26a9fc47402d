#include <numeric>
#include <span>

#include "ir/back_ends.h"
#include "support/guarded_bytes.h"

namespace rastrum::test {
namespace {

RASTRUM_ON_EVERY_BACK_END(MemoryAccess);

constexpr uint32_t kItems = 32;
constexpr size_t kWord = sizeof(uint32_t);

// The words 0, 1, 2..., up against a page that cannot be touched.
class GuardedWords {
    GuardedBytes bytes_;

public:
    GuardedWords(size_t count, GuardedBytes::End guard)
        : bytes_(count * kWord, guard), words(reinterpret_cast<uint32_t*>(bytes_.data()), count) {
        std::iota(words.begin(), words.end(), 0);
    }

    std::span<uint32_t> words;
};

constexpr std::array kGuards{GuardedBytes::End::low, GuardedBytes::End::high};

// A digest of the words that `wanted` has bits for.
template <class Word, class Words>
Word chosen_words(const Words& words, unsigned wanted) {
    Word digest = 0U;
    for (unsigned i = 0; i < 4; ++i)
        if (wanted >> i & 1) digest = digest * 251U + words[i];
    return digest;
}

// Item i starts at word i * stride. A gather goes through the items backwards.
void expect_loads(const BackEnd& back_end, bool gathers, uint32_t stride, int count, unsigned wanted) {
    const auto routine = back_end.compile([&] {
        const ir::Ptr source = ir::load_pointer(ir::arguments());
        const ir::U32 offset = (ir::U32(kItems - 1) - ir::item_index()) * uint32_t(stride * kWord);
        const ir::Words words = gathers ? gather(source, offset, count) : load_items(source, stride * kWord, count);
        store_item(ir::load_pointer(ir::arguments() + sizeof(void*)), chosen_words<ir::U32>(words, wanted));
    });
    for (const auto guard : kGuards) {
        const GuardedWords in((kItems - 1) * stride + (count == 3 ? 4 : count), guard), out(kItems, guard);
        routine->run(std::array{in.words.data(), out.words.data()}.data(), kItems - 3);
        for (uint32_t i = 0; i < kItems; ++i)
            ASSERT_EQ(out.words[i], chosen_words<uint32_t>(&in.words[(gathers ? kItems - 1 - i : i) * stride], wanted))
                << "stride " << stride << ", count " << count << ", wanted " << wanted;
    }
}

TEST_P(MemoryAccess, LoadsReadOnlyTheirWords) {
    for (const uint32_t stride : {0, 1, 2, 4, 7})
        for (int count = 1; count <= 4; ++count)
            for (unsigned wanted = 1; wanted < 1U << count; ++wanted)
                for (const bool gathers : {false, true}) expect_loads(GetParam(), gathers, stride, count, wanted);
}

// Only items that are multiples of `period` are stored.
void expect_stores(const BackEnd& back_end, uint32_t stride, uint32_t count, uint32_t period) {
    const auto routine = back_end.compile([&] {
        std::vector<ir::U32> words(count);
        for (uint32_t i = 0; i < count; ++i) words[i] = ir::item_index() * 10U + (1000 + i);
        if_then(ir::item_index() % period == 0U, [&] { store_items(ir::arguments(), stride * kWord, words); });
    });
    for (const auto guard : kGuards) {
        const GuardedWords out((kItems - 1) * stride + count, guard);
        std::vector<uint32_t> expected(out.words.begin(), out.words.end());
        for (uint32_t item = 0; item < kItems; item += period)
            for (uint32_t i = 0; i < count; ++i) expected[item * stride + i] = item * 10 + 1000 + i;
        routine->run(out.words.data(), kItems);
        ASSERT_EQ(std::vector(out.words.begin(), out.words.end()), expected)
            << "stride " << stride << ", count " << count;
    }
}

TEST_P(MemoryAccess, StoresWriteOnlyTheirWordsInOrder) {
    for (const uint32_t stride : {0, 1, 2, 3, 4, 7})
        for (uint32_t count = 1; count <= 4; ++count)
            for (const uint32_t period : {1, 3}) expect_stores(GetParam(), stride, count, period);
}

TEST_P(MemoryAccess, QuadsShareAnAddressAndSeeEarlierGroups) {
    const auto routine = compile([] {
        const ir::U32 lane = ir::item_index() & 3U;
        const ir::U32 offsets = select(lane == 2U, ir::U32(0U), ir::U32(0x7fff0000U));
        const ir::U32 sum = load_quads(ir::arguments(), offsets, 2) + ir::item_index();
        store_quads(ir::arguments(), offsets, 2, sum, lane == (ir::item_index() >> 2U & 3U));
    });
    for (const auto guard : kGuards) {
        const GuardedWords quad(4, guard);
        routine->run(quad.words.data(), 3 * ir::kLaneGroup);
        // Lane i is written by items 5i, 16 + 5i and 32 + 5i.
        EXPECT_EQ(Column(quad.words.begin(), quad.words.end()), (Column{48, 64, 80, 96}));
    }
}

TEST_P(MemoryAccess, NoItemsTouchNothing) {
    EXPECT_TRUE(compile([] { store_item(pointer(0), ir::load_word(pointer(1)) + 1U); })->run(nullptr, 0));
}

}  // namespace
}  // namespace rastrum::test

#include "engine/convert.h"

#include <gtest/gtest.h>

#include <cstring>

#include "stages/format_reference.h"
#include "support/guarded_bytes.h"

namespace rastrum::test {
namespace {

constexpr Format kClientRgb8 = array_format(ChannelType::unorm, 8, 3);

// Random pixels with `gap` bytes between rows, and a forbidden page right after the last.
class GuardedPixels {
public:
    GuardedPixels(const Format& format, int width, int height, int gap, bool downwards, std::mt19937& random)
        : pitch_(width * format.bytes + gap), memory_(pitch_ * height - gap) {
        randomize(memory_.bytes(), random);
        rows = {memory_.data() + (downwards ? pitch_ * (height - 1) : 0), downwards ? -pitch_ : pitch_, format};
    }

    std::vector<std::byte> copy() const { return {memory_.bytes().begin(), memory_.bytes().end()}; }
    ptrdiff_t position(int x, int y) const { return rows.at(x, y) - memory_.data(); }

    engine::PixelRows rows;

private:
    ptrdiff_t pitch_;
    GuardedBytes memory_;
};

// Through a format that holds every channel, which the shortcut for permutations cannot take.
void convert_one_pixel(const engine::PixelRows& source, const engine::PixelRows& target) {
    engine::Texel channels{};
    const engine::PixelRows between{reinterpret_cast<std::byte*>(channels.data()), 0, formats::kRgba32f};
    engine::convert_pixels(source, between, 1, 1);
    engine::convert_pixels(between, target, 1, 1);
}

void expect_conversion(const Format& from, const Format& to, int width, int height, std::mt19937& random) {
    SCOPED_TRACE(describe(from) + " to " + describe(to) + ", width " + std::to_string(width));
    const bool has_gaps = random() % 2;
    const GuardedPixels source(from, width, height, has_gaps * 3, has_gaps && random() % 2, random);
    const GuardedPixels target(to, width, height, has_gaps * 5, has_gaps && random() % 2, random);
    std::vector<std::byte> expected = target.copy();
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            convert_one_pixel(source.rows.from(x, y), {&expected[target.position(x, y)], 0, to});
    engine::convert_pixels(source.rows, target.rows, width, height);
    EXPECT_TRUE(target.copy() == expected);
}

TEST(ConvertPixels, AnyPairOfFormatsTouchesOnlyItsPixels) {
    std::mt19937 random(1);
    for (int round = 0; round < 300 && !HasFailure(); ++round) {
        const Format from = random_format(random), to = random_format(random);
        // Channels that only change places stay exact, which they need not do through a float.
        if (from.type != to.type && !from.is_integer() && !to.is_integer())
            expect_conversion(from, to, round % 4 == 0 ? 64 : 1 + int(random() % 140), 3, random);
    }
}

TEST(ConvertPixels, PermutationsEqualTheGeneralPath) {
    constexpr Format kIntensity8{1, ChannelType::unorm, {{{0, 8}, {0, 8}, {0, 8}, {0, 8}}}};
    constexpr Format kAlpha8{1, ChannelType::unorm, {{{}, {}, {}, {0, 8}}}};
    constexpr std::array kFormats{formats::kRgba8,
                                  formats::kBgra8,
                                  formats::kRgbx8,
                                  kClientRgb8,
                                  kIntensity8,
                                  kAlpha8,
                                  array_format(ChannelType::unorm, 8, 2),
                                  array_format(ChannelType::unorm, 16, 3),
                                  formats::kRgba16};
    std::mt19937 random(2);
    for (const Format& from : kFormats)
        for (const Format& to : kFormats)
            for (const int width : {64, 84})
                if (from != to) expect_conversion(from, to, width, 2, random);
}

TEST(ConvertPixels, ALargeJobConvertsEveryRow) {
    constexpr int kWidth = 641, kHeight = 479;
    std::mt19937 random(3);
    const GuardedPixels source(formats::kBgra8, kWidth, kHeight, 0, false, random);
    for (const Format& format : {kClientRgb8, formats::kBgra8}) {
        const GuardedPixels target(format, kWidth, kHeight, 0, format == kClientRgb8, random);
        engine::convert_pixels(source.rows, target.rows, kWidth, kHeight);
        int wrong = 0;
        for (int y = 0; y < kHeight; ++y)
            for (int x = 0; x < kWidth; ++x)
                wrong += target.rows.at(x, y)[format.channels[0].offset / 8] != source.rows.at(x, y)[2];
        EXPECT_EQ(wrong, 0);
    }
}

TEST(ConvertPixels, PitchesMayExceed32Bits) {
    constexpr ptrdiff_t kPitch = ptrdiff_t{5} << 30;
    void* pages = mmap(nullptr, kPitch + 3, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED) GTEST_SKIP() << "too little address space";
    std::array<uint32_t, 2> source{0xff030201, 0xff060504};
    const engine::PixelRows target{static_cast<std::byte*>(pages), kPitch, kClientRgb8};
    engine::convert_pixels({reinterpret_cast<std::byte*>(source.data()), 4, formats::kRgba8}, target, 1, 2);
    EXPECT_EQ(std::memcmp(target.at(0, 1), "\4\5\6", 3), 0);
    munmap(pages, kPitch + 3);
}

template <class To, class From>
To converted(ChannelType from, From value, ChannelType to) {
    To result{};
    engine::convert_pixels({reinterpret_cast<std::byte*>(&value), 0, array_format(from, 8 * sizeof(From), 1)},
                           {reinterpret_cast<std::byte*>(&result), 0, array_format(to, 8 * sizeof(To), 1)}, 1, 1);
    return result;
}

TEST(ConvertPixels, IntegersKeepTheirValueOrClamp) {
    EXPECT_EQ(converted<uint16_t>(ChannelType::sint, int8_t{-5}, ChannelType::uint), 0);
    EXPECT_EQ(converted<int8_t>(ChannelType::uint, uint32_t{0xffffffff}, ChannelType::sint), 127);
    EXPECT_EQ(converted<float>(ChannelType::uint, uint8_t{200}, ChannelType::floating), 200);
    EXPECT_EQ(converted<uint8_t>(ChannelType::floating, 300.0F, ChannelType::uint), 255);
}

TEST(PackTexel, FillsOnlyTheFormatsBits) {
    EXPECT_EQ(engine::pack_texel(formats::kBgrx8, {1, 0.2F, -1, 1}), (engine::Texel{0x00ff3300}));
    EXPECT_EQ(engine::pack_texel(formats::kRgb565, {1, 0, 2, 1}), (engine::Texel{0xf81f}));
    EXPECT_EQ(engine::pack_texel(formats::kDepth24, {1}), (engine::Texel{0xffffff}));
    EXPECT_EQ(engine::pack_texel(formats::kDepth32f, {0.5F, 1}), (engine::Texel{0x3f000000}));
    EXPECT_EQ(engine::pack_texel(formats::kStencil8, {std::bit_cast<float>(77)}), (engine::Texel{77}));
}

}  // namespace
}  // namespace rastrum::test

#include "stages/format_codec.h"

#include <gtest/gtest.h>

#include <cstring>

#include "jit/routine.h"
#include "stages/format_reference.h"

namespace rastrum::test {
namespace {

using Element = std::array<std::byte, 32>;
using Channels = std::array<float, 4>;

// Runs a kernel from one array to another on each instruction set, and demands the same bytes of all.
template <class Out, class In>
std::vector<Out> run_codec(const std::vector<In>& input, FunctionRef<void(ir::Ptr, ir::Ptr)> kernel) {
    std::vector<Out> first;
    for (const Isa isa : runnable_isas()) {
        std::vector<Out> output(input.size());
        const std::array<const void*, 2> arguments{input.data(), output.data()};
        const auto generate = [&] {
            kernel(ir::load_pointer(ir::arguments()), ir::load_pointer(ir::arguments() + sizeof(void*)));
        };
        jit::compile("codec", generate, isa)->run(&arguments, input.size());
        if (first.empty()) first = output;
        EXPECT_EQ(std::memcmp(first.data(), output.data(), output.size() * sizeof(Out)), 0) << isa_name(isa);
    }
    return first;
}

std::vector<Channels> unpack_all(const Format& format, const std::vector<Element>& elements) {
    return run_codec<Channels>(elements, [&](ir::Ptr from, ir::Ptr to) {
        const ir::Vec4 channels = stages::emit_fetch(format, from, ir::item_index() * uint32_t{sizeof(Element)});
        ir::Words words;
        std::transform(channels.begin(), channels.end(), words.begin(), ir::as<ir::U32, ir::F32>);
        ir::store_items(to, sizeof(Channels), words);
    });
}

std::vector<Element> pack_all(const Format& format, const std::vector<Channels>& colors) {
    return run_codec<Element>(colors, [&](ir::Ptr from, ir::Ptr to) {
        const ir::Words words = ir::load_items(from, sizeof(Channels), 4);
        ir::Vec4 channels;
        std::transform(words.begin(), words.end(), channels.begin(), ir::as<ir::F32, ir::U32>);
        for (const int first : {0, 4})
            ir::store_items(to + first * sizeof(uint32_t), sizeof(Element), stages::emit_pack(format, channels, first));
    });
}

std::vector<Element> random_elements(std::mt19937& random) {
    std::vector<Element> elements(64);
    randomize(std::as_writable_bytes(std::span(elements).subspan(2)), random);
    elements[1].fill(std::byte{0xff});
    return elements;
}

template <class T>
Element element_of(T value) {
    Element element{};
    std::memcpy(element.data(), &value, sizeof value);
    return element;
}

double number_in(const Format& format, float channel) {
    if (format.type == ChannelType::uint) return std::bit_cast<uint32_t>(channel);
    return format.type == ChannelType::sint ? double(std::bit_cast<int32_t>(channel)) : double(channel);
}

void expect_unpacked(const Format& format, double actual, double expected) {
    if (std::isnan(expected))
        EXPECT_TRUE(std::isnan(actual));
    else if (format.is_integer())
        EXPECT_EQ(actual, expected);
    else if (format.type == ChannelType::floating)
        EXPECT_FLOAT_EQ(float(actual), float(expected));
    else
        EXPECT_NEAR(actual, expected, std::abs(expected) * (format.type == ChannelType::srgb ? 4e-6 : 2e-7));
}

void expect_all_unpacked(const Format& format, const std::vector<Element>& elements) {
    SCOPED_TRACE(describe(format));
    const std::vector<Channels> unpacked = unpack_all(format, elements);
    for (size_t i = 0; i < elements.size(); ++i)
        for (int c = 0; c < 4; ++c)
            expect_unpacked(format, number_in(format, unpacked[i][c]), decode(format, elements[i].data())[c]);
}

TEST(FormatCodec, UnpacksAnyFormatAsSpecified) {
    std::mt19937 random(1);
    for (int round = 0; round < 300 && !HasFailure(); ++round) {
        const Format format = random_format(random);
        expect_all_unpacked(format, random_elements(random));
    }
}

// Neither neighbouring code may be nearer to `wanted`, but for the precision of a float. Codes wrap, so the neighbours
// of one at the end of the range include the other end.
void expect_nearest_code(ChannelType type, int bits, uint64_t code, double wanted) {
    const uint64_t mask = (uint64_t{1} << bits) - 1;
    const auto error = [&](uint64_t other) { return std::abs(channel_value(type, bits, other & mask) - wanted); };
    const double slack = std::abs(wanted) * (type == ChannelType::srgb ? 4e-6 : 2e-7);
    // The curve bends between two codes, so the nearer in sRGB may be the further in linear light.
    const double bend = type == ChannelType::srgb ? 4 : 1;
    EXPECT_LE(error(code), std::min({error(code - 1), error(code + 1), error(0), error(mask)}) * bend + slack)
        << wanted;
}

TEST(FormatCodec, PacksAnyFormatToTheNearestValueInRange) {
    std::mt19937 random(2);
    for (int round = 0; round < 300 && !HasFailure(); ++round) {
        const Format format = random_format(random);
        if (format.type == ChannelType::floating) continue;
        SCOPED_TRACE(describe(format));
        std::vector<Channels> colors(64);
        for (Channels& color : colors)
            for (float& channel : color)
                channel = format.is_integer()
                              ? std::bit_cast<float>(int32_t(random()) >> random() % 32)
                              : std::ldexp(float(int32_t(random())), random() % 2 ? -31 : 3 - int(random() % 32));
        const std::vector<Element> packed = pack_all(format, colors);
        for (size_t i = 0; i < colors.size(); ++i) {
            int unused_ones = 0;
            for (const std::byte byte : packed[i]) unused_ones += std::popcount(uint8_t(byte));
            for (int c = 0; c < 4; ++c) {
                if (!stages::is_stored(format, c)) continue;
                const uint64_t code = read_bits(packed[i].data(), format.channels[c]);
                expect_nearest_code(channel_type(format, c), format.channels[c].bits, code,
                                    number_in(format, colors[i][c]));
                unused_ones -= std::popcount(code);
            }
            EXPECT_EQ(unused_ones, 0);
        }
    }
}

TEST(FormatCodec, ASignedChannelOfOneBitKeepsMinusOne) {
    const Format format{1, ChannelType::snorm, {{{0, 1}, {1, 1}, {2, 1}, {}}}};
    std::vector<Channels> colors(64);
    colors[0] = {-1, 1, -0.75F, 0};
    EXPECT_EQ(pack_all(format, colors)[0][0], std::byte{0b101});
}

void expect_round_trip(const Format& format, const std::vector<Element>& elements) {
    EXPECT_TRUE(pack_all(format, unpack_all(format, elements)) == elements) << describe(format);
}

TEST(FormatCodec, UnormRoundTripsUpTo24Bits) {
    std::mt19937 random(3);
    for (int bits = 1; bits <= 24; ++bits) {
        const uint32_t largest = (1U << bits) - 1;
        std::vector<Element> elements;
        for (uint32_t i = 0; i < (bits == 16 || bits == 24 ? 65536 : 4096); ++i)
            elements.push_back(
                element_of(bits <= 16 ? (largest - i) & largest : uint32_t(random() & largest) >> i % 8));
        expect_round_trip({4, ChannelType::unorm, {{{0, uint8_t(bits)}}}}, elements);
    }
}

TEST(FormatCodec, EveryByteRoundTrips) {
    std::vector<Element> elements;
    for (uint32_t i = 0; i < 256; ++i) elements.push_back(element_of(i * 0x01010101));
    for (const ChannelType type : {ChannelType::srgb, ChannelType::legacy_snorm, ChannelType::sscaled})
        expect_round_trip(array_format(type, 8, 4), elements);
}

TEST(FormatCodec, ZeroAndOneAreExactAtEveryWidth) {
    for (const ChannelType type : {ChannelType::unorm, ChannelType::srgb, ChannelType::snorm}) {
        for (int bits = 2; bits <= 32; ++bits) {
            const Format format{4, type, {{{0, uint8_t(bits)}}}};
            std::vector<Element> elements(ir::kLaneGroup);
            elements[1] = element_of(uint32_t((uint64_t{1} << (bits - (type == ChannelType::snorm))) - 1));
            const std::vector<Channels> unpacked = unpack_all(format, elements);
            EXPECT_EQ(unpacked[0][0], 0) << describe(format);
            EXPECT_EQ(unpacked[1][0], 1) << describe(format);
            expect_round_trip(format, elements);
        }
    }
}

TEST(FormatCodec, NanPacksAsZero) {
    const std::vector<Channels> colors(ir::kLaneGroup, {NAN, NAN, NAN, NAN});
    for (int type = 0; type < int(ChannelType::uint); ++type)
        for (const int bits : {8, 32})
            EXPECT_EQ(pack_all(array_format(ChannelType(type), bits, 4), colors)[0], Element{});
}

TEST(FormatCodec, FloatsWidenToDoublesExactlyAndComeBack) {
    std::mt19937 random(4);
    std::vector<Channels> colors(256, {-0.0F, INFINITY, 0x1p-149F, -0x1.8p-127F});
    for (Channels& color : std::span(colors).subspan(1))
        for (float& channel : color) channel = std::ldexp(float(int32_t(random())), int(random() % 270) - 175);
    const Format format = array_format(ChannelType::floating, 64, 4);
    const std::vector<Element> packed = pack_all(format, colors);
    for (size_t i = 0; i < colors.size(); ++i)
        EXPECT_EQ(packed[i], element_of(Color{colors[i][0], colors[i][1], colors[i][2], colors[i][3]})) << i;
    EXPECT_EQ(unpack_all(format, packed), colors);
}

TEST(FormatCodec, DoublesRoundToTheNearestEvenFloat) {
    const Color doubles{1 + 0x1p-24, 1 + 0x1p-24 + 0x1p-52, 1 + 0x3p-24, 0x1.ffffffp127};
    const std::vector<Element> elements(ir::kLaneGroup, element_of(doubles));
    EXPECT_EQ(unpack_all(array_format(ChannelType::floating, 64, 4), elements)[0],
              (Channels{1, 1 + 0x1p-23F, 1 + 0x1p-22F, INFINITY}));
}

TEST(FormatCodec, HalvesRoundTrip) {
    std::vector<Element> elements;
    for (uint32_t half = 0; half < 0x7c00; ++half) elements.push_back(element_of(half * 0x10001 | 0x80000000));
    expect_round_trip(array_format(ChannelType::floating, 16, 2), elements);
}

// Every value of each channel, up to `count`. Blue has a bit less.
std::vector<Element> packed_floats(uint32_t count) {
    std::vector<Element> elements(count);
    for (uint32_t i = 0; i < count; ++i) elements[i] = element_of(i | (count - 1 - i) << 11 | i / 2 << 22);
    return elements;
}

TEST(FormatCodec, SmallFloatsUnpackAsSpecifiedAndRoundTrip) {
    expect_all_unpacked(kPackedFloats, packed_floats(2048));
    expect_round_trip(kPackedFloats, packed_floats(31 << 6));
}

// What a colour reads as once it is stored.
Color stored_as(const Format& format, const Channels& color) {
    return decode(format, pack_all(format, std::vector(ir::kLaneGroup, color))[0].data());
}

// OpenGL 4.6 §2.3.4.3 and §2.3.4.4
TEST(FormatCodec, SmallFloatsRoundToAFiniteValueWithNoSign) {
    EXPECT_EQ(stored_as(kPackedFloats, {-1, -INFINITY, -0.0F}), (Color{0, 0, 0, 1}));
    EXPECT_EQ(stored_as(kPackedFloats, {65500, 1e30F, 1e30F}), (Color{65024, 65024, 64512, 1}));
    EXPECT_EQ(stored_as(kPackedFloats, {INFINITY, 0x1p-20F, INFINITY}), (Color{INFINITY, 0x1p-20, INFINITY, 1}));
    EXPECT_EQ(stored_as(kPackedFloats, {1.007F, 1.009F, 1.02F}), (Color{1, 1 + 0x1p-6, 1 + 0x1p-5, 1}));
    for (const double channel :
         std::array<double, 2>{stored_as(kPackedFloats, {NAN})[0], stored_as(kPackedFloats, {0, 0, -NAN})[2]})
        EXPECT_TRUE(std::isnan(channel));
}

TEST(FormatCodec, ASharedExponentUnpacksAsSpecified) {
    std::mt19937 random(5);
    for (int round = 0; round < 8; ++round) expect_all_unpacked(kSharedExponent, random_elements(random));
}

// OpenGL 4.6 §8.5.2
Color with_shared_exponent(const Channels& color) {
    Color result{0, 0, 0, 1};
    for (int c = 0; c < 3; ++c) result[c] = color[c] > 0 ? std::min(color[c], 65408.0F) : 0;
    const double largest = std::max({result[0], result[1], result[2], 0x1p-16});
    double step = std::ldexp(1, std::ilogb(largest) - 8);
    if (std::floor(largest / step + 0.5) == 512) step *= 2;
    for (int c = 0; c < 3; ++c) result[c] = std::floor(result[c] / step + 0.5) * step;
    return result;
}

TEST(FormatCodec, ASharedExponentPacksAsSpecified) {
    std::mt19937 random(6);
    std::vector<Channels> colors{{NAN, INFINITY, -1}, {0.9995F, 0.5F, 0.001F}, {0, 0, 0}, {0x1p-24F, 0x1p-26F, 0}};
    while (colors.size() < 1024) {
        const int scale = int(random() % 48) - 50;
        for (float& channel : colors.emplace_back())
            channel = std::ldexp(float(random() >> 8), scale - int(random() % 4));
    }
    const std::vector<Element> packed = pack_all(kSharedExponent, colors);
    for (size_t i = 0; i < colors.size(); ++i)
        ASSERT_EQ(decode(kSharedExponent, packed[i].data()), with_shared_exponent(colors[i]))
            << testing::PrintToString(colors[i]);
}

}  // namespace
}  // namespace rastrum::test

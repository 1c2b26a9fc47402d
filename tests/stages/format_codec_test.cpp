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

TEST(FormatCodec, UnpacksAnyFormatAsSpecified) {
    std::mt19937 random(1);
    for (int round = 0; round < 300 && !HasFailure(); ++round) {
        const Format format = random_format(random);
        SCOPED_TRACE(describe(format));
        const std::vector<Element> elements = random_elements(random);
        const std::vector<Channels> unpacked = unpack_all(format, elements);
        for (size_t i = 0; i < elements.size(); ++i)
            for (int c = 0; c < 4; ++c)
                expect_unpacked(format, number_in(format, unpacked[i][c]), decode(format, elements[i].data())[c]);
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

}  // namespace
}  // namespace rastrum::test

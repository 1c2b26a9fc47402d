#include <cmath>
#include <limits>

#include "ir/back_ends.h"

namespace rastrum::test {
namespace {

using ir::as;
using ir::F32;
using ir::U32;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr double kEpsilon = 0x1p-24;

RASTRUM_ON_EVERY_BACK_END(Math);

std::vector<uint32_t> evenly(double low, double high) {
    constexpr int kSteps = 20011;
    std::vector<uint32_t> samples;
    for (int i = 0; i <= kSteps; ++i) samples.push_back(bits_of(float(low + (high - low) * i / kSteps)));
    return samples;
}

std::vector<uint32_t> every_scale() {
    std::vector<uint32_t> samples = evenly(0.5, 2);
    for (uint32_t bits = 1; bits < bits_of(kInfinity); bits += 99991) samples.push_back(bits);
    return samples;
}

auto unary(F32 (*function)(F32)) {
    return [=](const std::array<U32, 3>& in) { return as<U32>(function(as<F32>(in[0]))); };
}

// `bound` takes the argument and the true result.
template <class Bound>
void expect_close(const std::vector<uint32_t>& in, const std::vector<uint32_t>& out, double (*exact)(double),
                  Bound bound) {
    for (size_t i = 0; i < in.size(); ++i) {
        const double x = float_of(in[i]);
        ASSERT_NEAR(float_of(out[i]), exact(x), bound(x, exact(x))) << "at " << x;
    }
}

TEST_P(Math, Exponentials) {
    const Column wide = evenly(-126, 127.99), narrow = evenly(-87, 88);
    expect_close(wide, map({wide}, unary(ir::exp2)), std::exp2, [](double, double y) { return 3 * kEpsilon * y; });
    expect_close(narrow, map({narrow}, unary(ir::exp)), std::exp,
                 [](double x, double y) { return (3 + 2 * std::abs(x)) * kEpsilon * y; });
}

TEST_P(Math, Logarithms) {
    const Column in = every_scale();
    expect_close(in, map({in}, unary(ir::log2)), std::log2,
                 [](double, double y) { return 3 * kEpsilon * std::abs(y); });
    expect_close(in, map({in}, unary(ir::log)), std::log, [](double, double y) { return 4 * kEpsilon * std::abs(y); });
}

TEST_P(Math, SineAndCosine) {
    for (const double range : {4.0, 1e5}) {
        const Column in = evenly(-range, range);
        expect_close(in, map({in}, unary(ir::sin)), std::sin, [](double, double) { return 2 * kEpsilon; });
        expect_close(in, map({in}, unary(ir::cos)), std::cos, [](double, double) { return 2 * kEpsilon; });
    }
    for (const uint32_t bits : map({every_scale()}, unary(ir::sin))) ASSERT_LE(std::abs(float_of(bits)), 1);
}

U32 power(const std::array<U32, 3>& in) { return as<U32>(ir::pow(as<F32>(in[0]), as<F32>(in[1]))); }

TEST_P(Math, Powers) {
    const Column bases = evenly(0.55, 1.9);
    for (const float y : {-3.0F, 0.4167F, 2.4F, 128.0F}) {
        const Column out = map({bases, Column(bases.size(), bits_of(y))}, [](const Operands& in) { return power(in); });
        for (size_t i = 0; i < out.size(); ++i) {
            const double exact = std::pow(double(float_of(bases[i])), y);
            ASSERT_NEAR(float_of(out[i]), exact, (3 + 3 * std::abs(std::log2(exact))) * kEpsilon * exact);
        }
    }
}

TEST_P(Math, SpecialValuesAreExact) {
    const float nan = float_of(ir::kAllBits);
    const auto column = [](std::initializer_list<float> values) {
        Column result;
        for (const float value : values) result.push_back(bits_of(value));
        return result;
    };
    EXPECT_EQ(map({column({0, 10, -126, -126.5F, -kInfinity, 128, nan})}, unary(ir::exp2)),
              column({1, 1024, 0x1p-126F, 0, 0, kInfinity, nan}));
    EXPECT_EQ(map({column({1, 8, 0x1p-140F, 0, -0.0F, -1, kInfinity, nan})}, unary(ir::log2)),
              column({0, 3, -140, -kInfinity, -kInfinity, nan, kInfinity, nan}));
    EXPECT_EQ(map({column({0, kInfinity})}, unary(ir::sin)), column({0, nan}));
    EXPECT_EQ(map({column({0, nan})}, unary(ir::cos)), column({1, nan}));
    EXPECT_EQ(map({column({0, nan, 0, 0, 1, 4, -2, kInfinity}), column({0, 0, 2, -1, 50, 1.5F, 2, 0.5F})},
                  [](const Operands& in) { return power(in); }),
              column({1, 1, 0, kInfinity, 1, 8, 0, kInfinity}));
}

double value_of_half(uint32_t half) {
    const int exponent = int(half >> 10), fraction = int(half & 0x3ff);
    return exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
}

TEST_P(Math, EveryHalfWidensExactly) {
    Column halves, expected;
    for (uint32_t half = 0; half <= 0xffff; ++half) {
        const uint32_t size = half & 0x7fff;
        halves.push_back(half);
        expected.push_back((half >> 15 << 31) | (size >= 0x7c00 ? 0x7f800000 | (size > 0x7c00 ? size | 0x200 : 0) << 13
                                                                : bits_of(float(value_of_half(size)))));
    }
    EXPECT_EQ(map({halves}, [](const Operands& in) { return as<U32>(ir::half_to_float(in[0])); }), expected);
}

TEST_P(Math, FloatsNarrowToTheNearestEvenHalf) {
    Column floats{bits_of(1e30F), bits_of(-kInfinity), 0x7f800001, 1}, expected{0x7c00, 0xfc00, 0x7e00, 0};
    for (uint32_t half = 0; half < 0x7c00; ++half) {
        const uint32_t tie = bits_of(float((value_of_half(half) + value_of_half(half + 1)) / 2));
        floats.insert(floats.end(), {tie - 1, tie, (tie + 1) | ir::kSignBit});
        expected.insert(expected.end(), {half, half + half % 2, (half + 1) | 0x8000});
    }
    EXPECT_EQ(map({floats}, [](const Operands& in) { return ir::float_to_half(as<F32>(in[0])); }), expected);
}

}  // namespace
}  // namespace rastrum::test

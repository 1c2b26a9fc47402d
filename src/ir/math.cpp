#include "ir/math.h"

#include <bit>
#include <limits>
#include <numbers>

#include "ir/polynomial.h"

namespace rastrum::ir {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kSmallestNormal = std::numeric_limits<float>::min();

// For a normal, finite, positive x.
F32 log2_of_normal(F32 x) {
    // A minimax fit of log2(1 + t) / t between sqrt(1/2) - 1 and sqrt(2) - 1, for relative error.
    constexpr std::array kSeries{1.44269502F,   -0.721347332F, 0.480910629F,  -0.360703677F, 0.287916273F,
                                 -0.238945156F, 0.21571584F,   -0.207267225F, 0.12583299F};
    const I32 bits = as<I32>(x);
    const I32 exponent = (bits - std::bit_cast<int32_t>(std::numbers::sqrt2_v<float> / 2)) >> 23;
    const F32 t = as<F32>(bits - (exponent << 23)) - 1.0F;
    return fma(polynomial(t, kSeries), t, to_float(exponent));
}

// sin(x + shift * pi), about the nearest zero.
F32 shifted_sine(F32 x, float shift) {
    constexpr auto kPiHigh = std::numbers::pi_v<float>;
    // A minimax fit of (sin(r) - r) / r^3 in r^2 up to pi / 2, raised just enough to reach 1 there.
    constexpr std::array kSeries{-0.166666567F, 0.00833299849F, -0.000198052338F, 2.59730973e-06F};
    const F32 half_turns = round_even(fma(x, std::numbers::inv_pi_v<float>, shift));
    const F32 zero = half_turns - shift;
    const F32 r = fma(zero, float(kPiHigh - std::numbers::pi), fma(zero, -kPiHigh, x));
    const F32 square = r * r;
    const F32 sign = as<F32>(as<U32>(truncate_to_int(half_turns)) << 31U | as<U32>(F32(1.0F)));
    // A huge x leaves any r at all. With the operands in this order, NaN passes.
    return min(1.0F, max(-1.0F, fma(polynomial(square, kSeries), square * r, r))) * sign;
}

}  // namespace

U32 truncate_to_uint(F32 x) {
    const U32 low = as<U32>(truncate_to_int(max(x, 0.0F)));
    const U32 high = as<U32>(truncate_to_int(x - 0x1p31F));
    // Each conversion gives the top bit alone when it overflows.
    return select(x >= 0x1p31F, low | high | as<U32>(as<I32>(high) >> 31), low);
}

F32 exp2(F32 x) {
    // A minimax fit between 0 and 1, for relative error.
    constexpr std::array kSeries{1.0F, 0.693151295F, 0.240164444F, 0.0557999127F, 0.00901702885F, 0.00186713052F};
    // At the two ends the scale is zero and infinity. With the operands in this order, NaN passes.
    const F32 bounded = min(128.0F, max(-127.0F, x));
    const F32 whole = floor(bounded);
    return polynomial(bounded - whole, kSeries) * as<F32>((truncate_to_int(whole) + 127) << 23);
}

F32 log2(F32 x) {
    const Bool is_tiny = x < kSmallestNormal;
    const F32 finite =
        log2_of_normal(x * select(is_tiny, F32(0x1p24F), F32(1.0F))) - select(is_tiny, F32(24.0F), F32(0.0F));
    const F32 not_positive = select(x == 0.0F, F32(-kInfinity), as<F32>(I32(-1)));
    return select(x > 0.0F, select(x < kInfinity, finite, x), not_positive);
}

F32 exp(F32 x) { return exp2(x * std::numbers::log2e_v<float>); }

F32 log(F32 x) { return log2(x) * std::numbers::ln2_v<float>; }

F32 pow(F32 x, F32 y) {
    const F32 base = max(x, kSmallestNormal);
    const F32 logarithm = select(x < kSmallestNormal, F32(-kInfinity), select(x < kInfinity, log2_of_normal(base), x));
    return select(y == 0.0F, F32(1.0F), exp2(y * logarithm));
}

F32 sin(F32 x) { return shifted_sine(x, 0); }

F32 cos(F32 x) { return shifted_sine(x, 0.5F); }

}  // namespace rastrum::ir

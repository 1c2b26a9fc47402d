#include "glsl/builtins/scalar_math.h"

#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "ir/builder.h"
#include "ir/polynomial.h"

namespace rastrum::glsl::math {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

// `size` is not negative.
F32 with_sign_of(F32 source, F32 size) {
    return ir::as<F32>(ir::as<ir::U32>(size) | (ir::as<ir::U32>(source) & ir::kSignBit));
}

// Near 0, where the closed form cancels, the series in x, x^3, x^5 and x^7 takes over.
F32 odd_function(F32 x, float limit, const std::array<float, 4>& series, F32 closed_form) {
    return select(abs(x) < limit, x * ir::polynomial(x * x, series), closed_form);
}

F32 other_leg(F32 x) { return sqrt((1.0F - x) * (1.0F + x)); }

// e^x / 2, which overflows only where the result does.
F32 half_exp(F32 x) { return ir::exp2(fma(x, std::numbers::log2e_v<float>, -1.0F)); }

// `choose` gives its second operand if either is NaN, so a constant there needs no test.
F32 choose_number(F32 a, F32 b, F32 (*choose)(F32, F32)) {
    const ir::Builder& builder = ir::Builder::current();
    if (builder.constant_of(a.id) && !builder.constant_of(b.id)) std::swap(a, b);
    const F32 same = b;
    return ir::select(b == same, choose(a, b), a);
}

F32 from_lanes(F32 x, std::array<int, 4> lanes) { return ir::as<F32>(ir::swizzle_quad(ir::as<ir::U32>(x), lanes)); }

}  // namespace

F32 radians(F32 angle) { return angle * (kPi / 180); }
F32 degrees(F32 angle) { return angle * (180 / kPi); }
F32 tan(F32 x) { return ir::sin(x) / ir::cos(x); }
F32 asin(F32 x) { return atan2(x, other_leg(x)); }
F32 acos(F32 x) { return atan2(other_leg(x), x); }
F32 atan(F32 x) { return atan2(x, 1.0F); }

F32 atan2(F32 y, F32 x) {
    const F32 across = abs(x), up = abs(y);
    // Equal sides are the diagonal even when infinite, and the origin has angle 0.
    const F32 diagonal = select(up == 0.0F, F32(0.0F), F32(1.0F));
    const F32 ratio = select(across == up, diagonal, min(across, up) / max(up, across));
    // Abramowitz and Stegun 4.4.49, good to 2e-8 between 0 and 1.
    constexpr std::array kSeries{1.0F,           -0.3333314528F, 0.1999355085F,  -0.1420889944F, 0.1065626393F,
                                 -0.0752896400F, 0.0429096138F,  -0.0161657367F, 0.0028662257F};
    F32 angle = ratio * ir::polynomial(ratio * ratio, kSeries);
    angle = select(up > across, kPi / 2 - angle, angle);
    return with_sign_of(y, select(ir::as<ir::I32>(x) < 0, kPi - angle, angle));
}

F32 sinh(F32 x) {
    const F32 half = half_exp(abs(x));
    return odd_function(x, 0.5F, {1.0F, 1.0F / 6, 1.0F / 120, 1.0F / 5040}, with_sign_of(x, half - 0.25F / half));
}

F32 cosh(F32 x) {
    const F32 half = half_exp(abs(x));
    return half + 0.25F / half;
}

F32 tanh(F32 x) {
    // Beyond 10 it rounds to 1.
    const F32 limited = min(10.0F, max(-10.0F, x));
    return sinh(limited) / cosh(limited);
}

F32 asinh(F32 x) {
    const F32 size = abs(x);
    const F32 root = select(size > 1e10F, size, sqrt(fma(x, x, 1.0F)));
    return odd_function(x, 0.2F, {1.0F, -1.0F / 6, 3.0F / 40, -15.0F / 336}, with_sign_of(x, ir::log(size + root)));
}

F32 acosh(F32 x) { return ir::log(x + sqrt(x - 1.0F) * sqrt(x + 1.0F)); }

F32 atanh(F32 x) {
    return odd_function(x, 0.2F, {1.0F, 1.0F / 3, 1.0F / 5, 1.0F / 7}, 0.5F * ir::log((1.0F + x) / (1.0F - x)));
}

// A small whole exponent that is written as a constant takes a few products, with an error of half an ulp for each
// unit of it. As in ir::pow, results that would be denormal give 0, and so does a negative base. But shaders count on
// the plain product for the lowest powers, as in pow(x - 0.5, 2.0), since Mesa gives it.
F32 pow(F32 x, F32 y) {
    constexpr float kLargestExponent = 128, kLargestForAnyBase = 4;
    const auto exponent = std::bit_cast<float>(ir::Builder::current().constant_of(y.id).value_or(0));
    if (!(exponent >= 1 && exponent <= kLargestExponent) || exponent != std::trunc(exponent)) return ir::pow(x, y);
    const auto count = uint32_t(exponent);
    const F32 base = select((exponent <= kLargestForAnyBase ? abs(x) : x) < ir::exp2(-126 / exponent), F32(0.0F), x);
    F32 result = base;
    for (uint32_t bit = std::bit_floor(count) / 2; bit != 0; bit /= 2)
        result = count & bit ? result * result * base : result * result;
    return result;
}

F32 inverse_sqrt(F32 x) { return 1.0F / sqrt(x); }
F32 sign(F32 x) { return select(x > 0.0F, F32(1.0F), select(x < 0.0F, F32(-1.0F), F32(0.0F))); }
F32 mod(F32 x, F32 y) { return x - y * floor(x / y); }
// Exact at both ends.
F32 mix(F32 x, F32 y, F32 a) { return fma(y, a, x * (1.0F - a)); }
F32 step(F32 edge, F32 x) { return select(x < edge, F32(0.0F), F32(1.0F)); }

F32 smoothstep(F32 low, F32 high, F32 x) {
    const F32 t = ir::saturate((x - low) / (high - low));
    return t * t * fma(t, -2.0F, 3.0F);
}

F32 min_number(F32 a, F32 b) { return choose_number(a, b, ir::min); }
F32 max_number(F32 a, F32 b) { return choose_number(a, b, ir::max); }

F32 dfdx(F32 x) { return from_lanes(x, {1, 1, 3, 3}) - from_lanes(x, {0, 0, 2, 2}); }
F32 dfdy(F32 x) { return from_lanes(x, {2, 3, 2, 3}) - from_lanes(x, {0, 1, 0, 1}); }
F32 fwidth(F32 x) { return ir::abs(dfdx(x)) + ir::abs(dfdy(x)); }

}  // namespace rastrum::glsl::math

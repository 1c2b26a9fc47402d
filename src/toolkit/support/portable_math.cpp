// Each function reduces its argument by an identity to a small interval, where Taylor's series converges quickly.
#include "toolkit/support/portable_math.h"

#include <algorithm>
#include <cmath>

namespace rastrum::portable {
namespace {

constexpr double kLn2 = 0.69314718055994530942;

// x + x s / 3 + x s^2 / 5 + ...: atanh x for s = x^2, and atan x for s = -x^2. It needs |x| < 0.2.
double odd_series(double x, double s) {
    double sum = 0;
#pragma GCC unroll 12
    for (int n = 23; n > 0; n -= 2) sum = sum * s + 1.0 / n;
    return x * sum;
}

}  // namespace

Vec2 direction(double angle) {
    const double reduced = std::fmod(angle, 2 * kPi);
    const double quarters = std::floor(reduced / (kPi / 2) + 0.5);
    const double x = reduced - quarters * (kPi / 2);
    double cosine = 1, sine = 1;
#pragma GCC unroll 9
    for (int n = 18; n > 0; n -= 2) {
        cosine = 1 - cosine * (x * x * (1.0 / (n * (n - 1))));
        sine = 1 - sine * (x * x * (1.0 / (n * (n + 1))));
    }
    Vec2 result{cosine, sine * x};
    for (int turns = int(quarters) & 3; turns > 0; --turns) result = perpendicular(result);
    return result;
}

double angle_of(Vec2 vector) {
    const Vec2 size = glm::abs(vector);
    if (size == Vec2(0)) return 0;
    double tangent = std::min(size.x, size.y) / std::max(size.x, size.y);
    for (int halvings = 0; halvings < 2; ++halvings) tangent /= 1 + std::sqrt(1 + tangent * tangent);
    double angle = 4 * odd_series(tangent, -tangent * tangent);
    if (size.y > size.x) angle = kPi / 2 - angle;
    if (vector.x < 0) angle = kPi - angle;
    return vector.y < 0 ? -angle : angle;
}

double exp(double x) {
    x = std::clamp(x, -800.0, 800.0);
    const double doublings = std::floor(x / kLn2 + 0.5);
    const double rest = x - doublings * kLn2;
    double sum = 1;
#pragma GCC unroll 14
    for (int n = 14; n > 0; --n) sum = 1 + sum * (rest * (1.0 / n));
    return std::ldexp(sum, int(doublings));
}

double log(double x) {
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < std::sqrt(0.5)) {
        mantissa *= 2;
        --exponent;
    }
    const double z = (mantissa - 1) / (mantissa + 1);
    return exponent * kLn2 + 2 * odd_series(z, z * z);
}

double pow(double base, double exponent) { return base == 0 ? 0 : exp(exponent * log(base)); }

}  // namespace rastrum::portable

#include "toolkit/procedural/kernels.h"

#include <algorithm>

#include "base/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "toolkit/procedural/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, 8> kDoubles;
constexpr hn::CappedTag<float, 16> kFloats;
constexpr hn::RebindToSigned<decltype(kFloats)> kSigned;
constexpr hn::RebindToUnsigned<decltype(kFloats)> kUnsigned;
using Doubles = hn::Vec<decltype(kDoubles)>;
using Floats = hn::Vec<decltype(kFloats)>;
using Unsigned = hn::Vec<decltype(kUnsigned)>;

// One vector of orbits of z -> z^2 + c. An escaped lane runs on to infinity, and its results are no longer updated.
struct EscapeLanes {
    Doubles x, y, steps, size_squared;

    HWY_INLINE auto step(const EscapeOrbits& orbits, int at) {
        const auto inside = hn::Le(size_squared, hn::Set(kDoubles, kEscapeRadiusSquared));
        const Doubles xx = hn::Mul(x, x), yy = hn::Mul(y, y);
        y = hn::Add(hn::Mul(hn::Add(x, x), y), hn::LoadU(kDoubles, &orbits.cy[at]));
        x = hn::Add(hn::Sub(xx, yy), hn::LoadU(kDoubles, &orbits.cx[at]));
        size_squared = hn::IfThenElse(inside, hn::Add(xx, yy), size_squared);
        steps = hn::Add(steps, hn::IfThenElseZero(inside, hn::Set(kDoubles, 1)));
        return inside;
    }
};

void follow_escapes_kernel(EscapeOrbits& orbits, int max_iterations) {
    // Each step waits on the one before, so several vectors take turns.
    constexpr int kLanes = int(hn::MaxLanes(kDoubles)), kTurns = kLanes == 8 ? 4 : 2;
    for (int first = 0; first < kOrbits; first += kTurns * kLanes) {
        EscapeLanes lanes[kTurns];
        for (int i = 0, at = first; i < kTurns; ++i, at += kLanes)
            lanes[i] = {hn::LoadU(kDoubles, &orbits.x[at]), hn::LoadU(kDoubles, &orbits.y[at]), hn::Set(kDoubles, -1),
                        hn::Zero(kDoubles)};
        for (int iteration = 0; iteration <= max_iterations; ++iteration) {
            auto inside = lanes[0].step(orbits, first);
#pragma GCC unroll 4
            for (int i = 1; i < kTurns; ++i) inside = hn::Or(inside, lanes[i].step(orbits, first + i * kLanes));
            if (hn::AllFalse(kDoubles, inside)) break;
        }
        for (int i = 0, at = first; i < kTurns; ++i, at += kLanes) {
            hn::StoreU(lanes[i].steps, kDoubles, &orbits.steps[at]);
            hn::StoreU(lanes[i].size_squared, kDoubles, &orbits.size_squared[at]);
        }
    }
}

// A counter, offset by the orbit's stream and mixed by two rounds of shifting and multiplying.
HWY_INLINE Unsigned scramble(Unsigned counter, Unsigned stream) {
    const Unsigned once = hn::Mul(hn::Xor(counter, hn::ShiftRight<16>(counter)), hn::Set(kUnsigned, 0x85EBCA6B));
    return hn::Mul(hn::Xor(hn::Xor(once, stream), hn::ShiftRight<13>(once)), hn::Set(kUnsigned, 0xC2B2AE35));
}

// Every map is applied in every lane, and each lane keeps the last whose threshold its random number reaches.
template <int kAxes>
HWY_INLINE void step_orbits(std::span<const ChaosMap> maps, hn::Vec<decltype(kSigned)> drawn, Floats (&point)[3]) {
    const Floats old[3] = {point[0], point[1], point[2]};
    for (const ChaosMap& map : maps) {
        const auto passed_over = hn::RebindMask(kFloats, hn::Lt(drawn, hn::Set(kSigned, map.threshold)));
#pragma GCC unroll 3
        for (int row = 0; row < kAxes; ++row) {
            Floats sum = hn::Set(kFloats, map.rows[4 * row + 3]);
#pragma GCC unroll 3
            for (int axis = 0; axis < kAxes; ++axis)
                sum = hn::Add(sum, hn::Mul(hn::Set(kFloats, map.rows[4 * row + axis]), old[axis]));
            point[row] = hn::IfThenElse(passed_over, point[row], sum);
        }
    }
}

template <int kAxes>
void play_in(const ChaosGame game, ChaosOrbits& orbits, std::span<PerOrbit<int32_t>> pixels) {
    const auto within = [](Floats value, int end) HWY_ATTR {
        return hn::And(hn::Ge(value, hn::Zero(kFloats)), hn::Lt(value, hn::Set(kFloats, float(end))));
    };
    for (int at = 0; at < kOrbits; at += int(hn::MaxLanes(kFloats))) {
        Floats point[3] = {hn::LoadU(kFloats, &orbits.x[at]), hn::LoadU(kFloats, &orbits.y[at]),
                           hn::LoadU(kFloats, &orbits.z[at])};
        Unsigned counter = hn::LoadU(kUnsigned, &orbits.random[at]);
        for (PerOrbit<int32_t>& hits : pixels) {
            counter = hn::Add(counter, hn::Set(kUnsigned, 0x9E3779B9));
            step_orbits<kAxes>(
                game.maps, hn::BitCast(kSigned, scramble(counter, hn::LoadU(kUnsigned, &orbits.stream[at]))), point);
            const auto seen = hn::And(within(point[0], game.width), within(point[1], game.height));
            const auto column = hn::ConvertTo(kSigned, hn::IfThenElseZero(seen, point[0])),
                       row = hn::ConvertTo(kSigned, hn::IfThenElseZero(seen, point[1]));
            const auto pixel = hn::Add(hn::Mul(row, hn::Set(kSigned, game.width)), column);
            hn::StoreU(hn::IfThenElse(hn::RebindMask(kSigned, seen), pixel, hn::Set(kSigned, game.width * game.height)),
                       kSigned, &hits[at]);
        }
        hn::StoreU(point[0], kFloats, &orbits.x[at]);
        hn::StoreU(point[1], kFloats, &orbits.y[at]);
        hn::StoreU(point[2], kFloats, &orbits.z[at]);
        hn::StoreU(counter, kUnsigned, &orbits.random[at]);
    }
}

void play_chaos_game_kernel(const ChaosGame& game, ChaosOrbits& orbits, std::span<PerOrbit<int32_t>> pixels) {
    if (game.planar)
        play_in<2>(game, orbits, pixels);
    else
        play_in<3>(game, orbits, pixels);
}

}  // namespace
}  // namespace rastrum::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastrum::detail {

void follow_escapes(EscapeOrbits& orbits, int max_iterations) {
    RASTRUM_FOR_ISA(active_isa(), follow_escapes_kernel)(orbits, max_iterations);
}

void play_chaos_game(const ChaosGame& game, ChaosOrbits& orbits, std::span<PerOrbit<int32_t>> pixels) {
    RASTRUM_FOR_ISA(active_isa(), play_chaos_game_kernel)(game, orbits, pixels);
}

}  // namespace rastrum::detail
#endif

// The inner loops of the fractals. Each lane does the same arithmetic at any vector width, so the results never vary.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace rastrum::detail {

// Orbits are followed this many at a time: enough to keep the widest vector unit busy.
inline constexpr int kOrbits = 32;

template <class Value>
using PerOrbit = std::array<Value, kOrbits>;

// A large radius makes the smoothing of escape times accurate.
inline constexpr double kEscapeRadiusSquared = 65536;

struct EscapeOrbits {
    PerOrbit<double> x{}, y{}, cx{}, cy{};
    PerOrbit<double> steps{}, size_squared{};  // the results: the steps taken inside the radius, and |z|^2 after them
};

void follow_escapes(EscapeOrbits& orbits, int max_iterations);

// The rows of an affine map, and the least random number that picks it.
struct ChaosMap {
    std::array<float, 12> rows{};
    int32_t threshold = 0;
};

struct ChaosGame {
    std::span<const ChaosMap> maps;
    bool planar = true;  // z has no effect on x or y
    int width = 0, height = 0;
};

// x and y are in pixels.
struct ChaosOrbits {
    PerOrbit<float> x{}, y{}, z{};
    PerOrbit<uint32_t> random{}, stream{};
};

// Steps every orbit, over and over, and writes the number of each pixel hit: width * height for a miss.
void play_chaos_game(const ChaosGame& game, ChaosOrbits& orbits, std::span<PerOrbit<int32_t>> pixels);

}  // namespace rastrum::detail

// Perlin, "Improving noise", 2002, with hashed gradients, summed over octaves as in Mandelbrot's fractional Brownian
// motion. The ridged kind is after Musgrave, in "Texturing and Modeling: A Procedural Approach".
#include "toolkit/scene_file/noise.h"

#include <algorithm>
#include <array>

#include "toolkit/support/random.h"

namespace rastrum::scene_file {
namespace {

// From about -1 to 1. The point is in the unit cube.
double gradient_noise(Vec3 point, int cells, uint64_t key) {
    const Vec3 place = point * double(cells), part = glm::fract(place);
    const Vec3 eased = part * part * part * (part * (part * 6.0 - 15.0) + 10.0);
    const glm::ivec3 low(place);
    std::array<double, 8> heights{};
    for (int corner = 0; corner < (part.z == 0 ? 4 : 8); ++corner) {
        const glm::ivec3 offset(corner & 1, corner >> 1 & 1, corner >> 2);
        uint64_t cell = 0;
        for (int axis = 0; axis < 3; ++axis)
            cell = cell << 21 | uint64_t(low[axis] + offset[axis] == cells ? 0 : low[axis] + offset[axis]);
        const uint64_t bits = detail::Random(key ^ cell).bits();
        const Vec3 gradient = Vec3(bits & 1023, bits >> 10 & 1023, bits >> 20 & 1023) / 511.5 - 1.0;
        heights[corner] = glm::dot(gradient, part - Vec3(offset));
    }
    for (int axis = 0, count = 4; axis < 3; ++axis, count /= 2)
        for (int i = 0; i < count; ++i) heights[i] = glm::mix(heights[2 * i], heights[2 * i + 1], eased[axis]);
    return 2 * heights[0];
}

}  // namespace

Fields Noise::fields() {
    return {{"seed", key, seed},
            {"frequency", frequency, whole(1, 1024)},
            {"octaves", octaves, whole(1, 11)},
            {"gain", gain, fraction},
            {"ridged", ridged, boolean}};
}

double Noise::at(Vec3 point) const {
    detail::Random keys(key);
    double sum = 0, total = 0, strength = 1, ridge = 1;
    for (int octave = 0; octave < octaves; ++octave, strength *= gain) {
        const double value = gradient_noise(point, frequency << octave, keys.bits());
        // Detail grows on the ridges, and leaves the valleys smooth.
        ridge = std::min(1.6 * ridge, 1.0) * (1 - std::abs(value)) * (1 - std::abs(value));
        sum += strength * (ridged ? ridge : 0.5 + 0.8 * value);
        total += strength;
    }
    return std::clamp(sum / total, 0.0, 1.0);
}

}  // namespace rastrum::scene_file

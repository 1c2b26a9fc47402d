// Maps from uniform numbers to the distributions that rays are drawn from.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "rastrum/packed.h"
#include "toolkit/support/portable_math.h"

namespace rastrum::ray {

inline double squared(double x) { return x * x; }
inline double safe_sqrt(double x) { return std::sqrt(std::max(x, 0.0)); }
inline float greatest(Float3 v) { return std::max(v.x, std::max(v.y, v.z)); }
inline float least(Float3 v) { return std::min(v.x, std::min(v.y, v.z)); }
inline float mean(Float3 v) { return (v.x + v.y + v.z) * (1.0f / 3); }
// The greatest coordinate, whatever its sign. glm::abs would branch on each.
inline double magnitude(Vec3 v) { return std::max(std::abs(v.x), std::max(std::abs(v.y), std::abs(v.z))); }

inline Vec3 unit_or(Vec3 v, Vec3 otherwise) {
    const double square = glm::dot(v, v);
    return square > 0 ? v * (1 / std::sqrt(square)) : otherwise;
}

// Right-handed axes whose third is the unit vector `z`: Duff and others, "Building an orthonormal basis, revisited".
inline Mat3 axes_about(Vec3 z) {
    const double sign = std::copysign(1.0, z.z), a = -1 / (sign + z.z), b = z.x * z.y * a;
    return {Vec3(1 + sign * z.x * z.x * a, sign * b, -sign * z.x), Vec3(b, sign + z.y * z.y * a, -z.y), z};
}

inline Vec2 sample_disc(Vec2 u) { return std::sqrt(u.x) * portable::direction(2 * kPi * u.y); }

// About +z, with density z / pi.
inline Vec3 sample_cosine(Vec2 u) { return {sample_disc(u), std::sqrt(1 - u.x)}; }

// Evenly over the cap of the unit sphere about +z that is `height` high, and so has a solid angle of 2 pi height.
inline Vec3 sample_cap(Vec2 u, double height) {
    const double drop = u.x * height;
    return {safe_sqrt(drop * (2 - drop)) * portable::direction(2 * kPi * u.y), 1 - drop};
}

// The height of the cap that a ball covers, from the squared ratio of its radius to its distance.
inline double cap_height(double sine_squared) {
    return sine_squared >= 1 ? 2 : sine_squared / (1 + std::sqrt(1 - sine_squared));
}

// The weights of a triangle's second and third corners.
inline Vec2 sample_triangle(Vec2 u) { return std::sqrt(u.x) * Vec2(1 - u.y, u.y); }

// Veach's power heuristic: the share of a sample drawn with density `used` that another way draws with `other`.
inline double mis_weight(double used, double other) { return 1 / (1 + squared(other / used)); }

// Indices, each as likely as its weight.
class Distribution {
public:
    void add(double weight) { totals_.push_back(total() + weight); }
    double total() const { return totals_.empty() ? 0 : totals_.back(); }
    double chance(size_t index) const { return (totals_[index] - before(index)) / total(); }

    // The total must be above 0. `u` is stretched to be uniform again.
    size_t choose(double& u) const {
        const double drawn = std::min(u, 1 - 0x1p-50) * total();
        const size_t index = std::upper_bound(totals_.begin(), totals_.end() - 1, drawn) - totals_.begin();
        u = (drawn - before(index)) / (totals_[index] - before(index));
        return index;
    }

private:
    double before(size_t index) const { return index == 0 ? 0 : totals_[index - 1]; }

    std::vector<double> totals_;
};

}  // namespace rastrum::ray

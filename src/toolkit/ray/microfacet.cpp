// Heitz, "Understanding the masking-shadowing function in microfacet-based BRDFs", 2014.
#include "toolkit/ray/microfacet.h"

#include <array>

#include "toolkit/ray/sampling.h"
#include "toolkit/ray/sequence.h"

namespace rastrum::ray {
namespace {

// Over the roughness and the square root of the cosine, each from 0 to 1.
constexpr int kAlbedoSteps = 20;
using AlbedoTable = std::array<std::array<double, kAlbedoSteps + 1>, kAlbedoSteps + 1>;

AlbedoTable integrate_albedos() {
    constexpr int kSamples = 256;
    AlbedoTable table{};
    for (int index = 0; index < kSamples; ++index) {
        const Vec2 u = Sequence(0, 0, index).square();
        for (int column = 0; column <= kAlbedoSteps; ++column) {
            const double cosine = std::max(squared(double(column) / kAlbedoSteps), 1e-4);
            const Vec3 from(std::sqrt(1 - cosine * cosine), 0, cosine);
            for (int row = 0; row <= kAlbedoSteps; ++row) {
                const Facets facets(double(row) / kAlbedoSteps, from);
                table[row][column] += facets.escaping(reflected(from, facets.sample(u))) / kSamples;
            }
        }
    }
    return table;
}

}  // namespace

double fresnel_reflectance(double cosine, double eta) {
    const double beyond_squared = 1 - (1 - cosine * cosine) / (eta * eta);
    if (beyond_squared <= 0) return 1;
    const double beyond = std::sqrt(beyond_squared);
    const double across = (cosine - eta * beyond) / (cosine + eta * beyond);
    const double along = (eta * cosine - beyond) / (eta * cosine + beyond);
    return (across * across + along * along) / 2;
}

std::optional<Vec3> refracted(Vec3 from, Vec3 normal, double eta) {
    const double cosine = glm::dot(from, normal), beyond_squared = 1 - (1 - cosine * cosine) / (eta * eta);
    if (beyond_squared <= 0) return std::nullopt;
    return (cosine / eta - std::sqrt(beyond_squared)) * normal - from / eta;
}

// Dupuy and Benyoub, "Sampling visible GGX normals with spherical caps", 2023.
Vec3 Facets::sample(Vec2 u) const {
    if (is_mirror()) return {0, 0, 1};
    const Vec3 stretch(alpha_, alpha_, 1), view = glm::normalize(from_ * stretch);
    return unit_or((sample_cap(u, 1 + view.z) + view) * stretch, Vec3(0, 0, 1));
}

double Facets::density(Vec3 to) const {
    const Vec3 normal = glm::normalize(from_ + to);
    const double spread = alpha_ / (normal.x * normal.x + normal.y * normal.y + squared(alpha_ * normal.z));
    return spread * spread / (2 * kPi * from_.z * (1 + smith(from_)));
}

double Facets::escaping(Vec3 to) const { return to.z > 0 ? (1 + smith(from_)) / (smith(from_) + smith(to)) : 0; }

double Facets::albedo() const {
    static const AlbedoTable table = integrate_albedos();
    const Vec2 at = glm::min(glm::sqrt(Vec2(alpha_, from_.z)), 1 - 1e-9) * double(kAlbedoSteps);
    const int row = int(at.x), column = int(at.y);
    const auto in_row = [&](int index) {
        return glm::mix(table[index][column], table[index][column + 1], at.y - column);
    };
    return glm::mix(in_row(row), in_row(row + 1), at.x - row);
}

// 1 + 2 lambda, in Heitz's terms.
double Facets::smith(Vec3 direction) const {
    return std::sqrt(1 + squared(alpha_ / direction.z) * (direction.x * direction.x + direction.y * direction.y));
}

}  // namespace rastrum::ray

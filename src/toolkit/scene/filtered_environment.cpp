// The glossy levels are those of Karis, "Real shading in Unreal Engine 4", 2013, but summed exactly and not sampled: in
// an equirectangular picture all texels of a row have the same kernel. The diffuse light is that of Ramamoorthi and
// Hanrahan, "An efficient representation for irradiance environment maps", 2001.
#include <bit>

#include "rastrum/environment.h"
#include "toolkit/scene/lanes.h"
#include "toolkit/scene/panorama.h"
#include "toolkit/scene/space.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

constexpr int kSharpestWidth = 256;

void check_textures(const Environment& environment) {
    const size_t needed = environment.mapping == EnvironmentMapping::cube              ? 6
                          : environment.mapping == EnvironmentMapping::dual_paraboloid ? 2
                                                                                       : 1;
    const size_t given = environment.textures.size();
    if (given != 0 && given != needed) detail::fail({"the environment needs ", needed, " pictures, not ", given});
    for (const TexturePtr& texture : environment.textures)
        if (!texture) detail::fail({"a picture of the environment is missing"});
}

FloatImage halved_panorama(const FloatImage& picture) {
    const detail::PanoramaGrid grid(picture.width());
    FloatImage half(picture.width() / 2, picture.height() / 2);
    for (int y = 0; y < half.height(); ++y) {
        const float lower = grid.area(2 * y + 1) / (grid.area(2 * y) + grid.area(2 * y + 1));
        for (int x = 0; x < half.width(); ++x)
            half(x, y) = 0.5f * glm::mix(picture(2 * x, 2 * y) + picture(2 * x + 1, 2 * y),
                                         picture(2 * x, 2 * y + 1) + picture(2 * x + 1, 2 * y + 1), lower);
    }
    return half;
}

// Looks at about every texel of the source, so that a small sun keeps its share of the light.
FloatImage resampled(const Environment& environment) {
    int width = kSharpestWidth;
    const int round = environment.mapping == EnvironmentMapping::equirectangular ? 1 : 4;
    while (!environment.textures.empty() && width < std::min(2048, round * environment.textures[0]->width()))
        width *= 2;
    FloatImage picture = detail::paint_panorama(width, [&](Float3 direction) {
        const Float3 light = look_up(environment, direction);
        return std::isfinite(light.r + light.g + light.b) ? glm::max(light, 0.0f) : Float3(0);
    });
    while (picture.width() > kSharpestWidth) picture = halved_panorama(picture);
    return picture;
}

// GGX's distribution times the cosine, for light at this cosine from the mirror direction; 1 at the peak.
float lobe(float cosine, float alpha) {
    const float spread = alpha * alpha / ((1 + cosine) / 2 * (alpha * alpha - 1) + 1);
    return spread * spread * cosine;
}

struct LobeTap {
    int shift, row;
    float weight;
};

// The kernel of the first texel in a row.
std::vector<LobeTap> lobe_taps(const detail::PanoramaGrid& grid, int width, int y, float roughness) {
    constexpr float kNegligible = 2e-3f;
    std::vector<LobeTap> taps;
    for (int row = 0; row < width / 2; ++row) {
        for (int shift = 0; shift < width; ++shift) {
            const float share = lobe(glm::dot(grid.direction(0, y), grid.direction(shift, row)), roughness * roughness);
            if (share < kNegligible && shift == 0) break;
            if (share >= kNegligible) taps.push_back({shift, row, share * grid.area(row)});
        }
    }
    return taps;
}

FloatImage blurred(const FloatImage& picture, float roughness) {
    constexpr int kBlock = 8;  // texels whose sums stay in registers
    const int width = picture.width();
    const detail::PanoramaGrid grid(width);
    FloatImage twice(2 * width, picture.height()), result(width, picture.height());
    for (int y = 0; y < picture.height(); ++y)
        for (const int x : {0, width}) std::copy_n(&picture(0, y), width, &twice(x, y));
    parallel_for(picture.height(), thread_count(), [&](size_t y, int /*thread*/) {
        const std::vector<LobeTap> taps = lobe_taps(grid, width, int(y), roughness);
        for (int x = 0; x < width; x += kBlock) {
            detail::Lanes sums[kBlock]{};
            for (const LobeTap& tap : taps) {
                const Float4* const texels = &twice(x + tap.shift, tap.row);
#pragma GCC unroll 8
                for (int i = 0; i < kBlock; ++i) sums[i] += tap.weight * std::bit_cast<detail::Lanes>(texels[i]);
            }
            for (int i = 0; i < kBlock; ++i) result(x + i, int(y)) = std::bit_cast<Float4>(sums[i] / sums[i][3]);
        }
    });
    return result;
}

std::array<float, 9> harmonic_terms(Float3 d) {
    return {1, d.x, d.y, d.z, d.x * d.y, d.y * d.z, d.z * d.x, d.x * d.x - d.y * d.y, 3 * d.z * d.z - 1};
}

std::array<Float3, 9> diffuse_harmonics(const FloatImage& picture) {
    // The cosine lobe's gain in each band (1, 2/3, 1/4), over the mean square of each term on the sphere.
    constexpr std::array<double, 9> kGains{1, 2, 2, 2, 15 / 4.0, 15 / 4.0, 15 / 4.0, 15 / 16.0, 5 / 16.0};
    const detail::PanoramaGrid grid(picture.width());
    std::array<Vec4, 9> sums{};
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const std::array<float, 9> terms = harmonic_terms(grid.direction(x, y));
            for (size_t i = 0; i < 9; ++i) sums[i] += Vec4(picture(x, y) * (terms[i] * grid.area(y)));
        }
    }
    // Alpha is 1 everywhere, so its sums are the grid's own error, which would otherwise tint even light.
    const Vec3 mean = Vec3(sums[0]) / sums[0].w;
    std::array<Float3, 9> harmonics{Float3(mean)};
    for (size_t i = 1; i < 9; ++i) harmonics[i] = (Vec3(sums[i]) - mean * sums[i].w) * (kGains[i] / sums[0].w);
    return harmonics;
}

Float3 panorama_texel(const FloatImage& picture, Float2 uv) {
    const int width = picture.width();
    const Float2 place = uv * Float2(width, picture.height()) - 0.5f, corner = glm::floor(place), part = place - corner;
    const auto row = [&](int y) {
        const Float4* const texels = &picture(0, std::clamp(y, 0, picture.height() - 1));
        return glm::mix(texels[int(corner.x) & (width - 1)], texels[(int(corner.x) + 1) & (width - 1)], part.x);
    };
    return glm::mix(row(int(corner.y)), row(int(corner.y) + 1), part.y);
}

}  // namespace

FilteredEnvironment::FilteredEnvironment(Environment environment) : source_(std::move(environment)) {
    check_textures(source_);
    if (source_.textures.empty()) {
        for (int level = 0; level < kLevels; ++level)
            levels_.emplace_back(kSharpestWidth >> level, kSharpestWidth / 2 >> level, Float4(1));
        harmonics_[0] = Float3(1);
        return;
    }
    levels_.push_back(resampled(source_));
    for (int level = 1; level < kLevels; ++level) levels_.push_back(halved_panorama(levels_.back()));
    harmonics_ = diffuse_harmonics(levels_[2]);
    for (int level = 1; level < kLevels; ++level)
        levels_[level] = blurred(levels_[level], float(level) / (kLevels - 1));
}

Float3 FilteredEnvironment::glossy(Float3 direction, float roughness) const {
    if (source_.textures.empty() || !(roughness > 0)) return look_up(source_, direction);
    const float place = std::min(roughness, 1.0f) * (kLevels - 1);
    const int level = std::min(int(place), kLevels - 2);
    const Float2 uv = equirectangular_uv(direction);
    return glm::mix(level == 0 ? look_up(source_, direction) : panorama_texel(levels_[level], uv),
                    panorama_texel(levels_[level + 1], uv), place - level);
}

Float3 FilteredEnvironment::diffuse(Float3 normal) const {
    const std::array<float, 9> terms = harmonic_terms(normal);
    Float3 sum(0);
    for (size_t i = 0; i < 9; ++i) sum += harmonics_[i] * terms[i];
    return glm::max(sum, 0.0f);
}

}  // namespace rastrum

// Random textures and sampler states, against the reference.
#include <gtest/gtest.h>

#include <limits>

#include "stages/sampler_harness.h"
#include "stages/sampler_reference.h"
#include "support/guarded_bytes.h"

namespace rastrum::test {
namespace {

using stages::TextureShape;

constexpr Format kLuminance8{1, ChannelType::unorm, {{{0, 8}, {0, 8}, {0, 8}, {}}}};
constexpr Format kLuminanceAlpha8{2, ChannelType::unorm, {{{0, 8}, {0, 8}, {0, 8}, {8, 8}}}};
constexpr std::array kColorFormats{formats::kRgba8,
                                   formats::kRgbx8,
                                   formats::kBgra8,
                                   kLuminance8,
                                   kLuminanceAlpha8,
                                   formats::kRgb565,
                                   formats::kRgba16,
                                   formats::kRgba32f,
                                   kPackedFloats,
                                   kSharedExponent,
                                   array_format(ChannelType::srgb, 8, 4),
                                   array_format(ChannelType::floating, 16, 4)};
constexpr std::array kDepthFormats{formats::kDepth16, formats::kDepth24, formats::kDepth32f};

// A random texture in memory that has forbidden pages at one end.
class RandomTexture : public ReferenceTexture {
public:
    RandomTexture(TextureShape of_shape, uint32_t seed) : random_(seed) {
        shape = of_shape;
        choose_sampler();
        const Format format = sampler.mode.compares ? kDepthFormats[below(kDepthFormats.size())]
                                                    : kColorFormats[below(kColorFormats.size())];
        const int width = 1 + below(12);
        images = make_levels(shape, format, {width, shape == TextureShape::cube ? width : 1 + below(12), 1 + below(5)},
                             sampler.mode.has_border);
        if (shape == TextureShape::rectangle) images.resize(1);
        for (const std::shared_ptr<engine::Image>& image : images) paint(*image, [&](int, int) { return any_color(); });
        move_to_guarded_memory();
        if (shape != TextureShape::cube && below(3) == 0) offset = {below(16) - 8, below(16) - 8, below(16) - 8};
    }

    int below(size_t limit) { return int(random_() % limit); }

    // Odd multiples of 2^-11, which times a size are exact and never on a texel's side.
    float dyadic(int low, int high) { return float(low) + float(2 * below(1024 * size_t(high - low)) + 1) / 2048; }

    std::array<float, 3> any_coordinates() {
        if (shape == TextureShape::rectangle) return {dyadic(-3, 15), dyadic(-3, 15), 0};
        if (is_array(shape)) return {dyadic(-2, 3), dyadic(-1, 6), dyadic(-1, 6)};
        if (shape != TextureShape::cube) return {dyadic(-2, 3), dyadic(-1, 2), dyadic(-1, 2)};
        std::array direction{4 * dyadic(-1, 1), 4 * dyadic(-1, 1), 4 * dyadic(-1, 1)};
        direction[below(3)] = below(2) ? 4 : -4;
        return direction;
    }

    std::vector<Rgba> run(LodSource source, const std::vector<Lookup>& lookups) const {
        return run_sampler(engine::Texture(shape, images, sampler), source, lookups, offset);
    }

    // Eight-bit colour has 8-bit weights along x, and the texel at a cube's corner is rounded to the format.
    double tolerance() const {
        const Format& format = images[0]->format();
        const int bits = format == kPackedFloats ? 6 : format.channels[0].bits;  // Blue's significant bits.
        const double corner =
            sampler.mode.seamless && shape == TextureShape::cube ? (bits <= 9 ? 0.3 / (1 << bits) : 1e-4) : 0;
        return (bits == 8 && format.type == ChannelType::unorm ? 1.0 / 512 : 0) + corner + 1e-4;
    }

private:
    Rgba any_color() { return {dyadic(0, 1), dyadic(0, 1), dyadic(0, 1), dyadic(0, 1)}; }

    void choose_sampler() {
        stages::SamplerMode& mode = sampler.mode;
        const bool is_rectangle = shape == TextureShape::rectangle;
        for (stages::Wrap& wrap : mode.wrap) wrap = stages::Wrap(is_rectangle ? 2 + below(3) : below(5));
        mode.magnify = stages::Filter(below(2));
        mode.minify = stages::Filter(below(2));
        mode.mip = stages::MipFilter(is_rectangle ? 0 : below(3));
        mode.compares = below(5) == 0;
        mode.compare = stages::Compare(below(8));
        mode.seamless = below(3) > 0;
        mode.has_border = !is_rectangle && !is_array(shape) && below(4) == 0;
        if (below(4) == 0)
            for (stages::Swizzle& swizzle : mode.swizzle) swizzle = stages::Swizzle(below(6));
        sampler.border_color = any_color();
        if (below(3) > 0) return;
        sampler.lod_bias = float(below(9) - 4) / 4;
        sampler.min_lod = dyadic(-1, 2);
        sampler.max_lod = sampler.min_lod + float(below(3));
    }

    void move_to_guarded_memory() {
        size_t size = 0;
        for (const std::shared_ptr<engine::Image>& image : images) size += image->bytes();
        guarded_ = std::make_unique<GuardedBytes>(size + Memory::kSlack, GuardedBytes::End(below(2)));
        const auto memory = std::make_shared<Memory>(guarded_->data(), size);
        size_t start = 0;
        for (const std::shared_ptr<engine::Image>& image : images) {
            image->move_to(memory, start);
            start += image->bytes();
        }
    }

    std::mt19937 random_;
    std::unique_ptr<GuardedBytes> guarded_;
};

Point point_of(const Lookup& lookup) { return {lookup.coordinates[0], lookup.coordinates[1], lookup.coordinates[2]}; }

// The result must lie among those that the levels of detail from `lod` - `lod_error` to `lod` give.
void expect_sample(const RandomTexture& texture, const Lookup& lookup, const Rgba& actual, double lod,
                   double lod_error) {
    const int steps = lod_error > 0 ? 4 : 1;
    Color low, high;
    low.fill(INFINITY);
    high.fill(-INFINITY);
    for (int step = 0; step < steps; ++step) {
        const Color color = texture.sample(point_of(lookup), lookup.reference, lod - lod_error * step / 3);
        for (int c = 0; c < 4; ++c) low[c] = std::min(low[c], color[c]), high[c] = std::max(high[c], color[c]);
    }
    // Between two steps the result can pass a peak, at a whole level.
    const double tolerance = texture.tolerance() + lod_error / 3;
    for (int c = 0; c < 4; ++c)
        ASSERT_TRUE(actual[c] >= low[c] - tolerance && actual[c] <= high[c] + tolerance)
            << "channel " << c << " is " << actual[c] << ", not " << low[c] << " to " << high[c] << " at "
            << testing::PrintToString(lookup.coordinates) << " and lod " << lod;
}

class RandomSampler : public testing::TestWithParam<TextureShape> {
protected:
    static void for_textures(uint32_t first_seed, uint32_t count, FunctionRef<void(RandomTexture&)> check) {
        for (uint32_t seed = first_seed; seed < first_seed + count && !HasFailure(); ++seed) {
            RandomTexture texture(GetParam(), seed);
            SCOPED_TRACE("seed " + std::to_string(seed) + ", " + describe(texture.images[0]->format()));
            check(texture);
        }
    }
};

TEST_P(RandomSampler, MatchesTheSpecificationAtAGivenLod) {
    for_textures(0, 250, [](RandomTexture& texture) {
        std::vector<Lookup> lookups(64);
        for (Lookup& lookup : lookups)
            lookup = {texture.any_coordinates(), texture.dyadic(-1, 2) + 0x1p-13F, float(texture.below(40) - 8) / 8};
        const std::vector<Rgba> colors = texture.run(LodSource::given, lookups);
        for (size_t i = 0; i < lookups.size(); ++i) expect_sample(texture, lookups[i], colors[i], lookups[i].lod, 0);
    });
}

// Its steps keep coordinates exact, and on the face that they start on.
std::array<Lookup, 4> random_quad(RandomTexture& texture) {
    std::array<Lookup, 4> quad;
    const Lookup first{texture.any_coordinates(), texture.dyadic(0, 1) + 0x1p-13F, float(texture.below(5) - 2) / 2};
    const bool is_cube = texture.shape == TextureShape::cube;
    const int reach = 16 << texture.below(6);
    quad.fill(first);
    for (Lookup& lookup : std::span(quad).subspan(1)) {
        lookup.lod = float(texture.below(5) - 2) / 2;
        for (float& x : lookup.coordinates) {
            const float step = float(1 + texture.below(reach)) / 1024;
            if (!is_cube || std::abs(x) != 4) x -= std::copysign(is_cube ? 8 * step : step, x);
        }
    }
    return quad;
}

TEST_P(RandomSampler, MatchesTheSpecificationAtAnImplicitLod) {
    for_textures(1000, 100, [](RandomTexture& texture) {
        std::vector<Lookup> lookups;
        while (lookups.size() < 48)
            for (const Lookup& lookup : random_quad(texture)) lookups.push_back(lookup);
        const std::vector<Rgba> colors = texture.run(LodSource::implicit, lookups);
        for (size_t i = 0; i < lookups.size(); ++i) {
            const Lookup* quad = &lookups[i & ~size_t{3}];
            const double lod =
                texture.implicit_lod(point_of(quad[0]), point_of(quad[1]), point_of(quad[2])) + lookups[i].lod;
            expect_sample(texture, lookups[i], colors[i], lod + 1e-4, kLodError);
        }
    });
}

// The steps of a quad lie in a cube's face, so they are its derivatives too.
Lookup with_gradients(const std::array<Lookup, 4>& quad) {
    Lookup lookup = quad[0];
    for (int i = 0; i < 3; ++i) {
        lookup.ddx[i] = quad[1].coordinates[i] - lookup.coordinates[i];
        lookup.ddy[i] = quad[2].coordinates[i] - lookup.coordinates[i];
    }
    return lookup;
}

TEST_P(RandomSampler, MatchesTheSpecificationAtGivenGradients) {
    for_textures(3000, 60, [](RandomTexture& texture) {
        std::vector<Lookup> lookups;
        std::vector<double> lods;
        while (lookups.size() < 32) {
            const std::array<Lookup, 4> quad = random_quad(texture);
            Lookup& lookup = lookups.emplace_back(with_gradients(quad));
            lods.push_back(texture.implicit_lod(point_of(quad[0]), point_of(quad[1]), point_of(quad[2])));
            // A direction that only grows stays on its texel.
            for (int i = 0; i < 3 && texture.shape == TextureShape::cube; ++i)
                lookup.ddx[i] += lookup.coordinates[i] / 2;
        }
        const std::vector<Rgba> colors = texture.run(LodSource::gradients, lookups);
        for (size_t i = 0; i < lookups.size(); ++i)
            expect_sample(texture, lookups[i], colors[i], lods[i] + 1e-4, kLodError);
    });
}

TEST_P(RandomSampler, WildInputsReadOnlyTheTexture) {
    constexpr float kMost = std::numeric_limits<float>::max();
    constexpr std::array<float, 14> kWild{NAN,   -NAN, INFINITY, -INFINITY, kMost, -kMost, 3e9F,
                                          -3e9F, 4e4F, -1e-30F,  1e-45F,    0,     1,      -1};
    for_textures(2000, 120, [&](RandomTexture& texture) {
        const auto wild = [&] { return kWild[texture.below(kWild.size())]; };
        const auto wild_vector = [&] { return std::array{wild(), wild(), wild()}; };
        if (texture.below(2)) texture.sampler = {texture.sampler.mode, {}, wild(), wild(), wild(), wild()};
        std::vector<Lookup> lookups(128);
        for (Lookup& lookup : lookups) lookup = {wild_vector(), wild(), wild(), wild_vector(), wild_vector()};
        for (const Rgba& color : texture.run(LodSource(texture.below(3)), lookups))
            for (const float channel : color) ASSERT_TRUE(channel >= 0 && channel <= 1) << channel;
    });
}

std::string shape_name(const testing::TestParamInfo<TextureShape>& shape) {
    return std::array{"Line", "Plane", "Rectangle", "Volume", "Cube", "LineArray", "PlaneArray"}[shape.index];
}

INSTANTIATE_TEST_SUITE_P(Shapes, RandomSampler,
                         testing::Values(TextureShape::line, TextureShape::plane, TextureShape::rectangle,
                                         TextureShape::volume, TextureShape::cube, TextureShape::line_array,
                                         TextureShape::plane_array),
                         shape_name);

}  // namespace
}  // namespace rastrum::test

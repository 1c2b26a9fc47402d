// Fetches of single texels, and queries of sizes.
#include <gtest/gtest.h>

#include <limits>

#include "stages/sampler_harness.h"

namespace rastrum::test {
namespace {

using stages::TextureShape;
using Integers = std::array<int, 4>;

constexpr std::array kTexelTextureSize{9, 5, 3};

// Each texel holds its own indices and level.
Images indexed_levels(TextureShape shape) {
    Images images = make_levels(shape, array_format(ChannelType::sint, 32, 4), kTexelTextureSize);
    for (int level = 0; level < std::ssize(images); ++level) {
        const engine::Image& image = *images[level];
        for (int z = 0; z < image.layers(); ++z)
            for (int y = 0; y < image.height(); ++y)
                for (int x = 0; x < image.width(); ++x)
                    std::memcpy(image.rows(z).at(x, y), Integers{x, y, z, level}.data(), sizeof(Integers));
    }
    return images;
}

Lookup texel_lookup(const Integers& place) {
    const auto [x, y, z, level] = std::bit_cast<Rgba>(place);
    return {{x, y, z}, 0, level};
}

Integers texel_or_zeros(TextureShape shape, const Images& images, const Integers& place, const Offset& offset) {
    if (place[3] < 0 || place[3] >= std::ssize(images)) return {};
    const engine::Image& image = *images[place[3]];
    const std::array size{image.width(), image.height(), image.layers()};
    Integers texel{0, 0, 0, place[3]};
    for (int i = 0; i < dimensions(shape) + is_array(shape); ++i) {
        const int64_t index = int64_t{place[i]} + (i < dimensions(shape) ? offset[i] : 0);
        const int axis = i < dimensions(shape) ? i : 2;
        if (index < 0 || index >= size[axis]) return {};
        texel[axis] = int(index);
    }
    return texel;
}

TEST(SamplerTexel, AFetchGivesItsTexelOrZerosOutside) {
    constexpr int kMost = std::numeric_limits<int>::max();
    constexpr std::array kIndices{0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 8, 9, -1, kMost, -kMost};
    std::mt19937 random(1);
    std::vector<Integers> places(2048);
    std::vector<Lookup> lookups;
    for (Integers& place : places) {
        for (int& index : place) index = kIndices[random() % kIndices.size()];
        lookups.push_back(texel_lookup(place));
    }
    for (const TextureShape shape : {TextureShape::line, TextureShape::plane, TextureShape::volume,
                                     TextureShape::line_array, TextureShape::plane_array}) {
        const Images images = indexed_levels(shape);
        for (const Offset& offset : {Offset{}, Offset{2, -1, 1}}) {
            const std::vector<Rgba> texels =
                run_sampler(engine::Texture(shape, images, trilinear()), LodSource::fetch, lookups, offset);
            for (size_t i = 0; i < places.size(); ++i)
                ASSERT_EQ(std::bit_cast<Integers>(texels[i]), texel_or_zeros(shape, images, places[i], offset))
                    << "shape " << int(shape) << " at " << testing::PrintToString(places[i]);
        }
    }
}

Integers size_of_level(TextureShape shape, const Images& images, int level) {
    const engine::Texture texture(shape, images, trilinear());
    return std::bit_cast<Integers>(run_sampler(texture, LodSource::size, {texel_lookup({0, 0, 0, level})})[0]);
}

TEST(SamplerTexel, SizesShrinkWithTheLevelAndLayersDoNot) {
    const auto size = [](TextureShape shape, int level) { return size_of_level(shape, indexed_levels(shape), level); };
    EXPECT_EQ(size(TextureShape::line, 2), (Integers{2}));
    EXPECT_EQ(size(TextureShape::plane, 0), (Integers{9, 5}));
    EXPECT_EQ(size(TextureShape::plane, 3), (Integers{1, 1}));
    EXPECT_EQ(size(TextureShape::volume, 1), (Integers{4, 2, 1}));
    EXPECT_EQ(size(TextureShape::line_array, 1), (Integers{4, 3}));
    EXPECT_EQ(size(TextureShape::plane_array, 1), (Integers{4, 2, 3}));
    EXPECT_EQ(size_of_level(TextureShape::cube, make_levels(TextureShape::cube, formats::kRgba8, {8, 8}), 1),
              (Integers{4, 4}));
    EXPECT_EQ(size_of_level(TextureShape::plane, {}, 0), Integers{});
}

}  // namespace
}  // namespace rastrum::test

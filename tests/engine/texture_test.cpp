#include "engine/texture.h"

#include <gtest/gtest.h>

#include "stages/sampler_harness.h"

namespace rastrum::test {
namespace {

using stages::TextureShape;

void paint_red(const engine::Image& image, float red) {
    paint(image, [&](int, int) { return Rgba{red}; });
}

float red_at(const engine::Texture& texture, const Lookup& lookup) {
    return run_sampler(texture, LodSource::given, {lookup})[0][0];
}

TEST(Texture, GathersItsImagesOnceAndShowsLaterWrites) {
    const Images images = make_levels(TextureShape::plane, formats::kRgba32f, {4, 4});
    paint_red(*images[1], 7);
    const engine::Texture texture(TextureShape::plane, images, trilinear());
    EXPECT_EQ(red_at(texture, {.lod = 1}), 7);

    const std::shared_ptr<Memory> memory = images[0]->memory();
    const engine::Texture from_level_one(TextureShape::plane, {images[1], images[2]}, {});
    for (const std::shared_ptr<engine::Image>& image : images) EXPECT_EQ(image->memory(), memory);
    paint_red(*images[1], 9);
    EXPECT_EQ(red_at(texture, {.lod = 1}), 9);
    EXPECT_EQ(red_at(from_level_one, {}), 9);
}

TEST(Texture, RespacesFacesThatLieUnevenly) {
    Images faces = make_levels(TextureShape::cube, formats::kRgba32f, {1, 1});
    for (size_t i = 0; i < faces.size(); ++i) paint_red(*faces[i], float(i));
    const engine::Texture before(TextureShape::cube, faces, {});
    std::swap(faces[2], faces[5]);
    const engine::Texture after(TextureShape::cube, faces, {});
    EXPECT_EQ(red_at(after, {{0, 1, 0}}), 5);
    EXPECT_EQ(red_at(after, {{0, 0, -1}}), 2);
}

TEST(Texture, SamplesRowsThatRunDownwards) {
    const auto image = std::make_shared<engine::Image>(formats::kDepth32f, 2, 4, std::make_shared<Memory>(64), 16);
    paint(*image, [](int x, int y) { return Rgba{float(10 * y + x)}; });
    const engine::Texture texture(TextureShape::plane, {image}, trilinear());
    EXPECT_EQ(red_at(texture, {{0.25F, 0.125F}}), 0);
    EXPECT_EQ(red_at(texture, {{0.5F, 0.75F}}), 25.5F);
}

TEST(Texture, OneLevelWithOneFilterIsNotMipmapped) {
    const Images images = make_levels(TextureShape::plane, formats::kRgba8, {2, 2});
    EXPECT_EQ(engine::Texture(TextureShape::plane, images, trilinear()).key().mode.mip, stages::MipFilter::linear);
    EXPECT_EQ(engine::Texture(TextureShape::plane, {images[0]}, trilinear()).key().mode.mip, stages::MipFilter::none);
}

}  // namespace
}  // namespace rastrum::test

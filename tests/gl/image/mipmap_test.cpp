#include <array>
#include <numeric>

#include "helpers.h"

namespace rastrum::test {
namespace {

using Mipmaps = GlTest;

double mean_red(const std::vector<Color>& pixels) {
    return std::accumulate(pixels.begin(), pixels.end(), 0.0, [](double sum, Color c) { return sum + c.r; }) /
           pixels.size();
}

TEST_F(Mipmaps, EachTexelIsTheRoundedMeanOfFour) {
    const std::vector<Color> image = noise(38, 6);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 38, 6, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    const std::vector<Color> half = texture_pixels(GL_TEXTURE_2D, 1);
    ASSERT_EQ(half.size(), 19 * 3);
    for (int i = 0; i < 19 * 3; ++i) {
        const Color* corner = &image[i / 19 * 76 + i % 19 * 2];
        const auto mean = [&](uint8_t Color::*c) {
            return uint8_t((corner[0].*c + corner[1].*c + corner[38].*c + corner[39].*c + 2) / 4);
        };
        EXPECT_EQ(half[i], (Color{mean(&Color::r), mean(&Color::g), mean(&Color::b), 255}));
    }
}

TEST_F(Mipmaps, OddSizesKeepTheMeanOfTheWholeImage) {
    for (const auto& [width, height, depth] : {std::array{7, 5, 3}, {1, 9, 1}, {6, 1, 11}, {4, 4, 4}}) {
        const std::vector<Color> image = noise(width, height * depth);
        new_texture(GL_TEXTURE_3D);
        glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA16, width, height, depth, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.data());
        glGenerateMipmap(GL_TEXTURE_3D);
        int level = 1;
        for (; std::max({width, height, depth}) >> level > 0; ++level) {
            EXPECT_EQ(level_parameter(GL_TEXTURE_3D, level, GL_TEXTURE_DEPTH), std::max(1, depth >> level));
            EXPECT_NEAR(mean_red(texture_pixels(GL_TEXTURE_3D, level)), mean_red(image), 0.51);
        }
        EXPECT_EQ(level_parameter(GL_TEXTURE_3D, level, GL_TEXTURE_WIDTH), 0);
    }
}

std::vector<float> halved(GLenum format, std::array<int, 3> size, const Color* texels, int row_length) {
    new_texture(GL_TEXTURE_3D);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, row_length);
    glTexImage3D(GL_TEXTURE_3D, 0, format, size[0], size[1], size[2], 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glGenerateMipmap(GL_TEXTURE_3D);
    std::vector<float> values(size_t{4} * (size[0] / 2));
    glGetTexImage(GL_TEXTURE_3D, 1, GL_RGBA, GL_FLOAT, values.data());
    return values;
}

// Wide rows go through generated code, and narrow ones do not.
TEST_F(Mipmaps, WideRowsGiveTheBitsOfNarrowOnes) {
    constexpr int kWidth = 140, kSlice = 10;
    const std::vector<Color> image = noise(kWidth, 9);
    for (const GLenum format :
         {GL_R8, GL_LUMINANCE8_ALPHA8, GL_RGB8, GL_RGB565, GL_SRGB8_ALPHA8, GL_RGBA16F, GL_RGBA32F}) {
        for (const auto& [height, depth] : {std::array{1, 1}, {2, 1}, {3, 1}, {2, 2}, {3, 3}}) {
            std::vector<float> slices;
            for (int x = 0; x < kWidth; x += kSlice)
                for (const float value : halved(format, {kSlice, height, depth}, &image[x], kWidth))
                    slices.push_back(value);
            EXPECT_EQ(halved(format, {kWidth, height, depth}, image.data(), kWidth), slices) << format << ' ' << height;
        }
    }
}

TEST_F(Mipmaps, WideOddRowsWeighEachTexelByItsArea) {
    constexpr int kNarrow = 75, kWide = 2 * kNarrow + 1;
    const std::vector<Color> image = noise(kWide, 1);
    for (const GLenum format : {GL_R8, GL_RG8, GL_RGBA8, GL_RGBA16}) {
        const std::vector<float> half = halved(format, {kWide, 1, 1}, image.data(), kWide);
        for (int x = 0; x < kNarrow; ++x) {
            const int sum =
                image[2 * x].r * (kNarrow - x) + image[2 * x + 1].r * kNarrow + image[2 * x + 2].r * (x + 1);
            EXPECT_NEAR(half[4 * x] * 255, double(sum) / kWide, 0.501) << format << ' ' << x;
        }
    }
}

TEST_F(Mipmaps, BordersAreFilteredApartFromTheInside) {
    const std::vector<Color> texels{kRed, kBlack, {200, 0, 0, 255}, kBlue};
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA, 4, 1, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    glGenerateMipmap(GL_TEXTURE_1D);
    EXPECT_EQ(texture_pixels(GL_TEXTURE_1D, 1), (std::vector{kRed, Color{100, 0, 0, 255}, kBlue}));
}

TEST_F(Mipmaps, TheParameterFollowsEveryChangeToTheBaseLevel) {
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 2);
    glTexImage2D(GL_TEXTURE_2D, 1, GL_RGBA, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, std::vector(16, kRed).data());
    clear_to(kGreen);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 1, 2, 2, 0, 0, 2, 2);
    EXPECT_EQ(texture_pixels(GL_TEXTURE_2D, 2), (std::vector{kRed, kRed, kRed, kGreen}));
    EXPECT_EQ(level_parameter(GL_TEXTURE_2D, 3, GL_TEXTURE_WIDTH), 0);
}

TEST_F(Mipmaps, NeedATargetWithLevelsAndAWholeCube) {
    glGenerateMipmap(GL_TEXTURE_RECTANGLE);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
}

}  // namespace
}  // namespace rastrum::test

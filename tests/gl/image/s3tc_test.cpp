// EXT_texture_compression_s3tc.
#include <array>
#include <cstdlib>

#include "helpers.h"

namespace rastrum::test {
namespace {

using S3tc = GlTest;
using Blocks = std::vector<uint64_t>;

constexpr std::array<GLenum, 4> kS3tcFormats{GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_COMPRESSED_RGBA_S3TC_DXT1_EXT,
                                             GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT};

// In every row, codes 0 to 3 from left to right.
constexpr uint64_t kRedToBlue = 0xe4e4e4e4'001f'f800, kBlueToRed = 0xe4e4e4e4'f800'001f;

std::vector<Color> decoded(GLenum format, const Blocks& blocks, int height = 1) {
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 4, height, 0, GLsizei(blocks.size() * 8), blocks.data());
    return texture_pixels();
}

Blocks stored_blocks(int level = 0) {
    Blocks blocks(level_parameter(GL_TEXTURE_2D, level, GL_TEXTURE_COMPRESSED_IMAGE_SIZE) / 8);
    glGetCompressedTexImage(GL_TEXTURE_2D, level, blocks.data());
    return blocks;
}

TEST_F(S3tc, TheOrderOfTheEndsChoosesFourColoursOrThreeAndBlack) {
    const Color purple{128, 0, 128, 255};
    EXPECT_EQ(decoded(kS3tcFormats[0], {kRedToBlue}),
              (std::vector<Color>{kRed, kBlue, {170, 0, 85, 255}, {85, 0, 170, 255}}));
    EXPECT_EQ(decoded(kS3tcFormats[0], {kBlueToRed}), (std::vector{kBlue, kRed, purple, kBlack}));
    EXPECT_EQ(decoded(kS3tcFormats[1], {kBlueToRed}), (std::vector{kBlue, kRed, purple, kClear}));
}

TEST_F(S3tc, Dxt3HasExplicitAlphaAndAlwaysFourColours) {
    EXPECT_EQ(decoded(kS3tcFormats[2], {0xf810, kBlueToRed}),
              (std::vector<Color>{{0, 0, 255, 0}, {255, 0, 0, 17}, {85, 0, 170, 136}, {170, 0, 85, 255}}));
}

TEST_F(S3tc, Dxt5InterpolatesEightAlphasOrSix) {
    const auto alphas = [](uint64_t first, uint64_t second) {
        std::vector<int> result;
        for (const Color& texel : decoded(kS3tcFormats[3], {uint64_t{076543210} << 16 | second << 8 | first, 0}, 2))
            result.push_back(texel.a);
        return result;
    };
    EXPECT_EQ(alphas(80, 10), (std::vector{80, 10, 70, 60, 50, 40, 30, 20}));
    EXPECT_EQ(alphas(10, 60), (std::vector{10, 60, 20, 30, 40, 50, 0, 255}));
}

TEST_F(S3tc, BlocksComeBackAsGivenAndCanBeReplaced) {
    Blocks blocks{1, 2, 3, 4};
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, kS3tcFormats[0], 7, 6, 0, 32, blocks.data());
    glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 4, 4, 3, 2, kS3tcFormats[0], 8, &kRedToBlue);
    EXPECT_EQ(stored_blocks(), (Blocks{1, 2, 3, kRedToBlue}));
    EXPECT_EQ(texture_pixels()[5 * 7 + 5], kBlue);
}

// Red falls as green rises, so the corners of the colours' bounding box would not do as ends.
TEST_F(S3tc, TheEncoderFollowsAGradientAndItsBlocksAreWhatIsSampled) {
    constexpr int kSide = 30;
    std::vector<Color> image(kSide * kSide);
    for (int i = 0; i < kSide * kSide; ++i) {
        const int x = i % kSide, y = i / kSide;
        image[i] = {uint8_t(255 - 8 * x), uint8_t(8 * x), 99, uint8_t(255 - 4 * y)};
    }
    for (const GLenum format : kS3tcFormats) {
        glTexImage2D(GL_TEXTURE_2D, 0, format, kSide, kSide, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.data());
        const std::vector<Color> lossy = texture_pixels();
        int worst_color = 0, worst_alpha = 0;
        for (size_t i = 0; i < image.size(); ++i) {
            worst_color = std::max({worst_color, std::abs(lossy[i].r - image[i].r), std::abs(lossy[i].g - image[i].g),
                                    std::abs(lossy[i].b - image[i].b)});
            worst_alpha = std::max(worst_alpha, std::abs(lossy[i].a - (format >= kS3tcFormats[2] ? image[i].a : 255)));
        }
        EXPECT_LE(worst_color, 5) << format;
        EXPECT_LE(worst_alpha, format == kS3tcFormats[2] ? 8 : 1) << format;
        const Blocks blocks = stored_blocks();
        glCompressedTexImage2D(GL_TEXTURE_2D, 1, format, kSide, kSide, 0, GLsizei(blocks.size() * 8), blocks.data());
        EXPECT_TRUE(texture_pixels(GL_TEXTURE_2D, 1) == lossy) << format;
    }
}

TEST_F(S3tc, TheEncoderKeepsHolesInDxt1) {
    const std::vector<Color> image{kRed, {9, 9, 9, 100}, kGreen, kRed};
    glTexImage2D(GL_TEXTURE_2D, 0, kS3tcFormats[1], 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.data());
    EXPECT_EQ(texture_pixels(), (std::vector{kRed, kClear, kGreen, kRed}));
}

TEST_F(S3tc, GeneratedMipmapsAreCompressedToo) {
    glTexImage2D(GL_TEXTURE_2D, 0, kS3tcFormats[3], 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, std::vector(64, kGreen).data());
    glGenerateMipmap(GL_TEXTURE_2D);
    EXPECT_EQ(decoded(kS3tcFormats[3], stored_blocks(3))[0], kGreen);
}

TEST_F(S3tc, BadArgumentsGiveTheirErrors) {
    const Blocks blocks(8);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, kS3tcFormats[0], 8, 8, 0, 31, blocks.data());
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB, 8, 8, 0, 32, blocks.data());
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
    glCompressedTexImage1D(GL_TEXTURE_1D, 0, kS3tcFormats[0], 4, 0, 8, blocks.data());
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, kS3tcFormats[0], 6, 6, 1, 32, blocks.data());
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, kS3tcFormats[0], 8, 8, 0, 32, blocks.data());
    glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 2, 0, 4, 4, kS3tcFormats[0], 8, blocks.data());
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 4, 4, kS3tcFormats[1], 8, blocks.data());
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
}

}  // namespace
}  // namespace rastrum::test

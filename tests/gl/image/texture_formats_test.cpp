// The formats, targets and objects that OpenGL 3.3 adds to textures.
#include <array>

#include "helpers.h"

namespace rastrum::test {
namespace {

using TextureFormats = GlTest;

template <class T, size_t size>
std::array<T, size> texels_as(GLenum format, GLenum type, GLenum target = GL_TEXTURE_2D, int level = 0) {
    std::array<T, size> texels{};
    glGetTexImage(target, level, format, type, texels.data());
    return texels;
}

TEST_F(TextureFormats, FloatsPassThroughScalingUnclamped) {
    const std::array texel{-3.0F, 1000.0F};
    glPixelTransferf(GL_RED_SCALE, 2);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG16F, 1, 1, 0, GL_RG, GL_FLOAT, texel.data());
    EXPECT_EQ((texels_as<float, 4>(GL_RGBA, GL_FLOAT)), (std::array{-6.0F, 1000.0F, 0.0F, 1.0F}));
}

TEST_F(TextureFormats, IntegersSaturateAndNeverMixWithOtherPixels) {
    const std::array texel{-500, 500, 7};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8I, 1, 1, 0, GL_RGB_INTEGER, GL_INT, texel.data());
    EXPECT_EQ((texels_as<int, 4>(GL_RGBA_INTEGER, GL_INT)), (std::array{-128, 127, 7, 1}));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGB, GL_INT, texel.data());
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
}

TEST_F(TextureFormats, SrgbKeepsItsBytesAndIsFilteredAsLight) {
    const std::vector texels{Color{0, 9, 0, 0}, Color{255, 9, 0, 200}};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    EXPECT_EQ(texture_pixels(), texels);
    EXPECT_EQ(texture_pixels(GL_TEXTURE_2D, 1), (std::vector{Color{188, 9, 0, 100}}));
}

TEST_F(TextureFormats, MipmapsKeepTheLayersOfA1dArrayApart) {
    const std::array texels{1.0F, 3.0F, 10.0F, 30.0F};
    glTexImage2D(GL_TEXTURE_1D_ARRAY, 0, GL_R32F, 2, 2, 0, GL_RED, GL_FLOAT, texels.data());
    glGenerateMipmap(GL_TEXTURE_1D_ARRAY);
    EXPECT_EQ(level_parameter(GL_TEXTURE_1D_ARRAY, 1, GL_TEXTURE_HEIGHT), 2);
    EXPECT_EQ((texels_as<float, 2>(GL_RED, GL_FLOAT, GL_TEXTURE_1D_ARRAY, 1)), (std::array{2.0F, 20.0F}));
}

TEST_F(TextureFormats, SignedRgtcReachesBothEndsOfItsRange) {
    const std::array<int8_t, 4> row{-127, 127, 127, -127};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_SIGNED_RED_RGTC1, 4, 1, 0, GL_RED, GL_BYTE, row.data());
    EXPECT_EQ((texels_as<int8_t, 4>(GL_RED, GL_BYTE)), row);
}

TEST_F(TextureFormats, ImmutableStorageRefusesNewImages) {
    new_texture();
    glTexStorage2D(GL_TEXTURE_2D, 3, GL_RGBA8, 4, 2);
    EXPECT_EQ(level_parameter(GL_TEXTURE_2D, 2, GL_TEXTURE_WIDTH), 1);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 0, 0, 4, 2, 0);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
}

TEST_F(TextureFormats, EverySamplerOfATextureSeesItsNewTexels) {
    new_texture();
    const std::vector red(4, kRed), green(4, kGreen);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, red.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    GLuint with_mipmaps = 0;
    glGenSamplers(1, &with_mipmaps);
    glEnable(GL_TEXTURE_2D);
    use_window_coordinates();
    for (const GLuint sampler : {0U, with_mipmaps, 0U}) {
        glBindSampler(0, sampler);
        textured_rectangle(0, 0, kSize, kSize);
        EXPECT_TRUE(all_pixels_are(kRed));
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, green.data());
    textured_rectangle(0, 0, kSize, kSize);
    EXPECT_TRUE(all_pixels_are(kGreen));
}

TEST_F(TextureFormats, UnitsPastTheFixedFunctionOnesLeaveThoseAlone) {
    glActiveTexture(GL_TEXTURE0 + get_integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 1);
    const GLuint texture = new_texture();
    EXPECT_EQ(get_integer(GL_TEXTURE_BINDING_2D), GLint(texture));
    glEnable(GL_TEXTURE_2D);
    EXPECT_FALSE(glIsEnabled(GL_TEXTURE_2D));
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
}

}  // namespace
}  // namespace rastrum::test

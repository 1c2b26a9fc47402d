#include <array>

#include "helpers.h"

namespace rastrum::test {
namespace {

class Texture : public GlTest {
protected:
    static void define(int level, int width, int height, Color color, GLenum format = GL_RGBA) {
        glTexImage2D(GL_TEXTURE_2D, level, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     std::vector(width * height, color).data());
    }

    static Color sampled() {
        textured_rectangle(0, 0, 8, 8);
        return read_pixel(4, 4);
    }

    void SetUp() override {
        name = new_texture();
        glEnable(GL_TEXTURE_2D);
        use_window_coordinates();
    }

    GLuint name = 0;
};

TEST_F(Texture, BaseFormatsSampleAndReadBackAsTheTablesSay) {
    struct Case {
        std::array<GLenum, 2> formats;
        Color sampled, read;
    };
    for (const Case& each : {Case{{GL_ALPHA, GL_ALPHA16}, {255, 255, 255, 40}, {0, 0, 0, 40}},
                             Case{{GL_LUMINANCE, GL_LUMINANCE16}, {10, 10, 10, 255}, {10, 0, 0, 255}},
                             Case{{GL_LUMINANCE_ALPHA, GL_LUMINANCE16_ALPHA16}, {10, 10, 10, 40}, {10, 0, 0, 40}},
                             Case{{GL_INTENSITY, GL_INTENSITY16}, {10, 10, 10, 10}, {10, 0, 0, 255}},
                             Case{{GL_RGB10, GL_RGB16}, {10, 20, 30, 255}, {10, 20, 30, 255}},
                             Case{{4, GL_RGBA16}, {10, 20, 30, 40}, {10, 20, 30, 40}}}) {
        for (const GLenum format : each.formats) {
            define(0, 1, 1, {10, 20, 30, 40}, format);
            EXPECT_EQ(sampled(), each.sampled) << format;
            EXPECT_EQ(texture_pixels()[0], each.read) << format;
            EXPECT_EQ(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT), GLint(format));
        }
    }
}

TEST_F(Texture, IsIgnoredUntilItIsComplete) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    define(0, 4, 2, kRed);
    define(1, 2, 1, kRed);
    EXPECT_EQ(sampled(), kWhite);
    define(2, 1, 1, kRed, GL_RGB);
    EXPECT_EQ(sampled(), kWhite);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1);
    EXPECT_EQ(sampled(), kRed);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 0x7fffffff);
    EXPECT_EQ(sampled(), kWhite);
}

TEST_F(Texture, EachDrawSeesTheTexelsOfItsTime) {
    define(0, 2, 2, kRed);
    textured_rectangle(0, 0, 1, 1);
    define(0, 2, 2, kGreen);
    textured_rectangle(1, 0, 1, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, std::vector(4, kBlue).data());
    textured_rectangle(2, 0, 1, 1);
    define(0, 1, 1, kBlack);
    textured_rectangle(3, 0, 1, 1);
    glDeleteTextures(1, &name);
    EXPECT_EQ(read_pixels(0, 0, 4, 1), (std::vector{kRed, kGreen, kBlue, kBlack}));
    EXPECT_EQ(get_integer(GL_TEXTURE_BINDING_2D), 0);
}

TEST_F(Texture, ABorderIsStoredAndSampled) {
    std::vector<Color> texels(9, kRed);
    texels[4] = kGreen;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 3, 3, 1, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &kBlue);
    texels[5] = kBlue;
    EXPECT_EQ(texture_pixels(), texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    textured_rectangle(0, 0, 2, 1, 2, 1);
    EXPECT_EQ(read_pixels(0, 0, 2, 1), (std::vector{kGreen, kBlue}));
}

TEST_F(Texture, CopiesLeaveTexelsFromOutsideTheFramebufferAlone) {
    clear_to(kGreen);
    define(0, 3, 1, kRed);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, -1, 0, 2, 1);
    EXPECT_EQ(texture_pixels(), (std::vector{kRed, kGreen, kRed}));
}

TEST_F(Texture, DepthAloneLeavesStencilAsItWas) {
    uint32_t texel = 0x123456ab;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, 1, 1, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &texel);
    const float depth = 7;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &texel);
    EXPECT_EQ(texel, 0xffffffabU);
}

TEST_F(Texture, ProxiesSayWhatFitsWithoutAnError) {
    const int largest = get_integer(GL_MAX_TEXTURE_SIZE);
    const auto width_granted = [](int level, int size) {
        glTexImage2D(GL_PROXY_TEXTURE_2D, level, GL_RGBA8, size, size, 0, GL_RGBA, GL_FLOAT, nullptr);
        return level_parameter(GL_PROXY_TEXTURE_2D, level, GL_TEXTURE_WIDTH);
    };
    EXPECT_EQ(width_granted(0, largest), largest);
    EXPECT_EQ(width_granted(0, largest + 1), 0);
    EXPECT_EQ(width_granted(1, largest), 0);
    const int side = get_integer(GL_MAX_3D_TEXTURE_SIZE);
    glTexImage3D(GL_PROXY_TEXTURE_3D, 0, GL_RGBA8, side, side, side, 0, GL_RGBA, GL_FLOAT, nullptr);
    EXPECT_EQ(level_parameter(GL_PROXY_TEXTURE_3D, 0, GL_TEXTURE_DEPTH), 0);
}

TEST_F(Texture, RunningOutOfMemoryKeepsTheOldImage) {
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA, 1, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &kRed);
    const int side = get_integer(GL_MAX_3D_TEXTURE_SIZE);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA16, side, side, side, 0, GL_RGBA, GL_FLOAT, nullptr);
    EXPECT_GL_ERROR(GL_OUT_OF_MEMORY);
    EXPECT_EQ(texture_pixels(GL_TEXTURE_3D), std::vector{kRed});
}

TEST_F(Texture, BadImagesGiveTheirErrorsAndChangeNothing) {
    define(0, 2, 2, kRed);
    const auto error_of = [](GLenum target, int level, GLenum internal_format, int width, int border, GLenum format) {
        glTexImage2D(target, level, internal_format, width, 2, border, format, GL_UNSIGNED_BYTE, nullptr);
        return glGetError();
    };
    EXPECT_EQ(error_of(GL_TEXTURE_3D, 0, GL_RGBA, 2, 0, GL_RGBA), GL_INVALID_ENUM);
    EXPECT_EQ(error_of(GL_TEXTURE_CUBE_MAP, 0, GL_RGBA, 2, 0, GL_RGBA), GL_INVALID_ENUM);
    EXPECT_EQ(error_of(GL_TEXTURE_CUBE_MAP_POSITIVE_X, 0, GL_RGBA, 4, 0, GL_RGBA), GL_INVALID_VALUE);
    EXPECT_EQ(error_of(GL_TEXTURE_RECTANGLE, 1, GL_RGBA, 2, 0, GL_RGBA), GL_INVALID_VALUE);
    EXPECT_EQ(error_of(GL_TEXTURE_2D, -1, GL_RGBA, 2, 0, GL_RGBA), GL_INVALID_VALUE);
    EXPECT_EQ(error_of(GL_TEXTURE_2D, 0, 5, 2, 0, GL_RGBA), GL_INVALID_VALUE);
    EXPECT_EQ(error_of(GL_TEXTURE_2D, 0, GL_RGBA, 0x7fffffff, 0, GL_RGBA), GL_INVALID_VALUE);
    EXPECT_EQ(error_of(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, GL_RGBA), GL_INVALID_VALUE);
    EXPECT_EQ(error_of(GL_TEXTURE_2D, 0, GL_RGBA, 2, 0, GL_DEPTH_COMPONENT), GL_INVALID_OPERATION);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0x7fffffff, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, &kBlue);
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
    glTexSubImage2D(GL_TEXTURE_2D, 1, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &kBlue);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    EXPECT_EQ(texture_pixels(), std::vector(4, kRed));
}

TEST_F(Texture, BadParametersGiveTheirErrorsAndChangeNothing) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY, 0.5F);
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
    glTexParameterf(GL_TEXTURE_2D, GL_FOG_COLOR, 1);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_S, GL_REPEAT);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
    glBindTexture(GL_TEXTURE_3D, name);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    GLint filter = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, &filter);
    EXPECT_EQ(filter, GL_NEAREST);
}

TEST_F(Texture, IsResidentAndKeepsAClampedPriority) {
    const float priority = -2;
    glPrioritizeTextures(1, &name, &priority);
    float kept = 1;
    glGetTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_PRIORITY, &kept);
    EXPECT_EQ(kept, 0);
    GLboolean resident = GL_FALSE;
    EXPECT_TRUE(glAreTexturesResident(1, &name, &resident));
    const GLuint unknown = name + 1;
    EXPECT_FALSE(glAreTexturesResident(1, &unknown, &resident));
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
}

TEST_F(Texture, TheAttributeStackRestoresBindingsAndParameters) {
    define(0, 2, 2, kRed);
    glPushAttrib(GL_TEXTURE_BIT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    new_texture();
    glPopAttrib();
    EXPECT_EQ(sampled(), kRed);
}

TEST_F(Texture, ContextsShareImagesAndSeeChangesOnBinding) {
    define(0, 1, 1, kRed);
    EXPECT_EQ(sampled(), kRed);
    {
        const GlContext other({}, &context);
        glBindTexture(GL_TEXTURE_2D, name);
        define(0, 2, 2, kGreen);
    }
    context.make_current();
    glBindTexture(GL_TEXTURE_2D, name);
    EXPECT_EQ(sampled(), kGreen);
}

// Stripes two texels wide run along t, which is squeezed eightfold. Only t needs filtering.
TEST_F(Texture, AnisotropyKeepsDetailAcrossTheSqueezedAxis) {
    std::vector<Color> stripes(kSize * kSize);
    for (size_t i = 0; i < stripes.size(); ++i) stripes[i] = i & 2 ? kWhite : kBlack;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, kSize, kSize, 0, GL_RGBA, GL_UNSIGNED_BYTE, stripes.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    textured_rectangle(0, 0, kSize, kSize, 1, 8);
    EXPECT_TRUE(all_pixels_are({128, 128, 128, 255}, 1));
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY, 16);
    textured_rectangle(0, 0, kSize, kSize, 1, 8);
    EXPECT_TRUE(pixels_are(8, 0, 2, kSize, kBlack, 2));
    EXPECT_TRUE(pixels_are(10, 0, 2, kSize, kWhite, 2));
}

TEST_F(Texture, AnisotropyStillFiltersAlongTheSqueezedAxis) {
    std::vector<Color> stripes(kSize * kSize);
    for (size_t i = 0; i < stripes.size(); ++i) stripes[i] = i / kSize % 8 < 2 ? kWhite : kBlack;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, kSize, kSize, 0, GL_RGBA, GL_UNSIGNED_BYTE, stripes.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY, 16);
    textured_rectangle(0, 0, kSize, kSize, 1, 8);
    EXPECT_TRUE(all_pixels_are({64, 64, 64, 255}, 12));
}

}  // namespace
}  // namespace rastrum::test

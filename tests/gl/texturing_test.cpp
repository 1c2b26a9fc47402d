// GL 2.1 §2.11.4, §3.8.13, §3.9 and §3.10
#include "gl/classic.h"

namespace rastrum::test {
namespace {

class Texturing : public GlTest {
protected:
    Texturing() {
        glColor4fv(kFragment.data());
        glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, kConstant.data());
    }

    static void set(GLenum name, GLint value) { glTexEnvi(GL_TEXTURE_ENV, name, value); }
    static testing::AssertionResult draws(const Floats& expected) {
        fill_viewport();
        return pixel_is(5, 5, to_color(expected), 1);
    }

    static constexpr Floats kFragment{0.5F, 0.25F, 0.75F, 0.5F}, kConstant{1, 0, 0.5F, 0.25F},
        kTexel{0.2F, 0.4F, 0.6F, 0.8F};
};

TEST_F(Texturing, EachModeTreatsEachBaseFormatAsTheTablesSay) {
    struct Row {
        GLenum format;
        GLint mode;
        Floats expected;
    };
    const Row rows[] = {
        {GL_ALPHA, GL_REPLACE, {0.5F, 0.25F, 0.75F, 0.8F}},
        {GL_LUMINANCE, GL_REPLACE, {0.2F, 0.2F, 0.2F, 0.5F}},
        {GL_INTENSITY, GL_REPLACE, {0.2F, 0.2F, 0.2F, 0.2F}},
        {GL_RGB, GL_REPLACE, {0.2F, 0.4F, 0.6F, 0.5F}},
        {GL_ALPHA, GL_MODULATE, {0.5F, 0.25F, 0.75F, 0.4F}},
        {GL_LUMINANCE_ALPHA, GL_MODULATE, {0.1F, 0.05F, 0.15F, 0.4F}},
        {GL_RGBA, GL_MODULATE, {0.1F, 0.1F, 0.45F, 0.4F}},
        {GL_RGB, GL_DECAL, {0.2F, 0.4F, 0.6F, 0.5F}},
        {GL_RGBA, GL_DECAL, {0.26F, 0.37F, 0.63F, 0.5F}},
        {GL_INTENSITY, GL_BLEND, {0.6F, 0.2F, 0.7F, 0.45F}},
        {GL_RGBA, GL_BLEND, {0.6F, 0.15F, 0.6F, 0.4F}},
        {GL_INTENSITY, GL_ADD, {0.7F, 0.45F, 0.95F, 0.7F}},
        {GL_RGBA, GL_ADD, {0.7F, 0.65F, 1, 0.4F}},
    };
    for (const auto& [format, mode, expected] : rows) {
        use_texture(format, {kTexel});
        set(GL_TEXTURE_ENV_MODE, mode);
        EXPECT_TRUE(draws(expected)) << std::hex << format << ' ' << mode;
    }
}

TEST_F(Texturing, EachCombinerFunction) {
    use_texture(GL_RGBA, {kTexel});
    set(GL_TEXTURE_ENV_MODE, GL_COMBINE);
    const std::pair<GLint, Floats> rows[] = {
        {GL_REPLACE, kTexel},
        {GL_MODULATE, {0.1F, 0.1F, 0.45F, 0.4F}},
        {GL_ADD, {0.7F, 0.65F, 1, 1}},
        {GL_ADD_SIGNED, {0.2F, 0.15F, 0.85F, 0.8F}},
        {GL_SUBTRACT, {0, 0.15F, 0, 0.3F}},
        {GL_INTERPOLATE, {0.425F, 0.2875F, 0.7125F, 0.575F}},
    };
    for (const auto& [function, expected] : rows) {
        set(GL_COMBINE_RGB, function);
        set(GL_COMBINE_ALPHA, function);
        EXPECT_TRUE(draws(expected)) << std::hex << function;
    }
}

TEST_F(Texturing, Dot3IsScaledOnlyInItsCoreForm) {
    use_texture(GL_RGBA, {kTexel});
    set(GL_TEXTURE_ENV_MODE, GL_COMBINE);
    set(GL_RGB_SCALE, 4);
    set(GL_COMBINE_RGB, GL_DOT3_RGBA);
    EXPECT_TRUE(draws({0.8F, 0.8F, 0.8F, 0.8F}));
    set(GL_COMBINE_RGB, GL_DOT3_RGB_EXT);
    EXPECT_TRUE(draws({0.2F, 0.2F, 0.2F, 0.4F}));
}

TEST_F(Texturing, AUnitMayReadAnothersTextureIfThereIsOne) {
    use_texture(GL_RGBA, {{1, 1, 1, 1}});
    set(GL_TEXTURE_ENV_MODE, GL_COMBINE);
    set(GL_COMBINE_RGB, GL_REPLACE);
    set(GL_SRC0_RGB, GL_TEXTURE7);
    set(GL_OPERAND0_RGB, GL_ONE_MINUS_SRC_COLOR);
    EXPECT_TRUE(draws(kFragment));
    glActiveTexture(GL_TEXTURE7);
    use_texture(GL_RGB, {kTexel});
    EXPECT_TRUE(draws({0.16F, 0.24F, 0.24F, 0.5F}));
}

TEST_F(Texturing, EightUnitsApplyInOrder) {
    for (int unit = 0; unit < 8; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        use_texture(GL_RGB, {{0.2F, 0, 0, 1}});
        set(GL_TEXTURE_ENV_MODE, unit == 5 ? GL_REPLACE : GL_ADD);
    }
    EXPECT_TRUE(draws({0.6F, 0, 0, 0.5F}));
}

TEST_F(Texturing, EveryUnitKeepsAnEnvironmentButOnlyEightHaveCoordinates) {
    const auto mode = [] {
        GLint value = 0;
        glGetTexEnviv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, &value);
        return value;
    };
    for (const GLenum unit : {GL_TEXTURE8, GL_TEXTURE0 + 47}) {
        glActiveTexture(unit);
        glPushAttrib(GL_TEXTURE_BIT);
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_DECAL);
        EXPECT_EQ(mode(), GL_DECAL);
        glPopAttrib();
        EXPECT_EQ(mode(), GL_MODULATE);
        EXPECT_GL_ERROR(GL_NO_ERROR);
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_FOG);
        EXPECT_GL_ERROR(GL_INVALID_ENUM);
        glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
        EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    }
}

TEST_F(Texturing, AQThatFirstAppearsInsideAPrimitiveDivides) {
    use_texture(GL_RGB, {{1, 0, 0, 1}, {0, 1, 0, 1}});
    glColor3f(1, 1, 1);
    glTexCoord2f(0.75F, 0);
    glRectf(-1, -1, 0, 1);
    glBegin(GL_QUADS);
    glVertex2f(0, -1);
    glTexCoord4f(1.125F, 0, 0, 1.5F);
    glVertex2f(1, -1);
    glVertex2f(1, 1);
    glVertex2f(0, 1);
    glEnd();
    EXPECT_TRUE(all_pixels_are(kGreen));
}

TEST_F(Texturing, EachWayOfGeneratingCoordinates) {
    const auto generate = [](GLint mode) {
        glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, mode);
        glRasterPos3f(0.5F, 0, -0.5F);
        return get_floats(GL_CURRENT_RASTER_TEXTURE_COORDS)[0];
    };
    glEnable(GL_TEXTURE_GEN_S);
    glTranslatef(-0.5F, 0, 0);
    glNormal3f(0.6F, 0, 0.8F);
    EXPECT_NEAR(generate(GL_OBJECT_LINEAR), 0.5, 1e-6);
    EXPECT_NEAR(generate(GL_EYE_LINEAR), 0, 1e-6);
    EXPECT_NEAR(generate(GL_NORMAL_MAP), 0.6, 1e-6);
    EXPECT_NEAR(generate(GL_REFLECTION_MAP), 0.96, 1e-6);
    EXPECT_NEAR(generate(GL_SPHERE_MAP), 0.8, 1e-6);
}

TEST_F(Texturing, SpritesReplaceCoordinatesOnlyInPoints) {
    use_texture(GL_RGB, {{1, 0, 0, 1}, {0, 1, 0, 1}});
    glColor3f(1, 1, 1);
    glEnable(GL_POINT_SPRITE);
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
    fill_viewport();
    glPointSize(8);
    glBegin(GL_POINTS);
    glVertex2f(0, 0);
    glEnd();
    EXPECT_EQ(count_pixels(kGreen), 32);
    EXPECT_TRUE(pixels_are(32, 28, 4, 8, kGreen));
}

TEST_F(Texturing, FogComesAfterTheSecondaryColour) {
    glColor3f(0.5F, 0, 0);
    glSecondaryColor3f(0.5F, 0, 0);
    glEnable(GL_COLOR_SUM);
    glEnable(GL_FOG);
    glFogf(GL_FOG_DENSITY, 3);
    glTranslatef(0, 0, -0.5F);
    EXPECT_TRUE(draws({std::exp(-1.5F), 0, 0, 1}));
    glFogi(GL_FOG_MODE, GL_EXP2);
    EXPECT_TRUE(draws({std::exp(-2.25F), 0, 0, 1}));
    glFogi(GL_FOG_MODE, GL_LINEAR);
    glFogi(GL_FOG_COORD_SRC, GL_FOG_COORD);
    glFogCoordf(0.25F);
    EXPECT_TRUE(draws({0.75F, 0, 0, 1}));
}

}  // namespace
}  // namespace rastrum::test

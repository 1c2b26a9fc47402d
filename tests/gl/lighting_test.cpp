// GL 2.1 §2.14
#include "gl/classic.h"

namespace rastrum::test {
namespace {

class Lighting : public GlTest {
protected:
    Lighting() {
        glEnable(GL_LIGHTING);
        glEnable(GL_LIGHT0);
    }

    static void light(GLenum name, const Floats& value) { glLightfv(GL_LIGHT0, name, value.data()); }
    static void material(GLenum name, const Floats& value, GLenum face = GL_FRONT_AND_BACK) {
        glMaterialfv(face, name, value.data());
    }
    static float red_at(float x, float y, float z) {
        glRasterPos3f(x, y, z);
        return get_floats(GL_CURRENT_RASTER_COLOR)[0];
    }

    static constexpr float kAmbient = 0.2F * 0.2F;
};

TEST_F(Lighting, DiffuseFollowsTheCosine) {
    glNormal3f(0, 0.8F, 0.6F);
    EXPECT_NEAR(red_at(0, 0, 0), kAmbient + 0.8 * 0.6, 1e-6);
    glNormal3f(0, 0, -1);
    EXPECT_NEAR(red_at(0, 0, 0), kAmbient, 1e-6);
}

TEST_F(Lighting, SpecularFollowsTheHalfVector) {
    light(GL_POSITION, {1, 0, 0, 0});
    light(GL_DIFFUSE, {});
    material(GL_SPECULAR, {1, 1, 1, 1});
    glMaterialf(GL_FRONT, GL_SHININESS, 20);
    glNormal3f(0.6F, 0, 0.8F);
    EXPECT_NEAR(red_at(0, 0, 0), kAmbient + std::pow(1.4 / std::sqrt(2), 20), 1e-4);
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, GL_TRUE);
    EXPECT_NEAR(red_at(-0.5F, 0, 0), kAmbient + std::pow(0.6, 20), 1e-4);
    glNormal3f(-0.1F, 0, 1);
    EXPECT_NEAR(red_at(0, 0, -0.5F), kAmbient, 1e-6) << "a light behind the surface makes no highlight";
}

TEST_F(Lighting, AttenuationFollowsDistanceWhateverTheVertexsW) {
    light(GL_POSITION, {0, 0, 4, 2});
    glLightf(GL_LIGHT0, GL_LINEAR_ATTENUATION, 0.5F);
    glLightf(GL_LIGHT0, GL_QUADRATIC_ATTENUATION, 0.25F);
    EXPECT_NEAR(red_at(0, 0, 0), kAmbient + 0.8 / 3, 1e-6);
    glRasterPos4f(0, 0, 0, 5);
    EXPECT_NEAR(get_floats(GL_CURRENT_RASTER_COLOR)[0], kAmbient + 0.8 / 3, 1e-6);
}

TEST_F(Lighting, ASpotEndsAtItsCutoff) {
    light(GL_POSITION, {0, 0, 1, 1});
    glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 40);
    glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 2);
    EXPECT_NEAR(red_at(0.75F, 0, 0), kAmbient + 0.8 * std::pow(0.8, 3), 1e-5);
    EXPECT_NEAR(red_at(0.9F, 0, 0), kAmbient, 1e-6);
}

TEST_F(Lighting, EightLightsAdd) {
    const Floats dim{0.1F, 0, 0, 1};
    for (int i = 0; i < 8; ++i) {
        glEnable(GL_LIGHT0 + i);
        glLightfv(GL_LIGHT0 + i, GL_DIFFUSE, dim.data());
    }
    EXPECT_NEAR(red_at(0, 0, 0), kAmbient + 0.64, 1e-6);
}

TEST_F(Lighting, NormalsAreRescaledOrNormalizedOnRequest) {
    glScalef(4, 4, 4);
    glNormal3f(0, 0, 0.5F);
    EXPECT_NEAR(red_at(0, 0, 0), kAmbient + 0.1, 1e-6);
    glEnable(GL_RESCALE_NORMAL);
    EXPECT_NEAR(red_at(0, 0, 0), kAmbient + 0.4, 1e-6);
    glEnable(GL_NORMALIZE);
    EXPECT_NEAR(red_at(0, 0, 0), kAmbient + 0.8, 1e-6);
}

TEST_F(Lighting, BackFacesHaveTheirOwnMaterialAndNormal) {
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    material(GL_AMBIENT, {});
    material(GL_DIFFUSE, {0, 1, 0, 1}, GL_BACK);
    glNormal3f(0, 0, -1);
    glRectf(1, -1, -1, 1);
    EXPECT_TRUE(all_pixels_are(kGreen));
}

TEST_F(Lighting, SeparateSpecularIsAddedAfterTexturing) {
    use_texture(GL_RGB, {{0, 0, 0, 1}});
    material(GL_SPECULAR, {0, 0, 1, 1});
    fill_viewport();
    EXPECT_TRUE(all_pixels_are(kBlack));
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
    fill_viewport();
    EXPECT_TRUE(all_pixels_are(kBlue));
}

TEST_F(Lighting, AMaterialKeepsTheLastColourThatItTracked) {
    glColorMaterial(GL_FRONT, GL_EMISSION);
    glEnable(GL_COLOR_MATERIAL);
    glColor3f(0.125F, 0, 0);
    material(GL_EMISSION, {1, 1, 1, 1});
    glDisable(GL_COLOR_MATERIAL);
    glColor3f(1, 1, 1);
    Floats emission{};
    glGetMaterialfv(GL_FRONT, GL_EMISSION, emission.data());
    EXPECT_EQ(emission, (Floats{0.125F, 0, 0, 1}));
    EXPECT_NEAR(red_at(0, 0, 0), kAmbient + 0.8 + 0.125, 1e-6);
}

TEST_F(Lighting, AMaterialMayChangeAtEachVertex) {
    material(GL_AMBIENT, {});
    const auto draw = [] {
        glBegin(GL_LINES);
        glVertex2f(0, 0);
        material(GL_DIFFUSE, {0.25F, 0, 0, 1});
        glVertex2f(1, 0);
        glEnd();
    };
    const GLuint list = list_of(draw);
    const std::vector<float> expected{
        GL_LINE_RESET_TOKEN, 32, 32, 0.5F, 0.8F, 0.8F, 0.8F, 1, 64, 32, 0.5F, 0.25F, 0, 0, 1};
    EXPECT_TRUE(all_near(feedback_of(GL_3D_COLOR, draw), expected));
    material(GL_DIFFUSE, {0.8F, 0.8F, 0.8F, 1});
    EXPECT_TRUE(all_near(feedback_of(GL_3D_COLOR, [&] { glCallList(list); }), expected));
}

}  // namespace
}  // namespace rastrum::test

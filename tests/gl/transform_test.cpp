// GL 2.1 §2.11 to §2.13
#include <numbers>

#include "gl/classic.h"

namespace rastrum::test {
namespace {

using Transform = GlTest;
using Sixteen = std::array<float, 16>;

TEST_F(Transform, QuarterTurnsAreExact) {
    glRotatef(450, 0, 0, 2);
    EXPECT_EQ(get_matrix(GL_MODELVIEW_MATRIX), (Sixteen{0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}));
}

TEST_F(Transform, RotationsMatchSineAndCosine) {
    for (int degrees = -800; degrees < 800; degrees += 7) {
        glLoadIdentity();
        glRotated(degrees, 1, 0, 0);
        const Sixteen matrix = get_matrix(GL_MODELVIEW_MATRIX);
        EXPECT_NEAR(matrix[5], std::cos(degrees * std::numbers::pi / 180), 6e-8) << degrees;
        EXPECT_NEAR(matrix[6], std::sin(degrees * std::numbers::pi / 180), 6e-8) << degrees;
    }
}

TEST_F(Transform, CommandsMultiplyOnTheRight) {
    glTranslatef(1, 2, 3);
    glScalef(2, 3, 4);
    glTranslated(1, 1, 1);
    EXPECT_EQ(get_matrix(GL_TRANSPOSE_MODELVIEW_MATRIX), (Sixteen{2, 0, 0, 3, 0, 3, 0, 5, 0, 0, 4, 7, 0, 0, 0, 1}));
}

TEST_F(Transform, EveryStackOverflowsAndUnderflows) {
    for (const GLenum mode : {GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE, GL_COLOR}) {
        glMatrixMode(mode);
        glPopMatrix();
        EXPECT_GL_ERROR(GL_STACK_UNDERFLOW);
        for (int i = 1; i < get_int(GL_MAX_MODELVIEW_STACK_DEPTH); ++i) glPushMatrix();
        EXPECT_GL_ERROR(GL_NO_ERROR);
        glPushMatrix();
        EXPECT_GL_ERROR(GL_STACK_OVERFLOW);
    }
}

TEST_F(Transform, AClipPlaneKeepsTheMatrixOfItsCall) {
    const std::array<double, 4> right_of_origin{1, 0, 0, 0};
    glTranslatef(0.5F, 0, 0);
    glClipPlane(GL_CLIP_PLANE0 + 7, right_of_origin.data());
    glLoadIdentity();
    glEnable(GL_CLIP_PLANE0 + 7);
    fill_viewport();
    EXPECT_EQ(count_pixels(kWhite), 16 * kSize);
    EXPECT_TRUE(pixels_are(48, 0, 16, kSize, kWhite));
}

TEST_F(Transform, ClipControlFlipsThePictureButNotTheFacing) {
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glTranslatef(0, 0, 0.25F);
    glRectf(-1, 0, 1, 1);
    EXPECT_TRUE(pixels_are(0, 0, kSize, kSize / 2, kWhite));
    EXPECT_NEAR(read_depth(1, 1), 0.25, 1e-6);
}

TEST_F(Transform, TheRasterPositionIsTransformedAndClippedLikeAPoint) {
    glColor3f(0.5F, 2, 0);
    glTexCoord2f(3, 4);
    glMatrixMode(GL_TEXTURE);
    glScalef(2, 1, 1);
    glRasterPos4f(1, -1, -1, 2);
    EXPECT_TRUE(all_near(get_floats(GL_CURRENT_RASTER_POSITION), {48, 16, 0.25F, 2}));
    EXPECT_EQ(get_floats(GL_CURRENT_RASTER_COLOR), (Floats{0.5F, 1, 0, 1}));
    EXPECT_EQ(get_floats(GL_CURRENT_RASTER_TEXTURE_COORDS), (Floats{6, 4, 0, 1}));
    glRasterPos2f(-1, 1);
    EXPECT_TRUE(get_int(GL_CURRENT_RASTER_POSITION_VALID));
    glRasterPos2f(1.001F, 0);
    EXPECT_FALSE(get_int(GL_CURRENT_RASTER_POSITION_VALID));
}

TEST_F(Transform, TheWindowPositionFollowsOnlyTheDepthRange) {
    glScalef(9, 9, 9);
    glDepthRange(0.5, 1);
    glWindowPos3f(-5, 700, 0.5F);
    EXPECT_EQ(get_floats(GL_CURRENT_RASTER_POSITION), (Floats{-5, 700, 0.75F, 1}));
}

TEST_F(Transform, PointsShrinkWithDistance) {
    const Floats quadratic{0, 0, 1};
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, quadratic.data());
    glPointSize(4);
    glBegin(GL_POINTS);
    glVertex3f(0, 0, -0.5F);
    glEnd();
    EXPECT_EQ(count_pixels(kWhite), 8 * 8);
}

}  // namespace
}  // namespace rastrum::test

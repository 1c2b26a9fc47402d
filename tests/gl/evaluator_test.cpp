// GL 2.1 §5.1
#include "gl/classic.h"

namespace rastrum::test {
namespace {

class Evaluator : public GlTest {
protected:
    Evaluator() { use_window_coordinates(); }

    // x = 32u and y = 32v on the unit square, and z = slope * u.
    static void map_square(float slope = 0) {
        const float corners[2][2][3] = {{{0, 0, 0}, {0, 32, 0}}, {{32, 0, slope}, {32, 32, slope}}};
        glMap2f(GL_MAP2_VERTEX_3, 0, 1, 6, 2, 0, 1, 3, 2, &corners[0][0][0]);
        glEnable(GL_MAP2_VERTEX_3);
    }

    template <class Evaluate>
    static std::vector<float> points_of(GLenum type, Evaluate evaluate) {
        return feedback_of(type, [&] {
            glBegin(GL_POINTS);
            evaluate();
            glEnd();
        });
    }
};

TEST_F(Evaluator, ACubicFollowsTheBernsteinPolynomials) {
    const double points[4][4] = {{0, 0, 0, 9}, {0, 64, 0, 9}, {64, 64, 0, 9}, {64, 0, 0, 9}};
    glMap1d(GL_MAP1_VERTEX_3, 2, 6, 4, 4, &points[0][0]);
    glEnable(GL_MAP1_VERTEX_3);
    EXPECT_TRUE(all_near(points_of(GL_2D, [] { glEvalCoord1f(3); }), {GL_POINT_TOKEN, 10, 36}));
}

TEST_F(Evaluator, FourComponentsMakeARationalCurve) {
    const float w = std::sqrt(0.5F);
    const float quarter_circle[3][4] = {{40, 0, 0, 1}, {40 * w, 40 * w, 0, w}, {0, 40, 0, 1}};
    glMap1f(GL_MAP1_VERTEX_4, 0, 1, 4, 3, &quarter_circle[0][0]);
    glEnable(GL_MAP1_VERTEX_3);
    glEnable(GL_MAP1_VERTEX_4);
    glMapGrid1f(10, 0, 1);
    const std::vector<float> values = feedback_of(GL_2D, [] { glEvalMesh1(GL_POINT, 1, 9); });
    ASSERT_EQ(values.size(), 27U);
    for (size_t i = 0; i < values.size(); i += 3) EXPECT_NEAR(std::hypot(values[i + 1], values[i + 2]), 40, 1e-3);
}

TEST_F(Evaluator, EvaluatedAttributesLeaveTheCurrentOnesAlone) {
    map_square();
    const float colors[2][4] = {{0, 0, 0, 1}, {1, 0, 0, 1}}, s[2] = {2, 4};
    glMap2f(GL_MAP2_COLOR_4, 0, 1, 4, 2, 0, 1, 4, 1, &colors[0][0]);
    glMap2f(GL_MAP2_TEXTURE_COORD_1, 0, 1, 1, 1, 0, 1, 1, 2, s);
    glEnable(GL_MAP2_COLOR_4);
    glEnable(GL_MAP2_TEXTURE_COORD_1);
    EXPECT_TRUE(all_near(points_of(GL_3D_COLOR_TEXTURE, [] { glEvalCoord2f(0.25F, 0.5F); }),
                         {GL_POINT_TOKEN, 8, 16, 0.5F, 0.25F, 0, 0, 1, 3, 0, 0, 1}));
    EXPECT_EQ(get_floats(GL_CURRENT_COLOR), (Floats{1, 1, 1, 1}));
}

TEST_F(Evaluator, AutomaticNormalsAreTheUnitCrossProductOfTheTangents) {
    map_square(24);
    glEnable(GL_AUTO_NORMAL);
    for (const GLenum coordinate : {GL_S, GL_T, GL_R}) {
        glTexGeni(coordinate, GL_TEXTURE_GEN_MODE, GL_NORMAL_MAP);
        glEnable(GL_TEXTURE_GEN_S + (coordinate - GL_S));
    }
    const std::vector<float> values = points_of(GL_3D_COLOR_TEXTURE, [] { glEvalCoord2f(0.01F, 0.5F); });
    ASSERT_EQ(values.size(), 12U);
    EXPECT_TRUE(all_near(Floats{values[8], values[9], values[10]}, {-0.6F, 0, 0.8F}));
}

TEST_F(Evaluator, AMeshFillsOutlinesOrDotsItsGrid) {
    map_square();
    glMapGrid2f(4, 0, 1, 2, 0, 1);
    glEvalMesh2(GL_FILL, 0, 4, 0, 2);
    EXPECT_EQ(count_pixels(kWhite), 32 * 32);
    EXPECT_EQ(feedback_of(GL_2D, [] { glEvalMesh2(GL_POINT, 0, 4, 0, 2); }).size(), 15U * 3);
    EXPECT_EQ(feedback_of(GL_2D, [] { glEvalMesh2(GL_LINE, 0, 4, 0, 2); }).size(), (3U * 4 + 5 * 2) * 5);
    EXPECT_TRUE(all_near(points_of(GL_2D, [] { glEvalPoint2(3, 1); }), {GL_POINT_TOKEN, 24, 16}));
}

TEST_F(Evaluator, AListCopiesTheControlPoints) {
    std::array<float, 4> points{1, -1, 2, -1};
    const GLuint list = list_of([&] { glMap1f(GL_MAP1_INDEX, 5, 7, 2, 2, points.data()); });
    points = {};
    glCallList(list);
    glGetMapfv(GL_MAP1_INDEX, GL_COEFF, points.data());
    glGetMapfv(GL_MAP1_INDEX, GL_DOMAIN, &points[2]);
    EXPECT_EQ(points, (Floats{1, 2, 5, 7}));
}

}  // namespace
}  // namespace rastrum::test

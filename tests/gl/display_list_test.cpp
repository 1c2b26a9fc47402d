// GL 2.1 §5.4
#include "gl/classic.h"

namespace rastrum::test {
namespace {

using DisplayList = GlTest;

void quad_corners(float left, float right) {
    glVertex2f(left, -1);
    glVertex2f(right, -1);
    glVertex2f(right, 1);
    glVertex2f(left, 1);
}

TEST_F(DisplayList, CompilingChangesNothingUnlessItAlsoExecutes) {
    const auto draw = [] {
        glColor3f(0, 1, 0);
        glLineWidth(3);
        fill_viewport();
    };
    list_of(draw);
    EXPECT_EQ(count_pixels(kGreen), 0);
    EXPECT_EQ(get_int(GL_LINE_WIDTH), 1);
    list_of(draw, GL_COMPILE_AND_EXECUTE);
    EXPECT_TRUE(all_pixels_are(kGreen));
    EXPECT_EQ(get_int(GL_LINE_WIDTH), 3);
}

TEST_F(DisplayList, UnsetAttributesComeFromTheCallerAndSetOnesRemain) {
    const GLuint list = list_of([] {
        glBegin(GL_QUADS);
        quad_corners(-1, 0);
        glColor3f(0, 0, 1);
        quad_corners(0, 1);
        glColor3f(1, 0, 0);
        glEnd();
    });
    glColor3f(0, 1, 0);
    glCallList(list);
    EXPECT_TRUE(pixels_are(0, 0, 32, kSize, kGreen));
    EXPECT_TRUE(pixels_are(32, 0, 32, kSize, kBlue));
    EXPECT_EQ(get_floats(GL_CURRENT_COLOR), (Floats{1, 0, 0, 1}));
}

TEST_F(DisplayList, ANestedListMayChangeTheColourOfWhatFollows) {
    const GLuint green = list_of([] { glColor3f(0, 1, 0); });
    glCallList(list_of([&] {
        glColor3f(1, 0, 0);
        glCallList(green);
        glBegin(GL_QUADS);
        quad_corners(-1, 1);
        glEnd();
    }));
    EXPECT_TRUE(all_pixels_are(kGreen));
}

TEST_F(DisplayList, APrimitiveMaySpanLists) {
    const GLuint begin = list_of([] { glBegin(GL_QUADS); });
    const GLuint corners = list_of([] { quad_corners(-1, 1); });
    const GLuint end = list_of([] { glEnd(); });
    for (const GLuint list : {begin, corners, end}) glCallList(list);
    EXPECT_TRUE(all_pixels_are(kWhite));
}

TEST_F(DisplayList, ArraysAreReadWhenCompiled) {
    std::array<GLshort, 8> corners{-1, -1, 1, -1, 1, 1, -1, 1};
    const std::array<GLubyte, 4> indices{3, 0, 1, 2};
    glVertexPointer(2, GL_SHORT, 0, corners.data());
    glEnableClientState(GL_VERTEX_ARRAY);
    const GLuint list = list_of([&] { glDrawElements(GL_POLYGON, 4, GL_UNSIGNED_BYTE, indices.data()); });
    corners = {};
    glCallList(list);
    EXPECT_TRUE(all_pixels_are(kWhite));
}

TEST_F(DisplayList, ErrorsWaitForTheCall) {
    const GLuint list = list_of([] { glShadeModel(GL_RED); });
    EXPECT_GL_ERROR(GL_NO_ERROR);
    glCallList(list);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
}

TEST_F(DisplayList, RecursionStopsAtTheNestingLimit) {
    glNewList(1, GL_COMPILE);
    glTranslatef(1, 0, 0);
    glCallList(1);
    glEndList();
    glCallList(1);
    EXPECT_EQ(get_matrix(GL_MODELVIEW_MATRIX)[12], get_int(GL_MAX_LIST_NESTING));
}

TEST_F(DisplayList, CallListsAddsTheBaseToOffsetsOfAnyType) {
    for (const GLuint name : {999U, 1258U}) {
        glNewList(name, GL_COMPILE);
        glTranslatef(float(name), 0, 0);
        glEndList();
    }
    const GLbyte before = -1;
    const std::array<GLubyte, 2> big_endian{1, 2};
    glListBase(1000);
    glCallLists(1, GL_BYTE, &before);
    glCallLists(1, GL_2_BYTES, big_endian.data());
    EXPECT_EQ(get_matrix(GL_MODELVIEW_MATRIX)[12], 999 + 1258);
}

TEST_F(DisplayList, NamesAreConsecutiveUnusedAndShared) {
    glNewList(3, GL_COMPILE);
    glEndList();
    const GLuint first = glGenLists(5);
    EXPECT_GT(first, 3U);
    const GlContext other({}, &context);
    EXPECT_TRUE(glIsList(first + 4));
    glDeleteLists(first, 0x7fffffff);
    EXPECT_FALSE(glIsList(first + 4));
    EXPECT_TRUE(glIsList(3));
    context.make_current();
}

}  // namespace
}  // namespace rastrum::test

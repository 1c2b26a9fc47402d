// Selection, feedback and occlusion queries. GL 2.1 §5.2, §5.3 and §4.1.7
#include "gl/classic.h"

namespace rastrum::test {
namespace {

using Selection = GlTest;
using Feedback = GlTest;
using OcclusionQuery = GlTest;

void draw_point(float x, float y, float z) {
    glBegin(GL_POINTS);
    glVertex3f(x, y, z);
    glEnd();
}

TEST_F(Selection, EachChangeOfNamesAfterAHitWritesARecord) {
    std::vector<GLuint> records(9);
    glSelectBuffer(9, records.data());
    glRenderMode(GL_SELECT);
    glPushName(7);
    draw_point(0, 0, -1);
    draw_point(0, 0, 1);
    glLoadName(8);
    draw_point(2, 0, 0);
    glPushName(9);
    glRasterPos3f(0, 0, 1);
    EXPECT_EQ(glRenderMode(GL_RENDER), 2);
    EXPECT_EQ(records, (std::vector<GLuint>{1, 0, ~0U, 7, 2, ~0U, ~0U, 8, 9}));
    EXPECT_EQ(count_pixels(kWhite), 0);
}

TEST_F(Selection, CulledPolygonsMissAndDepthsAreThoseAfterClipping) {
    std::array<GLuint, 3> record{};
    glSelectBuffer(3, record.data());
    glEnable(GL_CULL_FACE);
    glRenderMode(GL_SELECT);
    glRectf(1, -1, -1, 1);
    EXPECT_EQ(glRenderMode(GL_SELECT), 0);
    glBegin(GL_LINES);
    glVertex3f(0, 0, 0);
    glVertex3f(2, 0, 1);
    glEnd();
    EXPECT_EQ(glRenderMode(GL_RENDER), 1);
    EXPECT_NEAR(record[2] / double(~0U), 0.75, 1e-6);
}

TEST_F(Selection, OverflowWritesWhatFitsAndNoMore) {
    std::array<GLuint, 3> record{5, 5, 5};
    glSelectBuffer(2, record.data());
    glRenderMode(GL_SELECT);
    draw_point(0, 0, -1);
    EXPECT_EQ(glRenderMode(GL_RENDER), -1);
    EXPECT_EQ(record, (std::array<GLuint, 3>{0, 0, 5}));
}

TEST_F(Selection, WhatWasDrawnBeforeIsRenderedAndNotSelected) {
    std::array<GLuint, 3> record{};
    glSelectBuffer(3, record.data());
    fill_viewport();
    glRenderMode(GL_SELECT);
    EXPECT_EQ(glRenderMode(GL_RENDER), 0);
    EXPECT_TRUE(all_pixels_are(kWhite));
}

TEST_F(Feedback, TokensComeInOrder) {
    const std::vector<float> values = feedback_of(GL_2D, [] {
        glBegin(GL_LINE_STRIP);
        glVertex2f(0, 0);
        glVertex2f(1, 0);
        glVertex2f(1, 1);
        glEnd();
        glPassThrough(42);
        glWindowPos2i(3, 4);
        glBitmap(0, 0, 0, 0, 0, 0, nullptr);
    });
    EXPECT_TRUE(all_near(values, {GL_LINE_RESET_TOKEN, 32, 32, 64, 32, GL_LINE_TOKEN, 64, 32, 64, 64,
                                  GL_PASS_THROUGH_TOKEN, 42, GL_BITMAP_TOKEN, 3, 4}));
}

TEST_F(Feedback, ATriangleKeepsItsVerticesInOrder) {
    const std::vector<float> values = feedback_of(GL_2D, [] {
        glBegin(GL_TRIANGLES);
        glVertex2f(0, 0);
        glVertex2f(1, 0);
        glVertex2f(0, 1);
        glEnd();
    });
    EXPECT_TRUE(all_near(values, {GL_POLYGON_TOKEN, 3, 32, 32, 64, 32, 32, 64}));
}

TEST_F(Feedback, TheFullestTypeHasWColourAndTextureCoordinates) {
    glColor4f(0.25F, 0.5F, 0.75F, 1);
    glTexCoord4f(1, 2, 3, 4);
    const std::vector<float> values = feedback_of(GL_4D_COLOR_TEXTURE, [] {
        glBegin(GL_POINTS);
        glVertex4f(1, 0, 1, 2);
        glEnd();
    });
    EXPECT_TRUE(all_near(values, {GL_POINT_TOKEN, 48, 32, 0.75F, 2, 0.25F, 0.5F, 0.75F, 1, 1, 2, 3, 4}));
}

TEST_F(OcclusionQuery, CountsOnlyItsOwnSamples) {
    fill_viewport();
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    fill_viewport();
    glEndQuery(GL_SAMPLES_PASSED);
    glBeginQuery(GL_SAMPLES_PASSED, 1);
    glRectf(0, 0, 1, 1);
    glEndQuery(GL_SAMPLES_PASSED);
    fill_viewport();
    GLuint samples = 0;
    glGetQueryObjectuiv(1, GL_QUERY_RESULT, &samples);
    EXPECT_EQ(samples, 32U * 32);
}

}  // namespace
}  // namespace rastrum::test

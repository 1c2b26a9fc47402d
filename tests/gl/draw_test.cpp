#include <array>
#include <cstring>
#include <vector>

#include "gl/support/shaders.h"

namespace rastrum::test {
namespace {

using Draws = GlTest;
using Corners = std::array<float, 8>;

constexpr Corners kLeftHalf{-1, -1, 0, -1, -1, 1, 0, 1}, kRightHalf{0, -1, 1, -1, 0, 1, 1, 1};

GLuint bind_new_buffer(GLenum target) {
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(target, name);
    return name;
}

void draw_half(Color color) {
    glColor4ub(color.r, color.g, color.b, color.a);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(2, GL_FLOAT, 0, nullptr);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void write_unsynchronized(const Corners& corners, GLbitfield access) {
    access |= GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT;
    std::memcpy(glMapBufferRange(GL_ARRAY_BUFFER, 0, sizeof corners, access), corners.data(), sizeof corners);
    glUnmapBuffer(GL_ARRAY_BUFFER);
}

void expect_red_then_green() {
    EXPECT_TRUE(pixels_are(0, 0, kSize / 2, kSize, kRed));
    EXPECT_TRUE(pixels_are(kSize / 2, 0, kSize / 2, kSize, kGreen));
}

GLuint use_vertex_shader(const char* source, const std::vector<const char*>& captured = {}) {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, source);
    glBindAttribLocation(program, 0, "place");
    glBindAttribLocation(program, 1, "tint");
    glTransformFeedbackVaryings(program, GLsizei(captured.size()), captured.data(), GL_SEPARATE_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

constexpr const char* kTinted =
    "attribute vec4 place, tint; void main() { gl_Position = place; gl_FrontColor = tint; }";

void give_generic_strip(const Corners& corners) {
    glBegin(GL_TRIANGLE_STRIP);
    for (size_t i = 0; i < corners.size(); i += 2) glVertexAttrib2fv(0, &corners[i]);
    glEnd();
}

TEST_F(Draws, ClearingABufferRepeatsOneConvertedElement) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    std::array<GLubyte, 8> bytes{1, 2, 3, 4, 5, 6, 7, 8};
    glBufferData(GL_ARRAY_BUFFER, bytes.size(), bytes.data(), GL_STATIC_DRAW);
    const std::array value{1.0F, 0.2F};
    glClearBufferSubData(GL_ARRAY_BUFFER, GL_RG8, 2, 4, GL_RG, GL_FLOAT, value.data());
    glClearBufferSubData(GL_ARRAY_BUFFER, GL_RG8, 1, 4, GL_RG, GL_FLOAT, nullptr);
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, bytes.size(), bytes.data());
    EXPECT_EQ(bytes, (std::array<GLubyte, 8>{1, 2, 255, 51, 255, 51, 7, 8}));
}

TEST_F(Draws, AnInvalidatingMapLeavesEarlierDrawsAlone) {
    bind_new_buffer(GL_ARRAY_BUFFER);
    glBufferData(GL_ARRAY_BUFFER, sizeof kLeftHalf, kLeftHalf.data(), GL_STREAM_DRAW);
    draw_half(kRed);
    write_unsynchronized(kRightHalf, GL_MAP_INVALIDATE_BUFFER_BIT);
    draw_half(kGreen);
    expect_red_then_green();
}

TEST_F(Draws, InvalidatingABufferLeavesEarlierDrawsAlone) {
    const GLuint buffer = bind_new_buffer(GL_ARRAY_BUFFER);
    glBufferData(GL_ARRAY_BUFFER, sizeof kLeftHalf, kLeftHalf.data(), GL_STREAM_DRAW);
    draw_half(kRed);
    glInvalidateBufferData(buffer);
    write_unsynchronized(kRightHalf, 0);
    draw_half(kGreen);
    expect_red_then_green();
}

TEST_F(Draws, APersistentMappingSurvivesOtherWrites) {
    constexpr GLbitfield kAccess = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    bind_new_buffer(GL_ARRAY_BUFFER);
    glBufferStorage(GL_ARRAY_BUFFER, sizeof kLeftHalf, kLeftHalf.data(), kAccess | GL_DYNAMIC_STORAGE_BIT);
    const void* const mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, sizeof kLeftHalf, kAccess);
    draw_half(kRed);
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof kRightHalf, kRightHalf.data());
    draw_half(kGreen);
    expect_red_then_green();
    EXPECT_EQ(*static_cast<const Corners*>(mapped), kRightHalf);
}

TEST_F(Draws, AListKeepsGenericAttributesApartFromMaterials) {
    constexpr std::array<float, 4> kBlueMaterial{0, 0, 1, 1};
    const GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    glVertexAttrib4f(1, 1, 0, 0, 1);
    glMaterialfv(GL_FRONT, GL_DIFFUSE, kBlueMaterial.data());
    give_generic_strip(kLeftHalf);
    glEndList();
    use_vertex_shader(kTinted);
    glCallList(list);
    glVertexAttrib4f(1, 0, 1, 0, 1);
    give_generic_strip(kRightHalf);
    expect_red_then_green();
}

TEST_F(Draws, BatchedPrimitivesKeepTheirDiscardSwitch) {
    glColor3f(1, 0, 0);
    glRectf(-1, -1, 1, 1);
    glEnable(GL_RASTERIZER_DISCARD);
    glColor3f(0, 0, 1);
    glRectf(-1, -1, 1, 1);
    glDisable(GL_RASTERIZER_DISCARD);
    glColor3f(0, 1, 0);
    glRectf(0, -1, 1, 1);
    expect_red_then_green();
}

TEST_F(Draws, FeedbackCapturesOnlyTheImmediatePrimitivesInsideIt) {
    std::array<float, 8> captured{};
    use_vertex_shader(kTinted, {"gl_Position"});
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bind_new_buffer(GL_TRANSFORM_FEEDBACK_BUFFER));
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, sizeof captured, captured.data(), GL_STREAM_READ);
    const auto point = [](float x) {
        glBegin(GL_POINTS);
        glVertex2f(x, 0);
        glEnd();
    };
    point(1);
    glBeginTransformFeedback(GL_POINTS);
    point(2);
    glEndTransformFeedback();
    point(3);
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof captured, captured.data());
    EXPECT_EQ(captured, (std::array<float, 8>{2, 0, 0, 1}));
}

TEST_F(Draws, AProgramCannotChangeWhileAnyFeedbackObjectUsesIt) {
    const GLuint program = use_vertex_shader(kTinted, {"gl_Position"});
    std::array<GLuint, 2> objects{0};
    glGenTransformFeedbacks(1, &objects[1]);
    for (const size_t used : {0, 1}) {
        glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, objects[used]);
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bind_new_buffer(GL_TRANSFORM_FEEDBACK_BUFFER));
        glBeginTransformFeedback(GL_POINTS);
        glUseProgram(0);
        EXPECT_GL_ERROR(GL_INVALID_OPERATION);
        glPauseTransformFeedback();
        glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, objects[1 - used]);
        glLinkProgram(program);
        EXPECT_GL_ERROR(GL_INVALID_OPERATION);
        glProgramBinary(program, GL_NONE, nullptr, 0);
        EXPECT_GL_ERROR(GL_INVALID_OPERATION);
        glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, objects[used]);
        glResumeTransformFeedback();
        glEndTransformFeedback();
        glLinkProgram(program);
        EXPECT_GL_ERROR(GL_NO_ERROR);
    }
}

// Capturing gives the buffer new memory. The second, mapped target then ends the pass that held the old.
TEST_F(Draws, FeedbackMayWriteToTheStreamedBufferThatItReads) {
    constexpr GLsizeiptr kBytes = 1 << 14;
    constexpr GLbitfield kAccess = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT;
    use_vertex_shader(kTinted, {"gl_Position", "gl_FrontColor"});
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 1, bind_new_buffer(GL_TRANSFORM_FEEDBACK_BUFFER));
    glBufferStorage(GL_TRANSFORM_FEEDBACK_BUFFER, kBytes, nullptr, kAccess);
    glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, kBytes, kAccess);
    const GLuint buffer = bind_new_buffer(GL_ARRAY_BUFFER);
    glBufferData(GL_ARRAY_BUFFER, kBytes, nullptr, GL_STREAM_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    glDrawArrays(GL_POINTS, 0, 4);
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof kLeftHalf, kLeftHalf.data());
    glVertexAttribDivisor(0, 1);  // Such an array is never copied.
    glDrawArraysInstanced(GL_POINTS, 0, 1, kBytes / 8);
    glVertexAttribDivisor(0, 0);
    glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer, kBytes / 2, kBytes / 2);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 2);
    glEndTransformFeedback();
    std::array<float, 8> captured{};
    glGetBufferSubData(GL_ARRAY_BUFFER, kBytes / 2, sizeof captured, captured.data());
    EXPECT_EQ(captured, (std::array<float, 8>{-1, -1, 0, 1, 0, -1, 0, 1}));
}

TEST_F(Draws, AnOffsetWithNoBufferIsNotTakenForAnAddress) {
    void* const offset = reinterpret_cast<void*>(12);
    glInterleavedArrays(GL_V2F, 0, kLeftHalf.data());
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, offset);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, offset);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, offset);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);

    glColorPointer(3, GL_FLOAT, 0, offset);
    glEnableClientState(GL_COLOR_ARRAY);
    glColor3f(1, 0, 0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glVertexPointer(2, GL_FLOAT, 0, kRightHalf.data());
    glColor3f(0, 1, 0);
    glBegin(GL_TRIANGLE_STRIP);
    for (int i = 0; i < 4; ++i) glArrayElement(i);
    glEnd();
    expect_red_then_green();
}

}  // namespace
}  // namespace rastrum::test

// ARB_vertex_program and ARB_fragment_program.
#include <array>
#include <string>

#include "gl/support/gl_test.h"

namespace rastrum::test {
namespace {

constexpr GLenum kVertexProgram = GL_VERTEX_PROGRAM_ARB, kFragmentProgram = GL_FRAGMENT_PROGRAM_ARB;

class Assembly : public GlTest {
protected:
    static void load(GLenum target, const std::string& body) {
        const std::string text = (target == kVertexProgram ? "!!ARBvp1.0 " : "!!ARBfp1.0 ") + body + " END";
        glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB, GLsizei(text.size()), text.data());
        glEnable(target);
    }

    static Color draw() {
        glRectf(-1, -1, 1, 1);
        return read_pixel(1, 1);
    }

    static GLint integer(GLenum name) {
        GLint value = 0;
        glGetIntegerv(name, &value);
        return value;
    }
};

TEST_F(Assembly, ParametersReachTheNextDraw) {
    load(kFragmentProgram, "ADD result.color, program.env[4095], program.local[7];");
    EXPECT_EQ(draw(), kClear);
    glProgramEnvParameter4dARB(kFragmentProgram, 4095, 1, 0, 0, 0);
    glProgramEnvParameter4fARB(kVertexProgram, 4095, 1, 1, 1, 1);
    glProgramLocalParameter4fARB(kFragmentProgram, 7, 0, 0, 0, 1);
    EXPECT_EQ(draw(), kRed);
    glProgramEnvParameter4fARB(kFragmentProgram, 4096, 0, 0, 0, 0);
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
}

TEST_F(Assembly, EachObjectHasItsOwnLocalsAndDeletingOneBindsTheDefault) {
    const GLuint name = 5;
    for (const GLuint each : {0U, name}) {
        glBindProgramARB(kFragmentProgram, each);
        load(kFragmentProgram, "MOV result.color, program.local[0];");
        glProgramLocalParameter4fARB(kFragmentProgram, 0, each == 0, each != 0, 0, 1);
    }
    EXPECT_EQ(draw(), kGreen);
    glBindProgramARB(kVertexProgram, name);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glDeleteProgramsARB(1, &name);
    EXPECT_FALSE(glIsProgramARB(name));
    EXPECT_EQ(draw(), kRed);
}

TEST_F(Assembly, ABadTextIsLocatedAndLeavesTheOldProgram) {
    load(kFragmentProgram, "MOV result.color, {0, 1, 0, 1};");
    EXPECT_EQ(integer(GL_PROGRAM_ERROR_POSITION_ARB), -1);
    load(kFragmentProgram, "MOV result.color, nothing;");
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    EXPECT_EQ(integer(GL_PROGRAM_ERROR_POSITION_ARB), 29);
    const std::string log = reinterpret_cast<const char*>(glGetString(GL_PROGRAM_ERROR_STRING_ARB));
    EXPECT_NE(log.find("nothing"), std::string::npos) << log;
    EXPECT_EQ(draw(), kGreen);
}

TEST_F(Assembly, AnEnabledTargetNeedsAProgram) {
    glPushAttrib(GL_ENABLE_BIT);
    glEnable(kVertexProgram);
    glRectf(-1, -1, 1, 1);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glRasterPos2f(0, 0);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    EXPECT_TRUE(all_pixels_are(kClear));
    glPopAttrib();
    EXPECT_EQ(draw(), kWhite);
}

TEST_F(Assembly, ProgramMatricesAreTracked) {
    load(kVertexProgram, "OPTION ARB_position_invariant; MOV result.color, state.matrix.program[7].row[1];");
    glMatrixMode(GL_MATRIX7_ARB);
    glPushMatrix();
    EXPECT_EQ(integer(GL_CURRENT_MATRIX_STACK_DEPTH_ARB), 2);
    glTranslatef(0, 1, 0);
    EXPECT_EQ(draw(), kGreen);
    glPopMatrix();
    EXPECT_EQ(draw(), (Color{0, 255, 0, 0}));
    glMatrixMode(GL_MATRIX8_ARB);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
}

TEST_F(Assembly, AListCopiesTheTextAndTheParameters) {
    std::array<GLfloat, 8> values{0, 0, 1, 0, 0, 0, 0, 1};
    glNewList(1, GL_COMPILE);
    glBindProgramARB(kFragmentProgram, 3);
    load(kFragmentProgram, "ADD result.color, program.local[1], program.local[2];");
    glProgramLocalParameters4fvEXT(kFragmentProgram, 1, 2, values.data());
    glEndList();
    values.fill(0);
    EXPECT_EQ(draw(), kWhite);
    glCallList(1);
    EXPECT_EQ(draw(), kBlue);
}

// Constructive solid geometry draws a shape both ways, and tests depths for equality.
TEST_F(Assembly, AnInvariantPositionHasTheDepthOfFixedFunction) {
    glFrustum(-0.3, 0.3, -0.3, 0.3, 0.7, 9);
    glTranslatef(0.1F, 0.2F, -3.3F);
    glRotatef(41, 1, 2, 3);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw();
    const int covered = count_pixels(kWhite);
    glDepthFunc(GL_EQUAL);
    load(kVertexProgram, "OPTION ARB_position_invariant; MOV result.color, {0, 1, 0, 1};");
    draw();
    EXPECT_GT(covered, 0);
    EXPECT_EQ(count_pixels(kGreen), covered);
}

}  // namespace
}  // namespace rastrum::test

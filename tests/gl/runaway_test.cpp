// A shader that never ends is stopped and reported, and one that is only long is not.
#include <array>
#include <string>

#include "gl/support/shaders.h"

namespace rastrum::test {
namespace {

class LongShader : public GlTest {
protected:
    LongShader()
        : GlTest({}, {EGL_OPENGL_API,
                      {EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                       EGL_LOSE_CONTEXT_ON_RESET}}) {}

    // The pixel is green if the loop ran ten million times.
    static void draw_a_pixel(int stride) {
        const GLuint program = use_shaders(nullptr, R"(#version 130
            uniform int stride;
            void main() {
                int count = 0;
                for (int i = 0; i < 10000000; i += stride) count += 3;
                gl_FragColor = vec4(0, count == 30000000, 0, 1);
            })");
        glUniform1i(glGetUniformLocation(program, "stride"), stride);
        glViewport(0, 0, 1, 1);
        glRectf(-1, -1, 1, 1);
    }

    static GLenum reset_status() {
        return reinterpret_cast<PFNGLGETGRAPHICSRESETSTATUSARBPROC>(eglGetProcAddress("glGetGraphicsResetStatusARB"))();
    }
};

TEST_F(LongShader, GivesTheRightAnswerAfterTenMillionIterations) {
    draw_a_pixel(1);
    EXPECT_TRUE(pixel_is(0, 0, kGreen));
    EXPECT_EQ(reset_status(), GLenum{GL_NO_ERROR});
}

TEST_F(LongShader, ThatNeverEndsIsReportedOnceAndTheContextGoesOn) {
    draw_a_pixel(0);
    EXPECT_EQ(reset_status(), GLenum{GL_GUILTY_CONTEXT_RESET});
    EXPECT_EQ(reset_status(), GLenum{GL_NO_ERROR});
    std::array<char, 256> text{};
    ASSERT_EQ(glGetDebugMessageLog(2, text.size(), nullptr, nullptr, nullptr, nullptr, nullptr, text.data()), 1U);
    EXPECT_NE(std::string(text.data()).find("16777216 loop iterations"), std::string::npos) << text.data();
    glUseProgram(0);
    glRectf(-1, -1, 1, 1);
    EXPECT_TRUE(pixel_is(0, 0, kWhite));
}

}  // namespace
}  // namespace rastrum::test

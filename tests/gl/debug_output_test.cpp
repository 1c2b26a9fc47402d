#include <array>
#include <string>
#include <vector>

#include "gl/support/gl_test.h"

namespace rastrum::test {
namespace {

class DebugOutput : public GlTest {
protected:
    DebugOutput() : GlTest({}, {EGL_OPENGL_API, {EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE}}) {}

    static std::vector<std::string> take_log() {
        std::vector<std::string> log;
        std::array<char, 256> text{};
        while (glGetDebugMessageLog(1, text.size(), nullptr, nullptr, nullptr, nullptr, nullptr, text.data()) != 0)
            log.emplace_back(text.data());
        return log;
    }

    static void insert(GLuint id, GLenum severity, const char* text) {
        glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_OTHER, id, severity, -1, text);
    }

    static std::string label_of_texture(GLuint name) {
        std::array<char, 32> text{};
        glGetObjectLabel(GL_TEXTURE, name, text.size(), nullptr, text.data());
        return text.data();
    }
};

TEST_F(DebugOutput, SaysWhatWasWrongWithACall) {
    glLineWidth(-1);
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
    const std::vector<std::string> log = take_log();
    ASSERT_EQ(log.size(), 1U);
    EXPECT_TRUE(log[0].starts_with("GL_INVALID_VALUE in glLineWidth: width")) << log[0];
}

TEST_F(DebugOutput, FollowsTheLatestFilterThatCoversAMessage) {
    const GLuint id = 7;
    insert(1, GL_DEBUG_SEVERITY_LOW, "low starts off");
    glDebugMessageControl(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_OTHER, GL_DONT_CARE, 1, &id, GL_FALSE);
    insert(id, GL_DEBUG_SEVERITY_HIGH, "its id is off");
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_HIGH, 0, nullptr, GL_TRUE);
    insert(id, GL_DEBUG_SEVERITY_HIGH, "high");
    insert(id, GL_DEBUG_SEVERITY_MEDIUM, "its id is still off");
    EXPECT_EQ(take_log(), std::vector<std::string>{"high"});
}

TEST_F(DebugOutput, EndsALabelWithItsObject) {
    glBindTexture(GL_TEXTURE_2D, 5);
    glObjectLabel(GL_TEXTURE, 5, -1, "bricks");
    EXPECT_EQ(label_of_texture(5), "bricks");
    const GLuint name = 5;
    glDeleteTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, 5);
    EXPECT_EQ(label_of_texture(5), "");
}

}  // namespace
}  // namespace rastrum::test

// Contexts that meet on several threads, or change at awkward moments.
#include <atomic>
#include <thread>

#include "gl/support/gl_test.h"

namespace rastrum::test {
namespace {

using Contexts = GlTest;

constexpr GLuint kTexture = 1;

void give_green_image(int side) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &kGreen);
}

void enable_texture() {
    glBindTexture(GL_TEXTURE_2D, kTexture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glEnable(GL_TEXTURE_2D);
}

TEST_F(Contexts, BindingShowsTheWorkOfOneThatHasEnded) {
    enable_texture();
    glRectf(-1, -1, 1, 1);
    std::jthread([&] {
        const GlContext own({}, &context);
        glBindTexture(GL_TEXTURE_2D, kTexture);
        give_green_image(1);
    }).join();
    glBindTexture(GL_TEXTURE_2D, kTexture);
    glRectf(-1, -1, 1, 1);
    EXPECT_TRUE(all_pixels_are(kGreen));
}

TEST_F(Contexts, OneThreadMayResizeATextureThatAnotherDrawsWith) {
    enable_texture();
    std::atomic<bool> is_loading = true;
    std::jthread loader([&] {
        const GlContext own({}, &context);
        glBindTexture(GL_TEXTURE_2D, kTexture);
        for (int i = 0; i < 5000; ++i) give_green_image(1 + i % 8);
        is_loading = false;
    });
    while (is_loading) {
        glBindTexture(GL_TEXTURE_2D, kTexture);
        glBegin(GL_POINTS);  // It looks the texture up, and reads no texel.
        glEnd();
    }
    loader.join();
    glBindTexture(GL_TEXTURE_2D, kTexture);
    glRectf(-1, -1, 1, 1);
    EXPECT_TRUE(all_pixels_are(kGreen));
}

TEST_F(Contexts, ThreadsThatCompeteForOneLeaveItsOwnerAlone) {
    eglMakeCurrent(context.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    const auto compete = [&] {
        for (int turns = 0; turns < 100;) {
            if (!eglMakeCurrent(context.display, context.surface, context.surface, context.context)) continue;
            glClear(GL_COLOR_BUFFER_BIT);
            glRectf(-1, -1, -0.9F, -0.9F);
            EXPECT_TRUE(pixel_is(0, 0, kWhite));
            eglMakeCurrent(context.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            ++turns;
        }
    };
    const std::jthread first(compete), second(compete);
}

TEST_F(Contexts, OneThatIsPutDownInsideAPrimitiveGoesOnWorking) {
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < 4; ++i) glVertex2i(i % 2, i / 2);
    { const GlContext other({8, 8}); }
    context.make_current();
    for (int i = 0; i < 2; ++i) glVertex2i(-i, -1);
    glEnd();
    glRectf(-1, -1, 1, 1);
    EXPECT_TRUE(all_pixels_are(kWhite));
}

}  // namespace
}  // namespace rastrum::test

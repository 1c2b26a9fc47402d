// Pixels that nothing would change are copied into the framebuffer. That must give the bytes of drawing them.
#include <functional>

#include "helpers.h"

namespace rastrum::test {
namespace {

class DirectCopy : public GlTest {
protected:
    // An alpha test that passes everything is enough to make it a draw.
    static void expect_same_as_drawn(const std::function<void()>& command) {
        std::array<std::vector<Color>, 2> pictures;
        for (const bool drawn : {false, true}) {
            glPushAttrib(GL_ALL_ATTRIB_BITS);
            draw_pixels_at(0, 0, kSize, kSize, noise(kSize, kSize, 7));
            if (drawn) glEnable(GL_ALPHA_TEST);
            command();
            glPopAttrib();
            pictures[drawn] = read_pixels();
        }
        EXPECT_TRUE(pictures[0] == pictures[1]);
        EXPECT_FALSE(pictures[0] == noise(kSize, kSize, 7));
    }
};

TEST_F(DirectCopy, OfClientPixels) {
    const std::vector<Color> image = noise(52, 47);
    for (const GLenum format : {GL_RGBA, GL_BGRA, GL_RGB, GL_LUMINANCE_ALPHA, GL_ALPHA, GL_GREEN}) {
        for (const auto& place : {std::array{0.0F, 0.0F, 1.0F}, {-7.5F, 20.3F, 1}, {30.6F, 70.5F, -1}, {3, 50, -1}}) {
            expect_same_as_drawn([&] {
                glEnable(GL_SCISSOR_TEST);
                glScissor(2, 3, 60, 58);
                glWindowPos2f(place[0], place[1]);
                glPixelZoom(1, place[2]);
                glDrawPixels(52, 47, format, GL_UNSIGNED_BYTE, image.data());
            });
        }
    }
}

TEST_F(DirectCopy, IntoSrgbWhetherOrNotItIsEncoded) {
    new_framebuffer(kSize, kSize, 0, GL_SRGB8_ALPHA8);
    for (const bool encodes : {false, true}) {
        expect_same_as_drawn([&] {
            if (encodes) glEnable(GL_FRAMEBUFFER_SRGB);
            draw_pixels_at(1, 2, 50, 50, noise(50, 50));
            glCopyPixels(30, 30, 20, 20, GL_COLOR);
        });
    }
}

TEST_F(DirectCopy, WithinTheFramebuffer) {
    for (const auto& place : {std::array{0, 0, 33, 34}, {5, 6, 8, 4}, {-4, 50, 20, 20}, {10, 10, -9, 45}}) {
        expect_same_as_drawn([&] {
            glWindowPos2i(place[2], place[3]);
            glCopyPixels(place[0], place[1], 30, 29, GL_COLOR);
        });
    }
}

// A colour mask makes it a draw.
TEST_F(DirectCopy, OfTheAccumulationBuffer) {
    draw_pixels_at(0, 0, kSize, kSize, noise(kSize, kSize));
    glAccum(GL_LOAD, 1.37F);
    glAccum(GL_ADD, -0.2F);
    glAccum(GL_RETURN, 1);
    const std::vector<Color> copied = read_pixels();
    clear_to(kBlue);
    for (const bool red : {true, false}) {
        glColorMask(red, !red, !red, !red);
        glAccum(GL_RETURN, 1);
    }
    EXPECT_TRUE(read_pixels() == copied);
}

}  // namespace
}  // namespace rastrum::test

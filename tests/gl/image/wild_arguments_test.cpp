// Random calls with arguments at the edges of their ranges. Pixel buffers stand in for memory, so each call has either
// a meaning or an error, and none may take the process down.
#include <array>
#include <climits>
#include <cmath>
#include <functional>
#include <random>

#include "helpers.h"

namespace rastrum::test {
namespace {

class WildArguments : public GlTest, public testing::WithParamInterface<int> {
protected:
    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[random_() % choices.size()];
    }

    int number() {
        return random_() % 8 ? pick({0, 0, 1, 2, 3, 4, 4, 8, 70})
                             : pick({INT_MIN, -70, -1, 16387, INT_MAX - 1, INT_MAX});
    }
    int small() { return random_() % 4 ? 0 : number(); }
    float real() { return pick<float>({0, 1, 1, -1, 0.3F, 2, 40, 1e-30F, -1e30F, INFINITY, NAN}); }
    GLenum target() { return pick<GLenum>({GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_3D}); }
    GLenum attachment() { return pick<GLenum>({GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT}); }
    GLbitfield buffers() {
        return pick<GLbitfield>({GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT});
    }
    GLenum internal() {
        return pick<GLenum>({GL_RGBA, GL_LUMINANCE16, GL_RGB16, GL_DEPTH24_STENCIL8, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT});
    }
    GLenum format() { return pick<GLenum>({GL_RGB, GL_LUMINANCE, GL_COLOR_INDEX, GL_STENCIL_INDEX, GL_DEPTH_STENCIL}); }
    GLenum type() { return pick<GLenum>({GL_UNSIGNED_BYTE, GL_SHORT, GL_FLOAT, GL_BITMAP, GL_UNSIGNED_INT_24_8}); }

    using Calls = std::vector<std::function<void()>>;

    Calls texture_calls() {
        return {
            [this] {
                glTexImage2D(target(), small(), internal(), number(), number(), small(), format(), type(), nullptr);
            },
            [this] {
                glTexImage3D(GL_TEXTURE_3D, small(), GL_RGB, number(), number(), number(), small(), GL_RGB, type(),
                             nullptr);
            },
            [this] {
                glTexSubImage2D(target(), small(), small(), small(), number(), number(), format(), type(), nullptr);
            },
            [this] {
                glCopyTexImage2D(target(), small(), internal(), number(), number(), number(), number(), small());
            },
            [this] {
                glCopyTexSubImage2D(target(), small(), small(), small(), number(), number(), number(), number());
            },
            [this] { glGetTexImage(target(), small(), format(), type(), nullptr); },
            [this] { glGenerateMipmap(target()); },
            [this] {
                glTexParameteri(target(), pick<GLenum>({GL_TEXTURE_BASE_LEVEL, GL_GENERATE_MIPMAP}), small());
            },
            [this] {
                glTexParameterf(target(), pick<GLenum>({GL_TEXTURE_LOD_BIAS, GL_TEXTURE_MIN_LOD}), real());
            },
            [this] { textured_rectangle(-1, -1, 1, 1, real(), real()); },
        };
    }

    Calls pixel_calls() {
        return {
            [this] {
                glPixelStorei(GL_UNPACK_SWAP_BYTES + random_() % 5 + pick({0, 16}), small());
            },
            [this] {
                glPixelTransferf(pick<GLenum>({GL_INDEX_SHIFT, GL_MAP_COLOR, GL_RED_SCALE, GL_DEPTH_BIAS}), real());
            },
            [this] { glPixelZoom(real(), real()); },
            [this] { glWindowPos2f(real(), real()); },
            [this] { glDrawPixels(number(), number(), format(), type(), nullptr); },
            [this] { glReadPixels(number(), number(), number(), number(), format(), type(), nullptr); },
            [this] {
                glCopyPixels(number(), number(), number(), number(), pick<GLenum>({GL_COLOR, GL_DEPTH_STENCIL}));
            },
            [this] { glBitmap(number(), number(), real(), real(), real(), real(), nullptr); },
        };
    }

    Calls framebuffer_calls() {
        return {
            [this] {
                glBindFramebuffer(pick<GLenum>({GL_READ_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER}), random_() % 4);
            },
            [this] { glFramebufferTexture2D(GL_FRAMEBUFFER, attachment(), GL_TEXTURE_2D, random_() % 2, small()); },
            [this] {
                glBlitFramebuffer(small(), small(), number(), number(), small(), small(), number(), number(), buffers(),
                                  GL_NEAREST);
            },
            [this] { glScissor(small(), small(), number(), number()); },
            [this] { glClear(buffers() | GL_ACCUM_BUFFER_BIT); },
            [this] { glAccum(GL_ACCUM + random_() % 5, real()); },
        };
    }

private:
    std::mt19937 random_{unsigned(GetParam())};
};

TEST_P(WildArguments, LeaveTheContextWorking) {
    new_texture();
    new_framebuffer(70, 8);
    new_framebuffer(70, 8, 4);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_SCISSOR_TEST);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 1);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 1);
    glBufferData(GL_PIXEL_PACK_BUFFER, 40000, noise(100, 100).data(), GL_STREAM_COPY);

    std::mt19937 random(GetParam());
    const std::array groups{texture_calls(), pixel_calls(), framebuffer_calls()};
    int accepted = 0;
    for (int i = 0; i < 20000; ++i) {
        const Calls& calls = groups[random() % groups.size()];
        calls[random() % calls.size()]();
        accepted += glGetError() == GL_NO_ERROR;
    }
    EXPECT_GT(accepted, 5000);

    glPopClientAttrib();
    glPopAttrib();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    const std::vector<Color> image = noise(kSize, kSize);
    draw_pixels_at(0, 0, kSize, kSize, image);
    EXPECT_TRUE(read_pixels() == image);
}

INSTANTIATE_TEST_SUITE_P(Seeds, WildArguments, testing::Range(0, 4), testing::PrintToStringParamName());

}  // namespace
}  // namespace rastrum::test

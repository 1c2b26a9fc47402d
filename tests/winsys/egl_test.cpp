// EGL with no window system.
#include <vector>

#include "winsys/egl_support.h"

namespace rastrum::test {
namespace {

class Egl : public GlTest {
protected:
    std::vector<EGLConfig> choose(std::vector<EGLint> wishes) const {
        wishes.insert(wishes.end(), {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE});
        std::vector<EGLConfig> configs(256);
        EGLint count = 0;
        eglChooseConfig(display, wishes.data(), configs.data(), 256, &count);
        configs.resize(count);
        return configs;
    }

    EGLSurface make_pbuffer(std::vector<EGLint> attributes) const {
        attributes.push_back(EGL_NONE);
        return eglCreatePbufferSurface(display, config, attributes.data());
    }

    EGLContext make_context(std::vector<EGLint> attributes) const {
        attributes.push_back(EGL_NONE);
        return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
    }

    EGLDisplay display = context.display;
    EGLConfig config = choose_config(display);
};

TEST_F(Egl, HasOneSoftwareDeviceThatNeedsNoSurface) {
    const auto query_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICEATTRIBEXTPROC>(eglGetProcAddress("eglQueryDeviceAttribEXT"));
    EGLDeviceEXT devices[4];
    EGLint count = 0, major = 0, minor = 0;
    ASSERT_TRUE(query_devices(4, devices, &count));
    ASSERT_EQ(count, 1);
    EGLAttrib cuda_device = 0;
    EXPECT_EGL_FAILURE(query(devices[0], EGL_CUDA_DEVICE_NV, &cuda_device), EGL_BAD_ATTRIBUTE);

    EGLDisplay on_device = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[0], nullptr);
    EXPECT_EQ(on_device, eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[0], nullptr));
    ASSERT_TRUE(eglInitialize(on_device, &major, &minor));
    EXPECT_EQ(major * 10 + minor, 15);
    EGLContext bare = eglCreateContext(on_device, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
    ASSERT_TRUE(eglMakeCurrent(on_device, EGL_NO_SURFACE, EGL_NO_SURFACE, bare));
    EXPECT_EQ(glCheckFramebufferStatus(GL_FRAMEBUFFER), GLenum{GL_FRAMEBUFFER_UNDEFINED});
    eglTerminate(on_device);
}

TEST_F(Egl, EveryConfigDrawsWithTheBuffersThatItClaims) {
    const std::vector<EGLConfig> configs = choose({});
    ASSERT_EQ(configs.size(), 36U);
    for (EGLConfig each : configs) {
        SCOPED_TRACE(config_value(display, each, EGL_CONFIG_ID));
        config = each;
        EGLSurface surface = make_pbuffer({EGL_WIDTH, kSize, EGL_HEIGHT, kSize});
        ASSERT_TRUE(eglMakeCurrent(display, surface, surface, context.context));
        EXPECT_EQ(gl_integer(GL_GREEN_BITS), config_value(display, each, EGL_GREEN_SIZE));
        EXPECT_EQ(gl_integer(GL_ALPHA_BITS), config_value(display, each, EGL_ALPHA_SIZE));
        EXPECT_EQ(gl_integer(GL_DEPTH_BITS), config_value(display, each, EGL_DEPTH_SIZE));
        EXPECT_EQ(gl_integer(GL_STENCIL_BITS), config_value(display, each, EGL_STENCIL_SIZE));
        EXPECT_EQ(gl_integer(GL_SAMPLES), config_value(display, each, EGL_SAMPLES));
        draw_quarter();
        EXPECT_TRUE(shows_quarter());
        eglDestroySurface(display, surface);
    }
}

TEST_F(Egl, SortsConfigsAsSpecified) {
    const auto best = [&](const std::vector<EGLint>& wishes, EGLint attribute) {
        return config_value(display, choose(wishes).at(0), attribute);
    };
    EXPECT_EQ(best({}, EGL_BUFFER_SIZE), 16);
    EXPECT_EQ(best({EGL_RED_SIZE, 1}, EGL_BUFFER_SIZE), 24);
    EXPECT_EQ(best({EGL_DEPTH_SIZE, 1}, EGL_DEPTH_SIZE), 16);
    EXPECT_EQ(best({EGL_SAMPLES, 3}, EGL_SAMPLES), 4);
    EXPECT_EQ(choose({EGL_CONFIG_ID, config_value(display, config, EGL_CONFIG_ID), EGL_RED_SIZE, 99}),
              std::vector{config});
    EXPECT_TRUE(choose({EGL_SAMPLES, 16}).empty());
    EXPECT_TRUE(choose({EGL_WIDTH, 1}).empty());
    EXPECT_EQ(eglGetError(), EGL_BAD_ATTRIBUTE);
}

TEST_F(Egl, ChecksAPbuffersAttributes) {
    EXPECT_EGL_FAILURE(make_pbuffer({EGL_WIDTH, -1}), EGL_BAD_PARAMETER);
    EXPECT_EGL_FAILURE(make_pbuffer({EGL_WIDTH, 100000}), EGL_BAD_ALLOC);
    EXPECT_EGL_FAILURE(make_pbuffer({EGL_RED_SIZE, 8}), EGL_BAD_ATTRIBUTE);
    EXPECT_EGL_FAILURE(make_pbuffer({EGL_TEXTURE_TARGET, EGL_TEXTURE_2D}), EGL_BAD_MATCH);
    EXPECT_EQ(surface_value(display, make_pbuffer({EGL_WIDTH, 100000, EGL_LARGEST_PBUFFER, EGL_TRUE}), EGL_WIDTH),
              config_value(display, config, EGL_MAX_PBUFFER_WIDTH));
    EXPECT_EGL_FAILURE(eglCreateWindowSurface(display, config, 1, nullptr), EGL_BAD_NATIVE_WINDOW);
}

TEST_F(Egl, DrawsNothingOnAnEmptyPbuffer) {
    EGLSurface empty = make_pbuffer({});
    ASSERT_TRUE(eglMakeCurrent(display, empty, empty, context.context));
    draw_quarter();
    EXPECT_TRUE(eglSwapBuffers(display, empty));
    EXPECT_EQ(count_pixels(kRed), 0);
}

TEST_F(Egl, APbufferHasOneColorBufferThatSwapsLeaveAlone) {
    draw_quarter();
    ASSERT_TRUE(eglSwapBuffers(display, context.surface));
    for (const GLenum buffer : {GL_FRONT, GL_BACK}) {
        glReadBuffer(buffer);
        EXPECT_TRUE(shows_quarter());
    }
}

TEST_F(Egl, ReadsOneSurfaceWhileItDrawsOnAnother) {
    clear_to(kGreen);
    EGLSurface other = make_pbuffer({EGL_WIDTH, kSize, EGL_HEIGHT, kSize});
    ASSERT_TRUE(eglMakeCurrent(display, other, context.surface, context.context));
    clear_to(kRed);
    EXPECT_TRUE(all_pixels_are(kGreen));
}

TEST_F(Egl, BindsAPbufferAsATexture) {
    EGLSurface source = make_pbuffer({EGL_WIDTH, kSize, EGL_HEIGHT, kSize, EGL_TEXTURE_FORMAT, EGL_TEXTURE_RGBA,
                                      EGL_TEXTURE_TARGET, EGL_TEXTURE_2D});
    ASSERT_TRUE(eglMakeCurrent(display, source, source, context.context));
    draw_quarter();
    const std::vector<Color> drawn = read_pixels();
    context.make_current();
    ASSERT_TRUE(eglBindTexImage(display, source, EGL_BACK_BUFFER));
    EXPECT_EGL_FAILURE(eglBindTexImage(display, source, EGL_BACK_BUFFER), EGL_BAD_ACCESS);
    std::vector<Color> texels(drawn.size());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    EXPECT_EQ(texels, drawn);
    EXPECT_TRUE(all_pixels_are(kClear));
    EXPECT_TRUE(eglReleaseTexImage(display, source, EGL_BACK_BUFFER));
}

TEST_F(Egl, RefusesVersionsThatItLacks) {
    EXPECT_TRUE(make_context({EGL_CONTEXT_MAJOR_VERSION, 1, EGL_CONTEXT_MINOR_VERSION, 5}));
    EXPECT_EGL_FAILURE(make_context({EGL_CONTEXT_MAJOR_VERSION, 1, EGL_CONTEXT_MINOR_VERSION, 6}), EGL_BAD_MATCH);
    EXPECT_EGL_FAILURE(make_context({EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 6}), EGL_BAD_MATCH);
    EXPECT_EGL_FAILURE(make_context({EGL_CONTEXT_MAJOR_VERSION, -1}), EGL_BAD_MATCH);
    EXPECT_EGL_FAILURE(make_context({EGL_WIDTH, 1}), EGL_BAD_ATTRIBUTE);
}

TEST_F(Egl, SharesObjects) {
    glNewList(1, GL_COMPILE);
    draw_quarter();
    glEndList();
    const GlContext stranger;
    EXPECT_FALSE(glIsList(1));
    const GlContext partner({}, &context);
    glCallList(1);
    EXPECT_TRUE(shows_quarter());
}

TEST_F(Egl, FencesAreSignalled) {
    draw_quarter();
    EGLSync fence = eglCreateSync(display, EGL_SYNC_FENCE, nullptr);
    EXPECT_EQ(eglClientWaitSync(display, fence, 0, EGL_FOREVER), EGL_CONDITION_SATISFIED);
    EXPECT_TRUE(eglWaitSync(display, fence, 0));
    EGLAttrib status = 0;
    EXPECT_TRUE(eglGetSyncAttrib(display, fence, EGL_SYNC_STATUS, &status));
    EXPECT_EQ(status, EGL_SIGNALED);
    EXPECT_TRUE(eglDestroySync(display, fence));
    EXPECT_EGL_FAILURE(eglDestroySync(display, fence), EGL_BAD_PARAMETER);
}

TEST(EglLifetime, WhatIsCurrentOutlivesTerminate) {
    const GlContext stale;
    EGLConfig config = choose_config(stale.display);
    draw_quarter();
    ASSERT_TRUE(eglTerminate(stale.display));
    EXPECT_TRUE(shows_quarter());
    EXPECT_EGL_FAILURE(eglCreateContext(stale.display, config, EGL_NO_CONTEXT, nullptr), EGL_NOT_INITIALIZED);
    EXPECT_EGL_FAILURE(eglDestroyContext(stale.display, stale.context), EGL_NOT_INITIALIZED);
    EXPECT_TRUE(eglMakeCurrent(stale.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
    EXPECT_EGL_FAILURE(eglMakeCurrent(open_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, stale.context), EGL_BAD_CONTEXT);
    EXPECT_EGL_FAILURE(eglDestroySurface(stale.display, stale.surface), EGL_BAD_SURFACE);
}

}  // namespace
}  // namespace rastrum::test

#include <algorithm>
#include <chrono>
#include <thread>

#include "winsys/x_server.h"

// After Xlib.
#include <X11/Xmd.h>
// After Xmd.h.
#include <GL/glxproto.h>

namespace rastrum::test {
namespace {

using namespace std::chrono_literals;

class Glx : public XTest {
protected:
    using XTest::XTest;

    ~Glx() override {
        if (!x) return;
        glXMakeCurrent(x, None, nullptr);
        if (context) glXDestroyContext(x, context);
    }

    GLXFBConfig choose(std::vector<int> wishes) {
        wishes.push_back(None);
        int count = 0;
        GLXFBConfig* configs = glXChooseFBConfig(x, 0, wishes.data(), &count);
        GLXFBConfig best = configs ? configs[0] : nullptr;
        XFree(configs);
        return best;
    }

    int value_of(GLXFBConfig config, int attribute) {
        int value = -1;
        glXGetFBConfigAttrib(x, config, attribute, &value);
        return value;
    }

    void bind(GLXFBConfig config, GLXDrawable drawable) {
        if (context) glXDestroyContext(x, context);
        context = glXCreateNewContext(x, config, GLX_RGBA_TYPE, nullptr, True);
        ASSERT_TRUE(glXMakeContextCurrent(x, drawable, drawable, context));
        ASSERT_TRUE(std::string(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).starts_with("Rastrum"));
    }

    Window open_window(const std::vector<int>& wishes = {GLX_DOUBLEBUFFER, True}, int width = kSize,
                       int height = kSize) {
        GLXFBConfig config = choose(wishes);
        XVisualInfo* visual = glXGetVisualFromFBConfig(x, config);
        const Window window = make_window(width, height, visual);
        XFree(visual);
        bind(config, window);
        return window;
    }

    bool is_all(Drawable drawable, Color color) {
        const std::vector<Color> pixels = shown(drawable);
        return !pixels.empty() && std::ranges::count(pixels, color) == std::ssize(pixels);
    }

    GLXContext context = nullptr;
};

class Presentation : public testing::WithParamInterface<ServerKind>, public Glx {
protected:
    Presentation() : Glx(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(Servers, Presentation,
                         testing::Values(ServerKind{24, true}, ServerKind{24, false}, ServerKind{16, true}),
                         testing::PrintToStringParamName());

TEST_P(Presentation, ShowsEachFrameAndKeepsItAsTheFrontBuffer) {
    for (const int samples : {0, 4}) {
        const Window window = open_window({GLX_DOUBLEBUFFER, True, GLX_SAMPLES, samples}, 1022, 698);
        for (const Color color : {kGreen, kWhite, kGreen}) {
            draw_quarter();
            glXSwapBuffers(x, window);
            clear_to(color);
            glFinish();
            EXPECT_TRUE(shows_quarter_on(window));
            glXSwapBuffers(x, window);
            clear_to(kBlack);
            EXPECT_TRUE(is_all(window, color));
            glReadBuffer(GL_FRONT);
            EXPECT_TRUE(all_pixels_are(color));
        }
    }
}

TEST_P(Presentation, ShowsTheFrontBufferOnFlush) {
    for (const int double_buffered : {False, True}) {
        const Window window = open_window({GLX_DOUBLEBUFFER, double_buffered});
        glDrawBuffer(GL_FRONT);
        draw_quarter();
        glFlush();
        EXPECT_TRUE(shows_quarter_on(window));
    }
}

TEST_P(Presentation, FollowsAResize) {
    const Window window = open_window();
    for (const int side : {300, 38, 700}) {
        glXSwapBuffers(x, window);
        XResizeWindow(x, window, side, side + 2);
        glViewport(0, 0, side, side + 2);
        draw_quarter();
        glXSwapBuffers(x, window);
        EXPECT_TRUE(shows_quarter_on(window)) << side;
    }
    // A program that wakes to redraw need not call glViewport first.
    XResizeWindow(x, window, 800, 800);
    std::this_thread::sleep_for(10ms);
    clear_to(kGreen);
    glXSwapBuffers(x, window);
    EXPECT_TRUE(is_all(window, kGreen));
}

TEST_P(Presentation, ASingleBufferKeepsItsPictureAsItGrows) {
    const Window window = open_window({GLX_DOUBLEBUFFER, False});
    draw_quarter();
    XResizeWindow(x, window, 200, 200);
    glFlush();
    EXPECT_TRUE(shows_quarter());
    clear_to(kGreen);
    glFlush();
    EXPECT_TRUE(is_all(window, kGreen));
}

TEST_P(Presentation, OutlivesItsWindowAndItsDisplay) {
    const Window window = open_window();
    glXSwapBuffers(x, window);
    XDestroyWindow(x, window);
    for (int frame = 0; frame < 3; ++frame) {
        glViewport(0, 0, kSize, kSize);
        draw_quarter();
        EXPECT_TRUE(shows_quarter());
        glXSwapBuffers(x, window);
    }
    EXPECT_EQ(take_error(), 0);
    XCloseDisplay(x);
    x = XOpenDisplay(name.c_str());
    const Window next = open_window();
    draw_quarter();
    glXSwapBuffers(x, next);
    EXPECT_TRUE(shows_quarter_on(next));
}

TEST_P(Presentation, MixesWithXOnAPixmap) {
    const Pixmap pixmap = XCreatePixmap(x, DefaultRootWindow(x), kSize, kSize, DefaultDepth(x, 0));
    const auto fill = [&](unsigned long pixel, int top) {
        XSetForeground(x, DefaultGC(x, 0), pixel);
        XFillRectangle(x, pixmap, DefaultGC(x, 0), 0, top, kSize, kSize);
    };
    fill(DefaultVisual(x, 0)->blue_mask, 0);
    GLXFBConfig config = choose({GLX_DRAWABLE_TYPE, GLX_PIXMAP_BIT});
    bind(config, glXCreatePixmap(x, config, pixmap, nullptr));
    glColor3f(1, 0, 0);
    glRectf(-1, -1, 0, 0);
    glXWaitGL();
    EXPECT_TRUE(shows_quarter_on(pixmap));
    fill(DefaultVisual(x, 0)->green_mask, kSize - 1);
    glXWaitX();
    EXPECT_TRUE(pixels_are(0, 0, kSize, 1, kGreen));
    EXPECT_TRUE(pixel_is(0, 1, kRed));
}

TEST_F(Glx, AVisualHasTheConfigThatWasAskedFor) {
    int wishes[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_DEPTH_SIZE, 1, GLX_ACCUM_RED_SIZE, 1, None};
    XVisualInfo* visual = glXChooseVisual(x, 0, wishes);
    ASSERT_NE(visual, nullptr);
    context = glXCreateContext(x, visual, nullptr, True);
    ASSERT_TRUE(glXMakeCurrent(x, make_window(kSize, kSize, visual), context));
    XFree(visual);
    EXPECT_EQ(gl_integer(GL_DOUBLEBUFFER), 1);
    EXPECT_EQ(gl_integer(GL_DEPTH_BITS), 24);
    EXPECT_EQ(gl_integer(GL_STENCIL_BITS), 0);
    EXPECT_EQ(gl_integer(GL_ACCUM_RED_BITS), 32);
    EXPECT_EQ(glXChooseVisual(x, 0, wishes + 1), nullptr) << "colour index";

    EXPECT_EQ(value_of(choose({}), GLX_BUFFER_SIZE), 24);
    EXPECT_EQ(value_of(choose({}), GLX_DEPTH_SIZE), 0);
    EXPECT_EQ(value_of(choose({GLX_SAMPLE_BUFFERS, 1}), GLX_SAMPLES), 2);
    EXPECT_EQ(choose({GLX_X_VISUAL_TYPE, GLX_DIRECT_COLOR}), nullptr);
    EXPECT_EQ(choose({GLX_STEREO, True}), nullptr);
}

TEST_F(Glx, APbufferSwapsAndIsForgotten) {
    GLXFBConfig config = choose({GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_DOUBLEBUFFER, True});
    const int size[] = {GLX_PBUFFER_WIDTH, kSize, GLX_PBUFFER_HEIGHT, kSize, None};
    const GLXPbuffer pbuffer = glXCreatePbuffer(x, config, size);
    bind(config, pbuffer);
    EXPECT_EQ(gl_integer(GL_GREEN_BITS), 6);
    draw_quarter();
    glXSwapBuffers(x, pbuffer);
    glXDestroyPbuffer(x, pbuffer);
    glReadBuffer(GL_FRONT);
    EXPECT_TRUE(shows_quarter());
    glXDestroyPbuffer(x, pbuffer);
    EXPECT_EQ(take_error(), glx_error_base() + GLXBadPbuffer);
}

TEST_F(Glx, AGlxWindowSharesItsBuffersAndItsLifeWithTheXWindow) {
    GLXFBConfig config = choose({GLX_DOUBLEBUFFER, True});
    const Window window = make_window(kSize, kSize);
    const GLXWindow drawable = glXCreateWindow(x, config, window, nullptr);
    bind(config, drawable);
    draw_quarter();
    glXSwapBuffers(x, window);
    EXPECT_TRUE(shows_quarter_on(window));
    XDestroyWindow(x, window);
    glXDestroyWindow(x, drawable);
    EXPECT_EQ(take_error(), glx_error_base() + GLXBadWindow);
}

TEST_F(Glx, RefusesWithAnXError) {
    const auto create = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(
        glXGetProcAddress(reinterpret_cast<const GLubyte*>("glXCreateContextAttribsARB")));
    const auto error_for = [&](int major, int minor) {
        const int version[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, major, GLX_CONTEXT_MINOR_VERSION_ARB, minor, None};
        context = create(x, choose({}), nullptr, True, version);
        return take_error();
    };
    EXPECT_EQ(error_for(4, 5), glx_error_base() + GLXBadFBConfig);
    EXPECT_EQ(error_for(1, 7), BadMatch);
    EXPECT_EQ(error_for(1, 5), 0);
    EXPECT_FALSE(glXMakeCurrent(x, 0x1234567, context));
    EXPECT_EQ(take_error(), glx_error_base() + GLXBadDrawable);
}

TEST_F(Glx, CopiesTheStateThatIsNamed) {
    const Window window = open_window();
    glLineWidth(3);
    glPointSize(4);
    GLXContext copy = glXCreateNewContext(x, choose({GLX_DOUBLEBUFFER, True}), GLX_RGBA_TYPE, nullptr, True);
    glXCopyContext(x, context, copy, GL_LINE_BIT);
    ASSERT_TRUE(glXMakeCurrent(x, window, copy));
    EXPECT_EQ(gl_integer(GL_LINE_WIDTH), 3);
    EXPECT_EQ(gl_integer(GL_POINT_SIZE), 1);
    glXCopyContext(x, context, copy, GL_LINE_BIT);
    EXPECT_EQ(take_error(), BadAccess);
    glXDestroyContext(x, copy);
}

TEST_F(Glx, AFontsListsDrawAsTheServerDoes) {
    const std::string text = "gQ j_%";
    const Window window = open_window();
    const Font font = XLoadFont(x, "fixed");
    XSetFont(x, DefaultGC(x, 0), font);
    XSetForeground(x, DefaultGC(x, 0), BlackPixel(x, 0));
    XFillRectangle(x, window, DefaultGC(x, 0), 0, 0, kSize, kSize);
    XSetForeground(x, DefaultGC(x, 0), WhitePixel(x, 0));
    XDrawString(x, window, DefaultGC(x, 0), 5, kSize - 20, text.data(), int(text.size()));

    glPixelStorei(GL_UNPACK_ROW_LENGTH, 77);
    glXUseXFont(font, ' ', 96, 1000 + ' ');
    EXPECT_EQ(gl_integer(GL_UNPACK_ROW_LENGTH), 77);
    clear_to(kBlack);
    glWindowPos2i(5, 20);
    glListBase(1000);
    glCallLists(int(text.size()), GL_UNSIGNED_BYTE, text.data());
    EXPECT_GT(count_pixels(kWhite), 30);
    EXPECT_TRUE(read_pixels() == shown(window));
}

class Glxgears : public XTest {
protected:
    template <class Condition>
    static bool eventually(Condition holds) {
        const auto deadline = std::chrono::steady_clock::now() + 20s;
        while (!holds()) {
            if (std::chrono::steady_clock::now() > deadline) return false;
            std::this_thread::sleep_for(20ms);
        }
        return true;
    }

    Window top_window() {
        Window unused = None, *children = nullptr;
        unsigned count = 0;
        XQueryTree(x, DefaultRootWindow(x), &unused, &unused, &children, &count);
        const Window top = count ? children[0] : None;
        XFree(children);
        return top;
    }

    // The red gear covers about a seventh of a square window.
    bool shows_gears(int side) {
        const std::vector<Color> screen = shown(DefaultRootWindow(x));
        const auto red = std::ranges::count_if(screen, [](Color c) { return c.r > 30 && c.r > 4 * c.g && c.b == 0; });
        return red > side * side / 10 && red < side * side / 3;
    }
};

TEST_F(Glxgears, TurnsAndSurvivesAResize) {
    const Child gears({std::string(RASTRUM_BUILD) + "/bin/rastrum", "run", "--", "glxgears", "-display", name});
    ASSERT_TRUE(eventually([&] { return shows_gears(300); }));
    const Window window = top_window();
    for (const int side : {700, 150}) {
        XResizeWindow(x, window, side, side);
        ASSERT_TRUE(eventually([&] { return shows_gears(side); })) << side;
        const std::vector<Color> earlier = shown(window);
        EXPECT_TRUE(eventually([&] { return shown(window) != earlier; }));
    }
    EXPECT_TRUE(gears.is_running());
}

}  // namespace
}  // namespace rastrum::test

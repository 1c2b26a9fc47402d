#include "cli/view/window.h"

#include <GLFW/glfw3.h>

#include <utility>

#include "rastrum/error.h"

namespace rastrum::cli {
namespace {

[[noreturn]] void fail_to_open() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw Error(std::string("cannot open a window: ") + (cause ? cause : "the cause is unknown") +
                "; `rastrum render` needs no display");
}

}  // namespace

Window::Window(const std::string& title, glm::ivec2 size, Listener listener) : listener_(std::move(listener)) {
    if (!glfwInit()) fail_to_open();
    glfwWindowHint(GLFW_DOUBLEBUFFER, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    window_ = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    if (!window_) fail_to_open();
    glfwGetCursorPos(window_, &pointer_.x, &pointer_.y);
    listen();
}

Window::~Window() { glfwTerminate(); }

Window& Window::of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

void Window::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { of(window).present(); });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) { of(window).move_pointer({x, y}); });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double up) { of(window).listener_.scrolled(up); });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned letter) { of(window).listener_.typed(letter); });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int, int) {
        if (key == GLFW_KEY_ESCAPE) of(window).close();
    });
}

void Window::move_pointer(Vec2 to) {
    const Vec2 from = std::exchange(pointer_, to);
    if (!is_dragging()) return;
    const bool is_shifted = glfwGetKey(window_, GLFW_KEY_LEFT_SHIFT) || glfwGetKey(window_, GLFW_KEY_RIGHT_SHIFT);
    int height = 0;
    glfwGetWindowSize(window_, nullptr, &height);
    listener_.dragged((to - from) / double(std::max(height, 1)),
                      is_shifted || !glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_LEFT));
}

glm::ivec2 Window::size() const {
    glm::ivec2 pixels(0);
    glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
    return pixels;
}

bool Window::is_open() const { return !glfwWindowShouldClose(window_); }

bool Window::is_dragging() const {
    return glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_LEFT) ||
           glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_RIGHT) ||
           glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_MIDDLE);
}

void Window::close() { glfwSetWindowShouldClose(window_, GLFW_TRUE); }

void Window::show(Image picture) {
    picture_ = std::move(picture);
    present();
}

#define RASTRUM_WINDOW_GL(name) reinterpret_cast<decltype(&(name))>(glfwGetProcAddress(#name))

void Window::present() {
    const glm::ivec2 pixels = size();
    glfwMakeContextCurrent(window_);
    RASTRUM_WINDOW_GL(glViewport)(0, 0, pixels.x, pixels.y);
    RASTRUM_WINDOW_GL(glRasterPos2i)(-1, 1);
    RASTRUM_WINDOW_GL(glPixelZoom)(float(pixels.x) / picture_.width(), -float(pixels.y) / picture_.height());
    RASTRUM_WINDOW_GL(glDrawPixels)
    (picture_.width(), picture_.height(), GL_RGBA, GL_UNSIGNED_BYTE, picture_.values().data());
    glfwSwapBuffers(window_);
    glfwMakeContextCurrent(nullptr);
}

#undef RASTRUM_WINDOW_GL

void Window::take_events(bool wait) { wait ? glfwWaitEvents() : glfwPollEvents(); }

}  // namespace rastrum::cli

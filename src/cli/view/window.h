#pragma once

#include <functional>
#include <string>

#include "rastrum/image.h"

struct GLFWwindow;

namespace rastrum::cli {

// A double-buffered window that shows pictures. Its context is current only inside `show`, so a renderer may have one.
class Window {
public:
    struct Listener {
        // In heights of the window, to the right and down.
        std::function<void(Vec2 drag, bool pans)> dragged;
        std::function<void(double notches)> scrolled;
        std::function<void(char32_t letter)> typed;
    };

    Window(const std::string& title, glm::ivec2 size, Listener listener);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    // In pixels; zero while it is minimised.
    glm::ivec2 size() const;
    bool is_open() const;
    bool is_dragging() const;
    void close();

    void show(Image picture);
    // Tells the listener what has happened. With `wait`, sleeps until something has.
    void take_events(bool wait);

private:
    static Window& of(GLFWwindow* window);
    void listen();
    void move_pointer(Vec2 to);
    void present();

    Listener listener_;
    GLFWwindow* window_ = nullptr;
    Image picture_{1, 1};
    Vec2 pointer_{0};
};

}  // namespace rastrum::cli

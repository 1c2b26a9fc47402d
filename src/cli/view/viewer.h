#pragma once

#include <chrono>

#include "cli/view/orbit.h"
#include "cli/view/window.h"
#include "rastrum/render.h"

namespace rastrum::cli {

// A shot in a window. It renders only when the camera, the time, the style or the size has changed.
class Viewer {
public:
    Viewer(Shot shot, Renderer& renderer, const std::string& title);

    // Until the window is closed.
    void run();

private:
    using Clock = std::chrono::steady_clock;

    void type(char32_t letter);
    void advance_time();
    void redraw();

    Shot shot_;
    Renderer& renderer_;
    RenderSettings settings_;  // without the orbit's part
    Orbit home_, orbit_;
    Window window_;

    double time_ = 0;
    std::optional<Clock::time_point> last_tick_;  // while playing
    bool has_changed_ = true;
    bool is_slow_ = false;   // the last full picture took too long to follow a drag
    bool is_draft_ = false;  // what shows has one sample for each pixel
};

}  // namespace rastrum::cli

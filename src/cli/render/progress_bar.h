#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

namespace rastrum::cli {

// The command's standard error: messages, and under them, on a terminal, a bar for work that takes a while.
class ProgressBar {
public:
    explicit ProgressBar(bool wanted);

    // `done` is the share of the whole run. Any thread may call these two.
    void show(double done, std::string_view label);
    void say(std::string_view message);
    void erase();

private:
    using Clock = std::chrono::steady_clock;

    std::mutex mutex_;
    bool enabled_, visible_ = false;
    Clock::time_point start_ = Clock::now(), next_drawing_;
};

}  // namespace rastrum::cli

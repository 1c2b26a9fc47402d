#include "cli/render/progress_bar.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "base/log.h"

namespace rastrum::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto kFirstDrawing = 400ms, kRedrawing = 100ms;
constexpr int kBarCells = 24;

// A job in the background would scribble over the shell's prompt.
bool has_terminal() {
    const char* kind = std::getenv("TERM");
    return isatty(STDERR_FILENO) && tcgetpgrp(STDERR_FILENO) == getpgrp() &&
           !(kind && std::string_view(kind) == "dumb");
}

size_t terminal_columns() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

// Names come from users' files, and must not move the cursor.
std::string printable(std::string_view text) {
    std::string line(text);
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return line;
}

// No character is wider than its bytes, so this many bytes fit. The cut falls between characters.
void shorten(std::string& line, size_t bytes) {
    if (line.size() <= bytes) return;
    while (bytes > 0 && (line[bytes] & 0xC0) == 0x80) --bytes;
    line.resize(bytes);
}

std::string bar_text(double done, double seconds) {
    std::string cells(size_t(done * kBarCells), '#');
    cells.resize(kBarCells, '-');
    std::string text = "[" + cells + "] " + std::to_string(int(done * 100)) + "%";
    if (done < 0.01) return text;
    const long left = std::lround(seconds * (1 - done) / done);
    return text + "  " + std::to_string(left / 60) + (left % 60 < 10 ? ":0" : ":") + std::to_string(left % 60) +
           " left";
}

}  // namespace

ProgressBar::ProgressBar(bool wanted) : enabled_(wanted && has_terminal()), next_drawing_(start_ + kFirstDrawing) {}

void ProgressBar::show(double done, std::string_view label) {
    if (!enabled_) return;
    const std::lock_guard lock(mutex_);
    const Clock::time_point now = Clock::now();
    if (now < next_drawing_) return;
    next_drawing_ = now + kRedrawing;
    const std::chrono::duration<double> elapsed = now - start_;
    std::string line = bar_text(std::clamp(done, 0.0, 1.0), elapsed.count()) + "  " + printable(label);
    shorten(line, terminal_columns() - 1);
    std::fprintf(stderr, "\r%s\x1B[K", line.c_str());
    visible_ = true;
}

void ProgressBar::say(std::string_view message) {
    const std::lock_guard lock(mutex_);
    erase();
    log_line(printable(message));
}

void ProgressBar::erase() {
    if (visible_) std::fputs("\r\x1B[K", stderr);
    visible_ = false;
}

}  // namespace rastrum::cli

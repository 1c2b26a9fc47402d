#include "cli/view/viewer.h"

#include <cmath>

#include "rastrum/output.h"

namespace rastrum::cli {
namespace {

constexpr double kZoomPerNotch = 1.15;
constexpr std::chrono::milliseconds kSlowPicture{60};

DrawStyle next_style(DrawStyle style) {
    return style == DrawStyle::hidden_line ? DrawStyle::shaded : DrawStyle(int(style) + 1);
}

}  // namespace

Viewer::Viewer(Shot shot, Renderer& renderer, const std::string& title)
    : shot_(std::move(shot)),
      renderer_(renderer),
      settings_(shot_.settings()),
      home_(shot_.frame(), settings_.view.up),
      orbit_(home_),
      window_(title, {settings_.width, settings_.height},
              {.dragged =
                   [this](Vec2 drag, bool pans) {
                       pans ? orbit_.pan(drag) : orbit_.turn(drag);
                       has_changed_ = true;
                   },
               .scrolled =
                   [this](double notches) {
                       orbit_.zoom(std::pow(kZoomPerNotch, notches));
                       has_changed_ = true;
                   },
               .typed = [this](char32_t letter) { type(letter); }}) {}

void Viewer::type(char32_t letter) {
    switch (letter) {
        case 'q': return window_.close();
        case ' ': last_tick_ = last_tick_ || shot_.duration() == 0 ? std::nullopt : std::optional(Clock::now()); return;
        case 'r': orbit_ = home_; break;
        case 'e': settings_.style = next_style(settings_.style); break;
        case 's': settings_.shadows = !settings_.shadows; break;
        case '+':
        case '=': orbit_.zoom(kZoomPerNotch); break;
        case '-': orbit_.zoom(1 / kZoomPerNotch); break;
        default: return;
    }
    has_changed_ = true;
}

void Viewer::advance_time() {
    if (!last_tick_) return;
    const Clock::time_point before = std::exchange(*last_tick_, Clock::now());
    time_ = std::fmod(time_ + std::chrono::duration<double>(*last_tick_ - before).count(), shot_.duration());
    has_changed_ = true;
}

void Viewer::redraw() {
    const Clock::time_point start = Clock::now();
    RenderSettings settings = settings_;
    orbit_.apply(settings.view);
    is_draft_ = is_slow_ && (window_.is_dragging() || last_tick_);
    if (is_draft_) settings.samples = 1;
    shot_.change_settings(settings);
    window_.show(develop(shot_, renderer_.render(shot_, time_), time_));
    if (!is_draft_) is_slow_ = Clock::now() - start > kSlowPicture;
}

void Viewer::run() {
    for (; window_.is_open(); window_.take_events(!last_tick_)) {
        const glm::ivec2 size = window_.size();
        if (size.x == 0 || size.y == 0) continue;
        has_changed_ |= size != glm::ivec2(settings_.width, settings_.height);
        has_changed_ |= is_draft_ && !window_.is_dragging();
        settings_.width = size.x;
        settings_.height = size.y;
        advance_time();
        if (std::exchange(has_changed_, false)) redraw();
    }
}

}  // namespace rastrum::cli

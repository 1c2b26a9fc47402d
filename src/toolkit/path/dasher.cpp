// Dash patterns as in SVG 2, section 13.5: each subpath starts the pattern afresh, a dash of no length still gets its
// caps, and a closed subpath joins its last dash to its first. What is out of view is passed in one step.
#include <algorithm>
#include <cmath>
#include <utility>

#include "toolkit/path/stroke.h"
#include "toolkit/support/check.h"

namespace rastrum::detail {
namespace {

Stretch part_of(const Stretch& whole, double from, double to) {
    if (whole.length == 0) return whole;
    const auto point = [&](double distance) {
        return whole.from + (whole.to - whole.from) * (distance / whole.length);
    };
    const auto tangent = [&](double distance) {
        return whole.straight() ? whole.start
                                : glm::normalize(glm::mix(whole.start, whole.end, distance / whole.length));
    };
    return {point(from), point(to), tangent(from), tangent(to), to - from, whole.corner};
}

}  // namespace

Dasher::Dasher(const StrokeStyle& style, Pen& pen) : style_(style), pen_(pen) {
    const size_t count = style.dashes.size();
    double total = 0;
    for (size_t i = 0; i < (count % 2 == 0 ? count : 2 * count); ++i) ends_.push_back(total += style.dashes[i % count]);
}

void Dasher::draw(std::span<const Stretch> subpath, bool closed) {
    count_dashes(subpath);
    seek(style_.dash_offset);
    hold_first_ = closed && on() && subpath[0].seen;
    for (const Stretch& stretch : subpath) follow(stretch);
    if (hold_first_ && !dash_.empty()) {
        pen_.draw(dash_, true);
        dash_.clear();
    }
    hold_first_ = false;
    for (const Stretch& piece : first_) extend_dash(piece);
    first_.clear();
    end_dash();
}

void Dasher::count_dashes(std::span<const Stretch> subpath) {
    for (const Stretch& stretch : subpath)
        if (stretch.seen) dashes_ += stretch.length / ends_.back() * double(ends_.size()) / 2;
    if (dashes_ > kMaxDashes) fail({"the dash pattern is so fine that over ", kMaxDashes, " dashes would show"});
}

// On a boundary, the later dash or gap is chosen, unless a dash of no length is there.
void Dasher::seek(double position) {
    position = std::fmod(position, ends_.back());
    if (position < 0) position += ends_.back();
    index_ = std::lower_bound(ends_.begin(), ends_.end() - 1, position) - ends_.begin();
    if (ends_[index_] == position && position > 0 && index_ + 1 < ends_.size()) ++index_;
    left_ = ends_[index_] - position;
}

void Dasher::follow(const Stretch& stretch) {
    if (!stretch.seen) {
        end_dash();
        return seek(position() + std::fmod(stretch.length, ends_.back()));
    }
    double done = 0;
    for (; left_ < stretch.length - done; left_ = style_.dashes[index_ % style_.dashes.size()]) {
        if (on()) extend_dash(part_of(stretch, done, done + left_));
        end_dash();
        done += left_;
        index_ = (index_ + 1) % ends_.size();
    }
    if (on()) extend_dash(part_of(stretch, done, stretch.length));
    left_ -= stretch.length - done;
}

void Dasher::extend_dash(const Stretch& piece) {
    if (!dash_.empty() && dash_.back().length == 0) dash_.pop_back();
    if (dash_.empty() || piece.length > 0) dash_.push_back(piece);
}

void Dasher::end_dash() {
    if (dash_.empty()) return;
    if (std::exchange(hold_first_, false))
        first_ = dash_;
    else
        pen_.draw(dash_, false);
    dash_.clear();
}

}  // namespace rastrum::detail

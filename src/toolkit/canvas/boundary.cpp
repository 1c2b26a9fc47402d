// Bentley and Ottmann, "Algorithms for reporting and counting geometric intersections", 1979, on monotone chains, so
// that a vertex in mid-chain is no event. Winding numbers come from the order of the sweep line, never from
// coordinates. Rounding can then only misplace a crossing by a hair: every row still enters the shape as often as it
// leaves.
#include "toolkit/canvas/boundary.h"

#include <algorithm>
#include <climits>
#include <utility>

namespace rastrum::detail {
namespace {

// Chains nearer than this are taken to be in order, so that those that run together do not swap for ever.
constexpr double kTouching = 1.0 / 4096;

// Work is counted in steps along a chain, and a crossing costs about this many.
constexpr int64_t kCrossingCost = 16;

// Any small drawing is allowed, and beyond that a few times the work of rasterizing.
int64_t work_allowed(const Chains& chains) {
    double rows = 0;
    for (const Chain& chain : chains.all()) rows += chain.bottom->y - chain.top->y;
    return kCrossingCost * (16384 + 4 * int64_t(chains.vertex_count()) + int64_t(rows / 8));
}

// A shape that turns up or down this often is sampled at once: at least so many chains, with so few pixels for each.
constexpr size_t kCrowd = 16, kCrowdedPixels = 12;

}  // namespace

bool BoundaryFinder::find(const Chains& chains, FillRule rule, std::vector<Edge>& edges) {
    const size_t count = chains.all().size();
    if (count >= kCrowd && count * kCrowdedPixels > size_t(chains.area().width()) * chains.area().height())
        return false;
    edges.clear();
    tracks_.clear();
    waiting_.clear();
    line_.clear();
    events_.clear();
    edges_ = &edges;
    rule_ = rule;
    budget_ = work_allowed(chains);
    for (const Chain& chain : chains.all()) tracks_.push_back({chain});
    for (Track& track : tracks_) waiting_.push_back(&track);
    std::sort(waiting_.begin(), waiting_.end(), [](const Track* a, const Track* b) {
        return a->chain.top->y != b->chain.top->y ? a->chain.top->y > b->chain.top->y : a > b;
    });

    while (!waiting_.empty() || !events_.empty()) {
        const double never = std::numeric_limits<double>::infinity();
        y_ = std::min(waiting_.empty() ? never : waiting_.back()->chain.top->y, events_.empty() ? never : events_[0].y);
        changed_from_ = INT_MAX;
        changed_to_ = 0;
        for (; budget_ >= 0 && !waiting_.empty() && waiting_.back()->chain.top->y == y_; waiting_.pop_back())
            start(*waiting_.back());
        while (budget_ >= 0 && !events_.empty() && events_[0].y <= y_) {
            std::pop_heap(events_.begin(), events_.end());
            const Event event = events_.back();
            events_.pop_back();
            if (event.right)
                cross(*event.left, *event.right);
            else
                end(*event.left);
        }
        if (budget_ < 0) return false;
        update_signs();
    }
    return true;
}

void BoundaryFinder::start(Track& track) {
    const auto place = std::partition_point(line_.begin(), line_.end(), [&](Track* other) {
        catch_up(*other);
        const double x = other->chain.x_at(y_);
        return x != track.chain.top->x ? x < track.chain.top->x : other->chain.slope() < track.chain.slope();
    });
    const int index = int(place - line_.begin());
    line_.insert(place, &track);
    renumber(index);
    changed_from_ = std::min(changed_from_, index);
    changed_to_ = std::max(changed_to_, index) + 1;
    schedule({track.chain.bottom->y, &track});
    watch_pair(index);
    watch_pair(index + 1);
}

void BoundaryFinder::end(Track& track) {
    catch_up(track);
    write_edge(track, y_);
    const int index = std::exchange(track.place, -1);
    line_.erase(line_.begin() + index);
    renumber(index);
    changed_from_ = std::min(changed_from_, index);
    changed_to_ = std::max(changed_to_, index);
    watch_pair(index);
}

void BoundaryFinder::cross(Track& left, Track& right) {
    budget_ -= kCrossingCost;
    // Since this was foreseen, another chain may have come between them.
    if (left.place < 0 || right.place != left.place + 1) return;
    const int index = left.place;
    std::swap(line_[index], line_[index + 1]);
    std::swap(left.place, right.place);
    changed_from_ = std::min(changed_from_, index);
    changed_to_ = std::max(changed_to_, index + 2);
    for (int place = index; place <= index + 2; ++place) watch_pair(place);
}

// Follows two neighbours down, vertex by vertex, to where they first cross.
void BoundaryFinder::watch_pair(int right_place) {
    if (right_place <= 0 || right_place >= int(line_.size())) return;
    Track &left = *line_[right_place - 1], &right = *line_[right_place];
    const double bottom = std::min(left.chain.bottom->y, right.chain.bottom->y);
    if (left.chain.right <= right.chain.left || bottom <= y_) return;
    if (left.watched == &right && y_ < left.watched_to) return;
    catch_up(left);
    catch_up(right);
    Chain a = left.chain, b = right.chain;
    double y = y_, gap = b.x_at(y) - a.x_at(y);
    for (;; --budget_) {
        const double next_y = std::min(a.next_height(), b.next_height()), next_gap = b.x_at(next_y) - a.x_at(next_y);
        if (next_gap < -kTouching) {
            if (gap > 0) y = std::min(y + (next_y - y) * (gap / (gap - next_gap)), next_y);
            schedule({y, &left, &right});
            break;
        }
        y = next_y;
        gap = next_gap;
        if (y >= bottom) break;
        a.pass(y);
        b.pass(y);
    }
    if (y < left.watched_to) return;
    left.watched = &right;
    left.watched_to = y;
}

void BoundaryFinder::schedule(const Event& event) {
    events_.push_back(event);
    std::push_heap(events_.begin(), events_.end());
}

void BoundaryFinder::renumber(int first) {
    const int count = int(line_.size());
    budget_ -= (count - first) / 8;
    for (int place = first; place < count; ++place) line_[place]->place = place;
}

// Contours are closed, so the changes made at one height cancel out beyond the last of them.
void BoundaryFinder::update_signs() {
    const int last = std::min(changed_to_, int(line_.size()));
    if (changed_from_ >= last) return;
    budget_ -= (last - changed_from_) / 2;
    int winding = changed_from_ > 0 ? line_[changed_from_ - 1]->winding : 0;
    for (int place = changed_from_; place < last; ++place) {
        Track& track = *line_[place];
        track.winding = winding + track.chain.step;
        const int sign = int(is_inside(track.winding, rule_)) - int(is_inside(winding, rule_));
        winding = track.winding;
        if (sign == track.sign) continue;
        catch_up(track);
        write_edge(track, y_);
        track.sign = sign;
    }
}

// Moves a track on to the edge that meets the sweep line.
void BoundaryFinder::catch_up(Track& track) {
    Chain& chain = track.chain;
    for (; chain.next_height() <= y_ && chain.top + chain.step != chain.bottom; chain.top += chain.step)
        write_edge(track, chain.next_height());
}

void BoundaryFinder::write_edge(Track& track, double bottom) {
    const int from = to_fixed(std::exchange(track.since, bottom)), to = to_fixed(bottom);
    if (track.sign != 0 && from != to)
        edges_->push_back({track.chain.x_at(from * (1.0 / kOne)), track.chain.slope(), from, to, track.sign});
}

}  // namespace rastrum::detail

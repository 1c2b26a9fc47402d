// Welzl, "Smallest enclosing disks (balls and ellipsoids)", 1991. Points are taken in random order. One that falls
// outside the ball of those before it must lie on the new ball's surface, which leaves a problem with less freedom.
#include <algorithm>
#include <optional>
#include <vector>

#include "rastrum/bounds.h"
#include "toolkit/support/check.h"
#include "toolkit/support/random.h"

namespace rastrum {
namespace {

// The smallest ball that has some points on its surface.
template <int N>
struct PinnedBall {
    Ball<N> ball{Vec<N>(0), -1};
    int pins = 0;
    Vec<N> first_pin{0};
    std::array<Vec<N>, N> axes{};  // orthonormal; the first pins - 1 span the directions between the pins

    // To stay as far from one old pin as from another, the centre can only move at right angles to all of them.
    std::optional<PinnedBall> with_pin(Vec<N> pin) const {
        if (pins == 0) return PinnedBall{{pin, 0}, 1, pin};
        Vec<N> away = pin - first_pin;
        for (int i = 0; i < pins - 1; ++i) away -= axes[i] * glm::dot(away, axes[i]);
        const double height = glm::length(away);
        if (height <= 1e-12 * ball.radius) return std::nullopt;
        PinnedBall next = *this;
        const Vec<N> offset = pin - ball.center;
        next.axes[next.pins++ - 1] = away / height;
        next.ball.center += away * ((glm::dot(offset, offset) - ball.radius * ball.radius) / (2 * height * height));
        next.ball.radius = glm::distance(next.ball.center, pin);
        return next;
    }
};

template <int N>
Ball<N> enclose(std::span<const Vec<N>> points, const PinnedBall<N>& pinned) {
    Ball<N> ball = pinned.ball;
    if (pinned.pins == N + 1) return ball;
    for (size_t i = 0; i < points.size(); ++i) {
        if (glm::distance(ball.center, points[i]) <= ball.radius * (1 + 1e-10)) continue;
        if (const auto next = pinned.with_pin(points[i])) ball = enclose<N>(points.first(i), *next);
    }
    return ball;
}

}  // namespace

template <int N>
Ball<N> Ball<N>::around(std::span<const Vec<N>> points) {
    if (points.empty()) detail::fail({"a bounding circle or sphere needs at least one point"});
    detail::check_all_finite(points, "a point's coordinate");
    // Working from the first point keeps the digits of a small cloud that is far from the origin.
    std::vector<Vec<N>> shuffled;
    detail::Random random(0);
    for (const Vec<N>& point : points) {
        shuffled.push_back(point - points[0]);
        std::swap(shuffled.back(), shuffled[random.bits() % shuffled.size()]);
    }
    Ball ball{points[0] + enclose<N>(shuffled, {}).center, 0};
    for (const Vec<N>& point : points) ball.radius = std::max(ball.radius, glm::distance(ball.center, point));
    return ball;
}

template struct Ball<2>;
template struct Ball<3>;

}  // namespace rastrum

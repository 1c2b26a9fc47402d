// Lines and circles one pixel wide. Bresenham, "Algorithm for computer control of a digital plotter", 1965, and "A
// linear algorithm for incremental digital display of circular arcs", 1977; Wu, "An efficient antialiasing technique",
// 1991.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "rastrum/clipping.h"
#include "rastrum/scan.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

// Within this distance of the origin, integers and their products are exact. A line is first cut down to it.
constexpr double kLineReach = 0x1p40;

// A line seen with its axes swapped and its ends exchanged as needed, so that it goes right more than up or down.
class ShallowLine {
public:
    ShallowLine(Vec2 from, Vec2 to, const Window& window, const PlotPixel& plot) : window_(window), plot_(plot) {
        const std::optional<Segment2> near = clip_liang_barsky<2>({from, to}, {Vec2(-kLineReach), Vec2(kLineReach)});
        if (!near) window_ = {};
        swapped_ = std::abs(to.y - from.y) > std::abs(to.x - from.x);
        if (swapped_) window_ = {{window_.min.y, window_.min.x}, {window_.max.y, window_.max.x}};
        start_ = seen(from).x;
        run_ = seen(to).x - start_;
        if (near) std::tie(left, right) = std::pair(seen(near->from), seen(near->to));
        if (left.x > right.x) std::swap(left, right);
    }

    int64_t first_column() const { return std::max<int64_t>(int64_t(std::floor(left.x)), window_.min.x); }
    int64_t last_column() const { return std::min<int64_t>(int64_t(std::floor(right.x)), int64_t{window_.max.x} - 1); }
    double slope() const { return right.x > left.x ? (right.y - left.y) / (right.x - left.x) : 0; }
    double height_at(double x) const { return left.y + (x - left.x) * slope(); }

    void plot(int64_t x, int64_t y, double coverage = 1) const {
        if (!window_.contains(x, y) || coverage <= 0) return;
        const double along = run_ == 0 ? 0 : std::clamp((double(x) + 0.5 - start_) / run_, 0.0, 1.0);
        plot_({int(swapped_ ? y : x), int(swapped_ ? x : y), along, coverage});
    }

    Vec2 left{0}, right{0};

private:
    Vec2 seen(Vec2 point) const { return swapped_ ? Vec2(point.y, point.x) : point; }

    Window window_;
    const PlotPixel& plot_;
    bool swapped_ = false;
    double start_ = 0, run_ = 0;
};

// Calls `visit(x, y)` for x from `first` along the eighth of a circle in which x <= y.
template <class Visit>
void walk_octant(int64_t radius, int64_t first, int64_t last, Visit visit) {
    if (first > radius) return;
    int64_t y = std::min(int64_t(std::sqrt(double(radius * radius - first * first))) + 2, radius);
    // The error is x^2 + (y - 1/2)^2 - r^2, less its quarter: it is negative while the midpoint below is inside.
    int64_t error = first * first - radius * radius + y * y - y;
    for (int64_t x = first; x <= last; error += 2 * x++ + 1) {
        while (y > 0 && error >= 0) error -= 2 * --y;
        if (x > y) return;
        visit(x, y);
    }
}

}  // namespace

void dda_line(Vec2 from, Vec2 to, const Window& window, const PlotPixel& plot) {
    const ShallowLine line(from, to, window, plot);
    const int64_t last = line.last_column();
    // Each height comes from the start, where the textbook adds the slope again and again, so that none drifts.
    for (int64_t x = line.first_column(); x <= last; ++x)
        line.plot(x, int64_t(std::floor(line.height_at(std::clamp(double(x) + 0.5, line.left.x, line.right.x)))));
}

void bresenham_line(Vec2 from, Vec2 to, const Window& window, const PlotPixel& plot) {
    const ShallowLine line(glm::floor(from) + 0.5, glm::floor(to) + 0.5, window, plot);
    const glm::vec<2, int64_t> left(glm::floor(line.left)), right(glm::floor(line.right));
    const int64_t run = std::max<int64_t>(right.x - left.x, 1), rise = std::abs(right.y - left.y),
                  step = right.y > left.y ? 1 : -1;
    const int64_t first = line.first_column(), last = line.last_column();
    // After k columns the line has climbed (2 rise k + run) / (2 run) rows, and the remainder is the error.
    const __int128 climb = __int128(2 * rise) * (first - left.x) + run;
    int64_t y = left.y + step * int64_t(climb / (2 * run)), error = int64_t(climb % (2 * run));
    for (int64_t x = first; x <= last; ++x) {
        line.plot(x, y);
        error += 2 * rise;
        if (error >= 2 * run) {
            error -= 2 * run;
            y += step;
        }
    }
}

void wu_line(Vec2 from, Vec2 to, const Window& window, const PlotPixel& plot) {
    const ShallowLine line(from, to, window, plot);
    const int64_t last = line.last_column();
    for (int64_t x = line.first_column(); x <= last; ++x) {
        const double enter = std::max(double(x), line.left.x), leave = std::min(double(x + 1), line.right.x);
        const double y = line.height_at((enter + leave) / 2) - 0.5, row = std::floor(y);
        line.plot(x, int64_t(row), (leave - enter) * (1 - (y - row)));
        line.plot(x, int64_t(row) + 1, (leave - enter) * (y - row));
    }
}

void midpoint_circle(glm::ivec2 center, int radius, const Window& window, const std::function<void(int, int)>& plot) {
    detail::check_not_negative(radius, "the radius");
    for (int octant = 0; octant < 8; ++octant) {
        const int axis = octant & 1, x_sign = octant & 2 ? -1 : 1, y_sign = octant & 4 ? -1 : 1;
        const int64_t low = x_sign * (int64_t{window.min[axis]} - center[axis]),
                      high = x_sign * (int64_t{window.max[axis]} - 1 - center[axis]);
        // Pixels on an axis or a diagonal are in two octants, and are left to one of them.
        const int64_t first = std::max<int64_t>(std::min(low, high), x_sign < 0);
        walk_octant(radius, first, std::max(low, high), [&](int64_t x, int64_t y) {
            if ((axis == 1 && x == y) || (y_sign < 0 && y == 0)) return;
            glm::vec<2, int64_t> pixel(center);
            pixel[axis] += x_sign * x;
            pixel[1 - axis] += y_sign * y;
            if (window.contains(pixel.x, pixel.y)) plot(int(pixel.x), int(pixel.y));
        });
    }
}

}  // namespace rastrum

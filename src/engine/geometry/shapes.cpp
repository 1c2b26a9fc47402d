#include "engine/geometry/shapes.h"

#include <algorithm>

namespace rastrum::engine {
namespace {

using stages::Outline;
namespace flag = stages::triangle_flag;

SnappedVertex moved(WindowVertex vertex, double dx, double dy) {
    vertex.x += dx;
    vertex.y += dy;
    return snapped(vertex);
}

// The centre of a square of this whole width whose sides lie between pixels.
double centre_on_grid(double centre, int width) {
    const int32_t first = (snap(centre) - (width - 1) * stages::kPixelCentre) >> stages::kSubpixelBits;
    return first + width / 2.0;
}

// Exact for snapped corners: the products have under 53 bits.
double turn(const WindowVertex& a, const WindowVertex& b, const WindowVertex& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// A corner can be cut off if it turns the polygon's way and its triangle holds no other corner.
bool is_ear(std::span<const WindowVertex> corners, size_t tip, double direction) {
    const size_t n = corners.size();
    const WindowVertex &a = corners[(tip + n - 1) % n], &b = corners[tip], &c = corners[(tip + 1) % n];
    if (turn(a, b, c) * direction < 0) return false;
    return std::none_of(corners.begin(), corners.end(), [&](const WindowVertex& p) {
        return turn(a, b, p) * direction > 0 && turn(b, c, p) * direction > 0 && turn(c, a, p) * direction >= 0;
    });
}

}  // namespace

// Snapping can dent a clipped polygon, and a fan would then fold over itself. Cutting off ears cannot.
void Shapes::polygon(const PrimitiveSource& source, std::span<WindowVertex> corners) {
    for (WindowVertex& corner : corners) {
        corner.x = double(snap(corner.x)) / stages::kSubpixels;
        corner.y = double(snap(corner.y)) / stages::kSubpixels;
    }
    const double direction = polygon_area(corners);
    if (direction == 0) return;
    for (size_t tip = 0; corners.size() >= 3 && tip < corners.size();) {
        if (!is_ear(corners, tip, direction)) {
            ++tip;
            continue;
        }
        const size_t n = corners.size();
        const WindowVertex &a = corners[(tip + n - 1) % n], &b = corners[tip], &c = corners[(tip + 1) % n];
        triangle(source, {snapped(a), snapped(b), snapped(c)},
                 {float(a.x), float(a.y), float(b.x), float(b.y), float(c.x), float(c.y), float(c.x), float(c.y)});
        std::copy(corners.begin() + tip + 1, corners.end(), corners.begin() + tip);
        corners = corners.first(n - 1);
        tip = 0;
    }
}

// GL 4.6 compatibility §14.4.
void Shapes::point(const PrimitiveSource& source, const WindowVertex& centre, float size) {
    const RasterState& state = raster_->state;
    const bool multisampled = raster_->positions > 1;
    const bool smooth = state.smooth_points && !state.point_sprite && !multisampled;
    double width = size > 0 ? std::min(size, kMaxPointSize) : 0;
    WindowVertex middle = centre;
    if (state.point_sprite) {
        width = std::max(width, 1.0);
    } else if (!smooth && !multisampled) {
        const int pixels = std::max(int(2 * width + 1) / 2, 1);
        width = pixels;
        middle.x = centre_on_grid(centre.x, pixels);
        middle.y = centre_on_grid(centre.y, pixels);
    }

    PrimitiveSource piece = source;
    piece.flags |= flag::kPoint | (smooth ? flag::kSmooth : 0);
    const Outline outline{float(middle.x), float(middle.y), float(width / 2)};
    if (multisampled && !state.point_sprite) return disc(piece, middle, width / 2, outline);
    const double r = smooth ? std::max(width, 1.0) / 2 + 0.5 : width / 2;
    piece.flags |= flag::kParallelogram;
    add(piece, {moved(middle, -r, -r), moved(middle, r, -r), moved(middle, -r, r)}, outline);
}

// A regular polygon within a sixteenth of a pixel of the circle, made by halving angles, which needs only square roots.
void Shapes::disc(const PrimitiveSource& source, const WindowVertex& centre, double radius, const Outline& outline) {
    struct Direction {
        double x, y;
    };
    const auto on_circle = [&](Direction d) { return moved(centre, d.x * radius, d.y * radius); };
    const auto fill_segment = [&](const auto& self, Direction from, Direction to) -> void {
        const Direction sum{from.x + to.x, from.y + to.y};
        const double length = std::sqrt(sum.x * sum.x + sum.y * sum.y);
        if (radius * (1 - length / 2) < 1.0 / 16) return;
        const Direction between{sum.x / length, sum.y / length};
        triangle(source, {on_circle(from), on_circle(between), on_circle(to)}, outline);
        self(self, from, between);
        self(self, between, to);
    };
    constexpr std::array<Direction, 4> kAxes{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    const std::array square{on_circle(kAxes[0]), on_circle(kAxes[1]), on_circle(kAxes[2]), on_circle(kAxes[3])};
    for (const int tip : {1, 3}) triangle(source, {square[0], square[tip], square[2]}, outline);
    for (size_t i = 0; i < kAxes.size(); ++i) fill_segment(fill_segment, kAxes[i], kAxes[(i + 1) % kAxes.size()]);
}

// Planes start at corner 0. From the farthest one, small values of 1 / w are not differences of large ones.
void Shapes::triangle(const PrimitiveSource& source, std::array<SnappedVertex, 3> corners, const Outline& outline) {
    const auto farther = [](const SnappedVertex& a, const SnappedVertex& b) { return a.inverse_w < b.inverse_w; };
    std::swap(corners[0], *std::min_element(corners.begin(), corners.end(), farther));
    add(source, corners, outline);
}

}  // namespace rastrum::engine

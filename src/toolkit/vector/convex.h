// Convex polygons in the picture. Lengths are in pixels, and corners turn from +x towards +y.
#pragma once

#include <optional>
#include <span>

#include "rastrum/bounds.h"
#include "rastrum/polygon.h"

namespace rastrum::drawing {

using Corners = std::span<const Vec2>;

// Shapes that overlap by less than this only touch, and a face thinner than this is seen edge on.
inline constexpr double kThin = 1e-6;
// More than rounding can move a position.
inline constexpr double kRounding = 1e-9;

// A quantity that changes evenly across the picture.
struct Linear {
    Vec2 slope{0};
    double offset = 0;

    // The one that has each point's z at its x and y. The points must not be in line.
    static Linear through(Vec3 a, Vec3 b, Vec3 c);
    // The distance from a line, positive on the side where a polygon with this edge lies.
    static Linear inside(Vec2 from, Vec2 to);

    double operator()(Vec2 point) const { return slope.x * point.x + slope.y * point.y + offset; }
    Linear operator-(const Linear& other) const { return {slope - other.slope, offset - other.offset}; }
    Linear operator-(double level) const { return {slope, offset - level}; }
    Linear operator*(double factor) const { return {slope * factor, offset * factor}; }
};

struct Interval {
    double low = 0, high = 1;

    static Interval of(const Linear& quantity, Corners corners);

    bool empty() const { return low > high; }
    // Narrows a part of 0 to 1 to where a quantity that runs from `at_0` to `at_1` is not negative.
    void keep_positive(double at_0, double at_1);
};

enum class Side { neither, positive, negative, both };

// Values within `tolerance` of zero are on neither side.
Side side_of(Corners corners, const Linear& quantity, double tolerance);

// Divides a polygon that lies on both sides.
void split(Corners corners, const Linear& quantity, double tolerance, Polygon& positive, Polygon& negative);

// The part of a segment, from 0 to 1, that is in a polygon or on its edge.
Interval part_inside(Corners corners, Vec2 from, Vec2 to);

// Whether two polygons do more than touch.
bool overlap(Corners a, Corners b);

Vec2 mean_of(Corners corners);

// Polygons that share one allocation.
class Polygons {
public:
    size_t size() const { return ends_.size(); }
    bool empty() const { return ends_.empty(); }
    Corners operator[](size_t i) const {
        return {corners_.data() + (i == 0 ? 0 : ends_[i - 1]), corners_.data() + ends_[i]};
    }

    void add(Corners corners);
    // Keeps the first `count`.
    void truncate(size_t count);

private:
    Polygon corners_;
    std::vector<uint32_t> ends_;
};

// Intersects polygons, reusing its memory.
class Clipper {
public:
    // Starts from the part of `subject` in `window`, and tells whether there is any. The rest is added to `outside`.
    bool intersect(Corners subject, Corners window, Polygons* outside = nullptr);
    // Goes on to the part where `quantity` is positive.
    bool keep(const Linear& quantity, double tolerance, Polygons* outside = nullptr);

    Corners result() const { return result_; }

private:
    Corners result_;
    Polygon kept_, positive_, negative_;
};

}  // namespace rastrum::drawing

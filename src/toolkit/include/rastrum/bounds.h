// Bounding boxes, circles and spheres, and the tests between them. All are closed sets: touching is overlapping.
#pragma once

#include <array>
#include <limits>
#include <span>

#include "rastrum/vector.h"

namespace rastrum {

// A box along the axes. It starts empty.
template <int N>
struct Box {
    Vec<N> min{std::numeric_limits<double>::infinity()};
    Vec<N> max{-std::numeric_limits<double>::infinity()};

    Vec<N> size() const { return max - min; }
    Vec<N> center() const { return (min + max) / 2.0; }
    Box grown(double margin) const { return {min - margin, max + margin}; }
    bool empty() const { return !ordered(min, max); }
    bool contains(Vec<N> point) const { return ordered(min, point) && ordered(point, max); }
    bool contains(const Box& other) const { return ordered(min, other.min) && ordered(other.max, max); }
    bool overlaps(const Box& other) const { return ordered(min, other.max) && ordered(other.min, max); }

    void add(Vec<N> point) {
        for (int axis = 0; axis < N; ++axis) {
            min[axis] = point[axis] < min[axis] ? point[axis] : min[axis];
            max[axis] = point[axis] > max[axis] ? point[axis] : max[axis];
        }
    }

    static Box around(std::span<const Vec<N>> points) {
        Box box;
        for (const Vec<N>& point : points) box.add(point);
        return box;
    }

private:
    static bool ordered(Vec<N> low, Vec<N> high) {
        for (int axis = 0; axis < N; ++axis)
            if (!(low[axis] <= high[axis])) return false;
        return true;
    }
};
using Box2 = Box<2>;
using Box3 = Box<3>;

template <int N>
struct Ball {
    Vec<N> center{0};
    double radius = 0;

    bool contains(Vec<N> point) const { return glm::distance(center, point) <= radius; }
    bool overlaps(const Ball& other) const { return glm::distance(center, other.center) <= radius + other.radius; }
    bool overlaps(const Box<N>& box) const { return !box.empty() && contains(glm::clamp(center, box.min, box.max)); }

    // The smallest ball that holds the points, of which there must be one or more. Expected time is linear.
    static Ball around(std::span<const Vec<N>> points);
};
using Circle = Ball<2>;
using Sphere = Ball<3>;

// The points whose `distance` is zero or more. It is a true distance if the normal has unit length.
template <int N>
struct HalfSpace {
    Vec<N> normal{0};
    double offset = 0;

    double distance(Vec<N> point) const { return glm::dot(normal, point) + offset; }
};

enum class Containment { outside, partial, inside };

// What a camera sees. `outside` and `inside` are certain; a shape just beyond a corner may be called `partial`.
class Frustum {
public:
    // From a projection times a view matrix, in OpenGL's convention: -w <= x, y, z <= w.
    explicit Frustum(const Mat4& clip_from_world);

    bool contains(Vec3 point) const;
    Containment classify(const Sphere& sphere) const;
    Containment classify(const Box3& box) const;

    // Left, right, bottom, top, near and far, with normals that point inwards.
    const std::array<HalfSpace<3>, 6>& planes() const { return planes_; }

private:
    std::array<HalfSpace<3>, 6> planes_;
};

// The smallest box along the axes that holds `box` after an affine transform.
Box3 transformed(const Box3& box, const Mat4& transform);

}  // namespace rastrum

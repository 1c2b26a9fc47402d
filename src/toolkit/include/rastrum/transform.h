#pragma once

#include "rastrum/bounds.h"

namespace rastrum {

// An affine map of the plane: where it takes the two axes and the origin.
struct Transform {
    Vec2 x_axis{1, 0}, y_axis{0, 1}, origin{0, 0};

    static Transform translation(Vec2 offset) { return {{1, 0}, {0, 1}, offset}; }
    static Transform scaling(Vec2 factors) { return {{factors.x, 0}, {0, factors.y}}; }
    // From +x towards +y, which is clockwise on a canvas.
    static Transform rotation(double angle);
    // Centres `content` in `frame`, as large as fits with its proportions kept.
    static Transform fitting(const Box2& content, const Box2& frame);

    Vec2 operator()(Vec2 point) const { return linear(point) + origin; }
    Vec2 linear(Vec2 vector) const { return x_axis * vector.x + y_axis * vector.y; }
    // The smallest box along the axes that holds the image of `box`.
    Box2 operator()(const Box2& box) const;

    // The map that applies `first` and then this one.
    Transform operator*(const Transform& first) const {
        return {linear(first.x_axis), linear(first.y_axis), (*this)(first.origin)};
    }
    bool operator==(const Transform&) const = default;

    double determinant() const { return cross(x_axis, y_axis); }
    // The most that any length is multiplied by.
    double greatest_scale() const;
    // Throws if the determinant is zero.
    Transform inverse() const;
};

}  // namespace rastrum

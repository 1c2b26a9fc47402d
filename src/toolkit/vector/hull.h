#pragma once

#include "toolkit/vector/convex.h"

namespace rastrum::drawing {

// A convex hull, by Andrew, "Another efficient algorithm for convex hulls in two dimensions", 1979.
class Hull {
public:
    // There must be a point.
    explicit Hull(Polygon points);

    // The greatest value in the hull, in logarithmic time.
    double greatest(const Linear& quantity) const;
    void append_corners(Polygon& points) const;

private:
    Polygon low_, high_;  // the sides of least and of greatest y, each from one end to the other
};

}  // namespace rastrum::drawing

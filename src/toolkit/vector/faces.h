// The scene after projection. A place is x and y in pixels and, as z, its nearness: a positive number that grows
// towards the eye and is linear across any plane. So every camera looks straight along z.
#pragma once

#include <tuple>

#include "toolkit/vector/convex.h"

namespace rastrum::drawing {

// Surfaces whose nearness differs by less than this fraction coincide. Models are stored in single precision.
inline constexpr double kTie = 1e-6;

struct Face {
    Linear nearness;
    uint32_t source = 0, object = 0;  // it is a part of this triangle of this object
    bool opaque = true;

    // Of two that coincide, a translucent face shows over an opaque one, and otherwise the later does.
    bool wins_tie_with(const Face& other) const {
        return std::tuple(!opaque, object, source) > std::tuple(!other.opaque, other.object, other.source);
    }
};

class Faces {
public:
    uint32_t size() const { return uint32_t(faces_.size()); }
    const Face& operator[](size_t i) const { return faces_[i]; }
    Corners corners(size_t i) const { return shapes_[i]; }
    Interval nearness(size_t i) const { return Interval::of(faces_[i].nearness, shapes_[i]); }

    void add(const Face& face, Corners corners) {
        faces_.push_back(face);
        shapes_.add(corners);
    }
    void add(const Faces& others, size_t i) { add(others[i], others.corners(i)); }
    // Adds a flat convex polygon, wound either way, unless it is seen edge on. Its nearness comes from the places.
    void add_places(Face face, std::span<const Vec3> places);

private:
    std::vector<Face> faces_;
    Polygons shapes_;
    Polygon scratch_;
};

// Where `face` is in front of `other` (positive), behind it, both or neither, over a region that both cover.
Side depth_order(const Face& face, const Face& other, Corners region);

}  // namespace rastrum::drawing

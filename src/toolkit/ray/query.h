// One ray's search of the scene. Embree proposes candidates, in single precision and in an order that depends on how
// its threads built the hierarchy. Each is measured again here in double precision, and the choice among them follows
// an order of our own, so the answer is the same whichever came first.
#pragma once

#include "toolkit/ray/embree.h"
#include "toolkit/ray/object.h"
#include "toolkit/ray/span.h"

namespace rastrum::ray {

struct Hit {
    double distance = kInfinity;
    double order = kInfinity;  // the distance, and the object's delay
    const Object* object = nullptr;
    uint32_t element = 0;  // the triangle, patch, line or point
    // The weights of the element's second and third vertices, the patch's parameters, or the sphere's normal.
    Vec3 local{0};
};

struct Probe {
    Ray ray;
    double time = 0;
    double after = -kMaxMagnitude;  // the order of a hit of the same ray that it has passed through
    bool is_light = false;          // passes through what casts no shadow
    // What it starts on, if anything.
    const Object* left_object = nullptr;
    uint32_t left_element = 0;
    bool has_left_for_good = false;
};

// Of a ray's coordinates. Embree asserts that they are under 1.8e18.
inline constexpr double kLargestInEmbree = 1e17;

// Embree's scene, whose origin is `anchor`. Geometry i is object i, and the next is all the `wholes`.
struct SearchSpace {
    RTCScene scene = nullptr;
    Vec3 anchor{0};
    Box3 bounds;
    std::vector<Object> objects;
    std::vector<uint32_t> wholes;  // spheres, lathes and what has a frail place: each is one element to Embree
    const FrameCamera* camera = nullptr;
    double pixel_at_eye = 0, pixel_growth = 0;

    double pixel_size(double depth) const { return pixel_at_eye + pixel_growth * depth; }

    // A hit with no object if there is none.
    Hit nearest(const Probe& probe) const;
    // Whether something opaque is in the way. If not, `passed` gets all that the ray goes through, nearest first.
    bool is_blocked(const Probe& probe, std::vector<Hit>& passed) const;

    // Half the width of a line or a point of this object, at this place.
    double mark_radius(const Object& object, Vec3 position) const;
};

RTCBounds to_embree(const Box3& box);

// Elements that Embree knows only by their boxes.
EmbreeGeometry exact_geometry(const Device& device, size_t count, void* data, RTCBoundsFunction bound);

}  // namespace rastrum::ray

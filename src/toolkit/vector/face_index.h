#pragma once

#include "toolkit/vector/faces.h"
#include "toolkit/vector/hull.h"
#include "toolkit/vector/work.h"

namespace rastrum::drawing {

// Finds the faces that a shape may overlap: a hierarchy of bounding boxes. The long, thin triangles of CAD models
// have boxes that all overlap, so groups of them are bounded by their convex hulls too.
class FaceIndex {
public:
    // Both must outlive the index.
    FaceIndex(const Faces& faces, Work& work);

    const Faces& faces() const { return faces_; }
    Work& work() const { return work_; }

    // Calls `visit`, until it returns false, with the faces that may overlap `shape` and reach into the range of
    // nearness; nearer ones tend to come first. A polygon must be overlapped; a segment or a point need only be
    // touched.
    void search(Corners shape, Interval nearness, FunctionRef<bool(uint32_t face)> visit) const;

private:
    static constexpr uint32_t kAbsent = UINT32_MAX, kLeafSize = 4;

    struct Entry {
        Box3 box;
        uint32_t face;
    };
    struct Node {
        Box3 box;
        uint32_t begin, end;        // of its entries
        uint32_t second = kAbsent;  // the first child follows its parent
        uint32_t hull = kAbsent;
        bool first_is_nearer = false;
    };
    struct Areas {
        double faces = 0, boxes = 0;
    };

    Areas build(uint32_t begin, uint32_t end);
    Areas fill_leaf(Node& leaf) const;
    uint32_t halve(uint32_t begin, uint32_t end);
    void add_hull(uint32_t node);
    void append_corners(uint32_t node, Polygon& points) const;

    const Faces& faces_;
    Work& work_;
    double depth_scale_ = 0;  // makes nearness comparable with pixels
    std::vector<Entry> entries_;
    std::vector<Node> nodes_;
    std::vector<Hull> hulls_;
};

// The nearness of whatever may coincide with or lie before a thing that is no farther than `nearness`.
inline Interval no_farther_than(double nearness) { return {nearness * (1 - 2 * kTie), kMaxMagnitude}; }

}  // namespace rastrum::drawing

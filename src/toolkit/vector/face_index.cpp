#include "toolkit/vector/face_index.h"

#include <algorithm>
#include <array>

namespace rastrum::drawing {
namespace {

double picture_area(const Box3& box) { return box.size().x * box.size().y; }

Box3 united(Box3 box, const Box3& other) {
    box.add(other.min);
    box.add(other.max);
    return box;
}

// A shape's box and edges, which rule out what cannot meet it.
class Probe {
public:
    Probe(Corners shape, Interval nearness) : depth_(shape.size() > 2 ? kThin / 2 : -2 * kRounding) {
        const Box2 flat = Box2::around(shape);
        const double margin = 2 * kRounding;
        box_ = {Vec3(flat.min - margin, nearness.low), Vec3(flat.max + margin, nearness.high)};
        count_ = std::min(shape.size(), edges_.size());
        for (size_t i = 0; i < count_; ++i) edges_[i] = Linear::inside(shape[i], shape[(i + 1) % shape.size()]);
    }

    bool may_meet(const Box3& box) const {
        if (!box_.overlaps(box)) return false;
        for (size_t i = 0; i < count_; ++i) {
            const Vec2 slope = edges_[i].slope;
            const Vec2 deepest(slope.x > 0 ? box.max.x : box.min.x, slope.y > 0 ? box.max.y : box.min.y);
            if (edges_[i](deepest) < depth_) return false;
        }
        return true;
    }

    bool may_meet(const Hull& hull) const {
        return std::all_of(edges_.begin(), edges_.begin() + count_,
                           [&](const Linear& edge) { return hull.greatest(edge) >= depth_; });
    }

private:
    Box3 box_;
    std::array<Linear, 6> edges_;  // more would rule out little
    size_t count_;
    double depth_;  // how far inside an edge a thing must reach
};

}  // namespace

FaceIndex::FaceIndex(const Faces& faces, Work& work) : faces_(faces), work_(work) {
    if (faces.size() == 0) return;
    entries_.reserve(faces.size());
    Box3 all;
    for (uint32_t face = 0; face < faces.size(); ++face) {
        const Box2 flat = Box2::around(faces.corners(face));
        const Interval nearness = faces.nearness(face);
        entries_.push_back({{Vec3(flat.min, nearness.low), Vec3(flat.max, nearness.high)}, face});
        all = united(all, entries_.back().box);
    }
    depth_scale_ = 0.5 * std::max(all.size().x, all.size().y) / (all.size().z + kTie * all.max.z);
    nodes_.reserve(faces.size());
    build(0, faces.size());
}

// Each level halves the entries, so this recurses 32 deep at most.
FaceIndex::Areas FaceIndex::build(uint32_t begin, uint32_t end) {
    const auto node = uint32_t(nodes_.size());
    nodes_.push_back({{}, begin, end});
    if (end - begin <= kLeafSize) return fill_leaf(nodes_[node]);

    const uint32_t middle = halve(begin, end);
    const Areas first = build(begin, middle);
    nodes_[node].second = uint32_t(nodes_.size());
    const Areas second = build(middle, end);
    nodes_[node].box = united(nodes_[node + 1].box, nodes_[nodes_[node].second].box);

    const Areas areas{first.faces + second.faces, first.boxes + second.boxes};
    if (areas.boxes > 16 * areas.faces && areas.boxes > 4 * picture_area(nodes_[node].box)) add_hull(node);
    return areas;
}

FaceIndex::Areas FaceIndex::fill_leaf(Node& leaf) const {
    Areas areas;
    for (uint32_t i = leaf.begin; i < leaf.end; ++i) {
        leaf.box = united(leaf.box, entries_[i].box);
        areas.faces += signed_area(faces_.corners(entries_[i].face));
        areas.boxes += picture_area(entries_[i].box);
    }
    return areas;
}

uint32_t FaceIndex::halve(uint32_t begin, uint32_t end) {
    Box3 centers;
    for (uint32_t i = begin; i < end; i += 1 + (end - begin) / 64) centers.add(entries_[i].box.center());
    const Vec3 spread = centers.size() * Vec3(1, 1, depth_scale_);
    const int axis = spread.z > std::max(spread.x, spread.y) ? 2 : int(spread.y > spread.x);
    const uint32_t middle = begin + (end - begin) / 2;
    std::nth_element(entries_.begin() + begin, entries_.begin() + middle, entries_.begin() + end,
                     [axis](const Entry& a, const Entry& b) {
                         return a.box.min[axis] + a.box.max[axis] < b.box.min[axis] + b.box.max[axis];
                     });
    return middle;
}

void FaceIndex::add_hull(uint32_t node) {
    Polygon points;
    append_corners(node, points);
    nodes_[node].hull = uint32_t(hulls_.size());
    hulls_.emplace_back(std::move(points));
}

void FaceIndex::append_corners(uint32_t node, Polygon& points) const {
    if (nodes_[node].hull != kAbsent) return hulls_[nodes_[node].hull].append_corners(points);
    if (nodes_[node].second != kAbsent) {
        append_corners(node + 1, points);
        return append_corners(nodes_[node].second, points);
    }
    for (uint32_t i = nodes_[node].begin; i < nodes_[node].end; ++i)
        for (const Vec2 corner : faces_.corners(entries_[i].face)) points.push_back(corner);
}

void FaceIndex::search(Corners shape, Interval nearness, FunctionRef<bool(uint32_t)> visit) const {
    const Probe probe(shape, nearness);
    std::array<uint32_t, 34> stack{};
    uint64_t steps = 0;
    bool wanted = true;
    for (size_t waiting = nodes_.empty() ? 0 : 1; waiting > 0 && wanted; ++steps) {
        const uint32_t number = stack[--waiting];
        const Node& node = nodes_[number];
        if (!probe.may_meet(node.box) || (node.hull != kAbsent && !probe.may_meet(hulls_[node.hull]))) continue;
        if (node.second == kAbsent) {
            for (uint32_t i = node.begin; i < node.end && wanted; ++i, ++steps)
                wanted = !probe.may_meet(entries_[i].box) || visit(entries_[i].face);
        } else {
            const bool first_is_nearer = nodes_[number + 1].box.max.z > nodes_[node.second].box.max.z;
            stack[waiting++] = first_is_nearer ? node.second : number + 1;
            stack[waiting++] = first_is_nearer ? number + 1 : node.second;
        }
    }
    work_.spend(steps);
}

}  // namespace rastrum::drawing

#include "toolkit/vector/face_index.h"

#include <algorithm>
#include <array>

#include "toolkit/scene/space.h"

namespace rastrum::drawing {
namespace {

double picture_area(const Box3& box) { return box.size().x * box.size().y; }

// A shape's box and edges, which rule out what cannot meet it.
class Probe {
public:
    Probe(Corners shape, Interval nearness) : shape_(shape), depth_(shape.size() > 2 ? kThin / 2 : -2 * kRounding) {
        const Box2 flat = Box2::around(shape).grown(2 * kRounding);
        box_ = {Vec3(flat.min, nearness.low), Vec3(flat.max, nearness.high)};
        small_box_ = (flat.size().x + flat.size().y) / 2;
    }

    bool may_meet(const Box3& box) {
        const Vec3 gap = glm::max(box.min - box_.max, box_.min - box.max);
        if (std::max(gap.x, std::max(gap.y, gap.z)) > 0) return false;
        // The edges are worth testing only against a box that is smaller than the shape's.
        if (box.size().x + box.size().y > small_box_) return true;
        return reaches_inside([&](const Linear& edge) {
            return edge({edge.slope.x > 0 ? box.max.x : box.min.x, edge.slope.y > 0 ? box.max.y : box.min.y});
        });
    }

    bool may_meet(const Hull& hull) {
        return reaches_inside([&](const Linear& edge) { return hull.greatest(edge); });
    }

private:
    template <class Greatest>
    bool reaches_inside(Greatest greatest) {
        for (; count_ < std::min(shape_.size(), edges_.size()); ++count_)
            edges_[count_] = Linear::inside(shape_[count_], shape_[(count_ + 1) % shape_.size()]);
        return std::all_of(edges_.begin(), edges_.begin() + count_,
                           [&](const Linear& edge) { return greatest(edge) >= depth_; });
    }

    Corners shape_;
    double small_box_;
    Box3 box_;
    std::array<Linear, 6> edges_;  // more would rule out little
    size_t count_ = 0;             // of those that have been worked out
    double depth_;                 // how far inside an edge a thing must reach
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
        detail::include(all, entries_.back().box);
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
    for (const uint32_t child : {node + 1, nodes_[node].second}) detail::include(nodes_[node].box, nodes_[child].box);
    nodes_[node].first_is_nearer = nodes_[node + 1].box.max.z > nodes_[nodes_[node].second].box.max.z;

    const Areas areas{first.faces + second.faces, first.boxes + second.boxes};
    if (areas.boxes > 16 * areas.faces && areas.boxes > 4 * picture_area(nodes_[node].box)) add_hull(node);
    return areas;
}

FaceIndex::Areas FaceIndex::fill_leaf(Node& leaf) const {
    Areas areas;
    for (uint32_t i = leaf.begin; i < leaf.end; ++i) {
        detail::include(leaf.box, entries_[i].box);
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
    Probe probe(shape, nearness);
    std::array<uint32_t, 34> stack;
    stack[0] = 0;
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
            stack[waiting++] = node.first_is_nearer ? node.second : number + 1;
            stack[waiting++] = node.first_is_nearer ? number + 1 : node.second;
        }
    }
    work_.spend(steps);
}

}  // namespace rastrum::drawing

#include "toolkit/vector/feature_lines.h"

#include <map>

#include "toolkit/support/portable_math.h"
#include "toolkit/vector/mesh_edges.h"
#include "toolkit/vector/scene_faces.h"

namespace rastrum::drawing {
namespace {

// An edge in frame space. Its normals agree wherever the surface is flat, however the triangles are wound.
class Fold {
public:
    Fold(const Instance& instance, const MeshEdge& edge, const Projector& projector)
        : segment_{frame_position(instance, edge.from), frame_position(instance, edge.to)},
          kind_(edge.kind),
          left_(normal_towards(frame_position(instance, edge.left))),
          right_(-normal_towards(frame_position(instance, edge.right))) {
        const Vec3 to_eye = glm::normalize(projector.to_eye(segment_.from));
        left_facing_ = facing(left_, to_eye);
        right_facing_ = facing(right_, to_eye);
    }

    const Segment3& segment() const { return segment_; }

    bool is_feature(double crease_cosine) const {
        if (kind_ == MeshEdge::Kind::border || kind_ == MeshEdge::Kind::junction || crease_cosine >= 1) return true;
        if (left_ == Vec3(0) || right_ == Vec3(0)) return false;
        // The slack keeps all the edges of a prism whose sides bend by just the crease angle.
        return left_facing_ != right_facing_ || glm::dot(left_, right_) <= crease_cosine + 1e-5 * (1 - crease_cosine);
    }

    bool is_turned_away(int front) const {
        const int right_front = kind_ == MeshEdge::Kind::hinge ? front : -front;
        return kind_ != MeshEdge::Kind::junction && left_facing_ == -front && right_facing_ == -right_front;
    }

private:
    // Zero for a triangle with no area, such as those that close the cracks at T-junctions.
    Vec3 normal_towards(Vec3 apex) const {
        const Vec3 along = segment_.to - segment_.from, out = apex - segment_.from, normal = glm::cross(along, out);
        const double length = glm::length(normal);
        return length > kTie * std::max(glm::dot(along, along), glm::dot(out, out)) ? normal / length : Vec3(0);
    }

    static int facing(Vec3 normal, Vec3 to_eye) {
        const double cosine = glm::dot(normal, to_eye);
        return (cosine > kTie) - (cosine < -kTie);
    }

    Segment3 segment_;
    MeshEdge::Kind kind_;
    Vec3 left_, right_;
    int left_facing_, right_facing_;  // 1 towards the eye, -1 away and 0 edge on
};

}  // namespace

FeatureLines feature_lines(const Frame& frame, const Projector& projector, double crease_angle) {
    const double crease_cosine = portable::direction(crease_angle).x;
    std::map<const PackedMesh*, std::vector<MeshEdge>> edges_of_mesh;
    FeatureLines lines;
    for (const Instance& instance : frame.instances) {
        if (!is_made_of(instance, Topology::triangles)) continue;
        const auto [edges, fresh] = edges_of_mesh.try_emplace(instance.mesh.get());
        if (fresh) edges->second = edges_of(*instance.mesh);
        const bool one_sided = !frame.materials[instance.material].double_sided;
        const int front = int(handedness(instance));
        for (const MeshEdge& edge : edges->second) {
            const Fold fold(instance, edge, projector);
            if (!fold.is_feature(crease_cosine)) continue;
            if (const auto places = projector.places(fold.segment()))
                (one_sided && fold.is_turned_away(front) ? lines.turned_away : lines.facing).push_back(*places);
        }
    }
    return lines;
}

}  // namespace rastrum::drawing

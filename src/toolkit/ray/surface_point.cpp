#include "toolkit/ray/surface_point.h"

#include <glm/matrix.hpp>

#include "toolkit/ray/hierarchy.h"
#include "toolkit/ray/sampling.h"

namespace rastrum::ray {
namespace {

// The vertices of a triangle, a line or a point, with a hit's weights for them.
class Corners {
public:
    Corners(const Hit& hit, double time) : object_(*hit.object), time_(time) {
        if (object_.form == Form::points) indices_.fill(hit.element);
        const SharedArray<uint32_t>& all = object_.mesh().indices;
        const size_t element = hit.element;
        if (object_.form == Form::lines) indices_ = {all[2 * element], all[2 * element + 1], all[2 * element]};
        if (object_.form == Form::triangles) indices_ = {all[3 * element], all[3 * element + 1], all[3 * element + 2]};
        weights_ = {1 - hit.local.x - hit.local.y, hit.local.x, hit.local.y};
    }

    uint32_t operator[](int corner) const { return indices_[corner]; }
    Vec3 weights() const { return weights_; }
    Mat3 positions() const { return gather(&PackedMesh::positions); }
    Mat3 normals() const { return gather(&PackedMesh::normals); }

    template <class Read>
    auto blend(Read read) const {
        const Float3 weights = weights_;
        return read(indices_[0]) * weights.x + read(indices_[1]) * weights.y + read(indices_[2]) * weights.z;
    }

private:
    Mat3 gather(SharedArray<Float3> PackedMesh::*attribute) const {
        return {object_.vertex(attribute, indices_[0], time_), object_.vertex(attribute, indices_[1], time_),
                object_.vertex(attribute, indices_[2], time_)};
    }

    const Object& object_;
    double time_;
    Triangle indices_{};
    Vec3 weights_{0};
};

// In the shape's own space, with a face normal whose length is the area.
SurfacePoint own_mesh_point(const Hit& hit, double time) {
    const PackedMesh& mesh = hit.object->mesh();
    const Corners corners(hit, time);
    const Mat3 positions = corners.positions();
    const Vec3 side1 = positions[1] - positions[0], side2 = positions[2] - positions[0];
    SurfacePoint point{positions[0] + side1 * hit.local.x + side2 * hit.local.y, 0.5 * glm::cross(side1, side2)};
    if (!mesh.normals.empty()) point.normal = corners.normals() * corners.weights();
    if (hit.object->is_mark()) point.face_normal = point.normal;
    if (!mesh.colors.empty())
        point.color =
            glm::clamp(corners.blend([&](uint32_t index) { return linear_color(mesh.colors[index]); }), 0.0f, 1.0f);
    return point;
}

SurfacePoint own_point(const Hit& hit, double time) {
    if (hit.object->form == Form::sphere)
        return {hit.local * hit.object->radius, hit.local * squared(hit.object->radius)};
    if (hit.object->form != Form::patches) return own_mesh_point(hit, time);
    const Patch& patch = hit.object->hierarchy->pieces()[hit.element].patch;
    const auto [position, du, dv] = tangent_plane(patch, Vec2(hit.local));
    const Vec3 across = glm::cross(du, dv);
    const double size = glm::dot(du, du) + glm::dot(dv, dv), least_area = 1e-7 * size;
    const bool is_pole = glm::dot(across, across) <= squared(least_area);
    return {position, is_pole ? patch.normal(Vec2(hit.local)) * least_area : across};
}

// A row vector times the inverse is the inverse transpose times a column.
void move_point(SurfacePoint& point, const Affine& place, const Mat3& inverse) {
    const Vec3 face = point.face_normal * inverse;
    const double length = glm::length(face);
    point.position = place(point.position);
    point.area = length * std::abs(glm::determinant(place.linear));
    point.face_normal = length > 0 ? face * (1 / length) : Vec3(0);
    point.normal = unit_or(point.normal * inverse, point.face_normal);
}

// Steps `along_s` and `along_t` on the surface change its coordinates by `uv_s` and `uv_t`.
Mapping mapping_from(Float2 uv, Vec3 along_s, Vec3 along_t, Vec2 uv_s, Vec2 uv_t) {
    const Vec3 normal = glm::cross(along_s, along_t);
    const double square = glm::dot(normal, normal);
    if (!(square > 0)) return {uv};
    const Vec3 dual = normal * (1 / square), s = glm::cross(along_t, dual), t = glm::cross(dual, along_s);
    return {uv, uv_s.x * s + uv_t.x * t, uv_s.y * s + uv_t.y * t};
}

Mapping sphere_mapping(const Hit& hit, const Mat3& linear) {
    const Vec3 n = hit.local, east = linear * Vec3(n.z, 0, -n.x) * hit.object->radius;
    const double ring = std::max(std::sqrt(n.x * n.x + n.z * n.z), 1e-12);
    const Vec3 south = linear * Vec3(n.x * n.y / ring, -ring, n.z * n.y / ring) * hit.object->radius;
    return mapping_from(sphere_uv(n), east, south, {0.5 / kPi, 0}, {0, 1 / kPi});
}

Mapping patch_mapping(const Hit& hit, const Mat3& linear) {
    const Patch& patch = hit.object->hierarchy->pieces()[hit.element].patch;
    const auto [position, du, dv] = tangent_plane(patch, Vec2(hit.local));
    const Vec2 size = patch.uv_max - patch.uv_min;
    const Vec2 at = patch.uv_min + size * Vec2(hit.local);
    return mapping_from(Vec2(at.x, 1 - at.y), linear * du, linear * dv, {size.x, 0}, {0, -size.y});
}

Mapping mesh_mapping(const Hit& hit, double time, const Mat3& linear, const SharedArray<Float2>& uvs) {
    if (uvs.empty()) return {};
    const Corners corners(hit, time);
    const Mat3 positions = corners.positions();
    return mapping_from(corners.blend([&](uint32_t index) { return uvs[index]; }),
                        linear * (positions[1] - positions[0]), linear * (positions[2] - positions[0]),
                        uvs[corners[1]] - uvs[corners[0]], uvs[corners[2]] - uvs[corners[0]]);
}

Float4 mesh_tangent(const Hit& hit, double time) {
    const SharedArray<Float4>& tangents = hit.object->mesh().tangents;
    const Mat3 linear = hit.object->place(time).linear;
    const Float4 tangent = Corners(hit, time).blend([&](uint32_t index) { return tangents[index]; });
    return {Float3(unit_or(linear * Vec3(tangent), Vec3(0))), tangent.w * glm::determinant(linear) < 0 ? -1 : 1};
}

}  // namespace

SurfacePoint surface_point(const Hit& hit, double time) {
    SurfacePoint point = own_point(hit, time);
    const Object& object = *hit.object;
    object.is_still() ? move_point(point, object.places[0], object.first_inverse.linear)
                      : move_point(point, object.place(time), object.inverse(time).linear);
    return point;
}

[[gnu::flatten]] Mapping mapping_at(const Hit& hit, double time, int uv_set) {
    const Object& object = *hit.object;
    const Mat3 linear = object.place(time).linear;
    if (object.is_mesh()) return mesh_mapping(hit, time, linear, object.mesh().uvs[uv_set]);
    if (uv_set != 0) return {};
    return object.form == Form::sphere ? sphere_mapping(hit, linear) : patch_mapping(hit, linear);
}

Float4 tangent_at(const Hit& hit, double time, Vec3 normal, const Mapping& mapping) {
    if (hit.object->is_mesh() && !hit.object->mesh().tangents.empty()) return mesh_tangent(hit, time);
    const Vec3 tangent = unit_or(glm::cross(normal, mapping.v_gradient), axes_about(normal)[0]);
    return glm::dot(tangent, mapping.u_gradient) < 0 ? Float4(Float3(-tangent), -1) : Float4(Float3(tangent), 1);
}

// Hanika, "Hacking the shadow terminator", 2021: the point is lifted onto each corner's tangent plane.
[[gnu::noinline]] Vec3 bulge(const Hit& hit, double time, Vec3 face_normal) {
    if (hit.object->form != Form::triangles || hit.object->mesh().normals.empty()) return Vec3(0);
    const Corners corners(hit, time);
    const Mat3 positions = corners.positions(), normals = corners.normals(), linear = hit.object->place(time).linear;
    const Vec3 point = positions * corners.weights(), up = face_normal * linear;
    Vec3 lift(0);
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3 normal = glm::dot(normals[corner], up) < 0 ? -normals[corner] : normals[corner];
        lift += normal * (corners.weights()[corner] * std::max(glm::dot(positions[corner] - point, normal), 0.0));
    }
    return linear * lift;
}

}  // namespace rastrum::ray

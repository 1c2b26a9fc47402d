// What is in a picture while its shutter is open. Time runs from 0, as the shutter opens, to 1.
#pragma once

#include "rastrum/frame.h"

namespace rastrum::ray {

struct Affine {
    Mat3 linear{1};
    Vec3 offset{0};

    static Affine of(const Mat4& matrix) { return {Mat3(matrix), Vec3(matrix[3])}; }
    Vec3 operator()(Vec3 point) const { return linear * point + offset; }
    Affine operator*(const Affine& first) const { return {linear * first.linear, (*this)(first.offset)}; }
    Affine inverse() const;
};

// A time among evenly spaced ones: the one before it, the one after it, and how far it is between them.
struct Between {
    size_t before = 0, after = 0;
    double blend = 0;

    Between(size_t count, double time) {
        if (count < 2) return;
        before = std::min(size_t(time * double(count - 1)), count - 2);
        after = before + 1;
        blend = time * double(count - 1) - double(before);
    }
};

enum class Form : uint8_t { triangles, sphere, patches, lines, points, volume };

class Hierarchy;

struct Object {
    const Instance* instance = nullptr;  // as the shutter opens
    const FrameMaterial* material = nullptr;
    Form form = Form::triangles;
    // One of each if it never changes, or else one for each frame.
    std::vector<Affine> places;
    std::vector<MeshPtr> poses;
    Affine first_inverse;
    Box3 bounds;        // of all that it sweeps
    double extent = 0;  // its greatest coordinate before it is moved into place, which rounding errors scale with
    double delay = 0;   // among surfaces that coincide, that with the least is seen
    double radius = 0;  // of a sphere
    bool casts_shadows = true, lets_light_through = false;
    bool is_convex = false;  // if so, a ray that leaves its front does not come back
    // Its triangles are copied into frame space, which saves each ray the way into a hierarchy of their own.
    bool is_copied = false;
    bool has_frail_place = false;                // single precision could fail to invert it
    std::shared_ptr<const Hierarchy> hierarchy;  // for other triangles, and patches

    bool is_mark() const { return form == Form::lines || form == Form::points; }
    bool is_mesh() const { return form == Form::triangles || is_mark(); }
    bool is_still() const { return places.size() == 1; }
    const PackedMesh& mesh() const { return *poses[0]; }

    Affine place(double time) const { return is_still() ? places[0] : blended_place(time); }
    Affine blended_place(double time) const;
    Affine inverse(double time) const { return is_still() ? first_inverse : place(time).inverse(); }

    // An attribute of a vertex, in the shape's own space.
    Vec3 vertex(SharedArray<Float3> PackedMesh::*attribute, uint32_t index, double time) const {
        if (poses.size() == 1) return (mesh().*attribute)[index];
        const Between at(poses.size(), time);
        return glm::mix(Vec3((*poses[at.before].*attribute)[index]), Vec3((*poses[at.after].*attribute)[index]),
                        at.blend);
    }
    Vec3 position(uint32_t index, double time) const { return vertex(&PackedMesh::positions, index, time); }
};

// Whether a material is the skin of something that bends light.
inline bool is_solid_glass(const Material& material) {
    return material.transmission > 0 && !material.thin && material.shading != Shading::unlit;
}

// The first frame's instances, followed through the others. The frames must outlive them.
std::vector<Object> track_objects(std::span<const Frame> frames);

}  // namespace rastrum::ray

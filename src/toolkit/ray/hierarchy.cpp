#include "toolkit/ray/hierarchy.h"

#include "toolkit/ray/query.h"
#include "toolkit/ray/sampling.h"

namespace rastrum::ray {
namespace {

// Covers the difference between a ray and its single-precision copy.
constexpr double kPatchMargin = 1e-5;

// Scaling by a power of two rounds nothing.
double power_of_two_near(double size) { return size > 0 ? std::ldexp(1.0, std::ilogb(size)) : 1; }

Box3 hull_box(std::span<const Piece> pieces) {
    Box3 box;
    for (const Piece& piece : pieces)
        for (const Vec4& point : piece.patch.points) box.add(Vec3(point) / point.w);
    return box;
}

void bound_patch(const RTCBoundsFunctionArguments* arguments) {
    const auto& hierarchy = *static_cast<const Hierarchy*>(arguments->geometryUserPtr);
    const Box3 box = hull_box({&hierarchy.pieces()[arguments->primID], 1});
    const Affine& place = hierarchy.shape_from_unit();
    const Box3 unit{(box.min - place.offset) / place.linear[0][0], (box.max - place.offset) / place.linear[0][0]};
    *arguments->bounds_o = to_embree(unit.grown(kPatchMargin));
}

std::vector<const void*> hierarchy_key(const Object& object) {
    if (object.form == Form::patches) return {object.instance->geometry.get(), nullptr};
    std::vector<const void*> key;
    key.reserve(object.poses.size());
    for (const MeshPtr& pose : object.poses) key.push_back(pose.get());
    return key;
}

}  // namespace

EmbreeGeometry triangle_geometry(const Device& device, const PackedMesh& mesh, std::span<const Vertices> steps) {
    EmbreeGeometry geometry = device.new_geometry(RTC_GEOMETRY_TYPE_TRIANGLE);
    embree().rtcSetGeometryTimeStepCount(geometry.get(), steps.size());
    for (unsigned step = 0; step < steps.size(); ++step)
        embree().rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, step, RTC_FORMAT_FLOAT3,
                                            steps[step].positions.data(), 0, sizeof(Float3), mesh.positions.size());
    embree().rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.indices.data(),
                                        0, sizeof(Triangle), mesh.element_count());
    return geometry;
}

Hierarchy::Hierarchy(const Device& device, const Object& object)
    : geometry_(object.instance->geometry), poses_(object.poses) {
    if (object.form == Form::patches) lathe_ = Lathe::of(std::get<SurfaceShape>(*geometry_));
    if (lathe_) {
        for (const Surface& surface : std::get<SurfaceShape>(*geometry_).surfaces)
            for (const Patch& patch : surface.patches()) pieces_.push_back({patch});
        return;
    }
    scene_ = device.new_scene();
    device.attach(scene_, object.form == Form::patches ? split_patches(device) : triangles(device), 0);
    device.build(scene_);
}

EmbreeGeometry Hierarchy::triangles(const Device& device) {
    const PackedMesh& mesh = *poses_[0];
    float size = 0;
    for (const Float3& position : mesh.positions) size = std::max(size, greatest(glm::abs(position)));
    shape_from_unit_.linear = Mat3(power_of_two_near(size));
    const auto shrink = float(1 / shape_from_unit_.linear[0][0]);

    for (const MeshPtr& pose : poses_)
        unit_positions_.emplace_back(*pose, [&](Float3 position) { return position * shrink; });
    return triangle_geometry(device, mesh, unit_positions_);
}

EmbreeGeometry Hierarchy::split_patches(const Device& device) {
    for (const Surface& surface : std::get<SurfaceShape>(*geometry_).surfaces)
        for (const Patch& patch : surface.patches()) split_until_flat(patch, pieces_);
    const Box3 box = hull_box(pieces_);
    if (!box.empty()) shape_from_unit_ = {Mat3(power_of_two_near(magnitude(box.size()))), box.center()};
    return exact_geometry(device, pieces_.size(), this, bound_patch);
}

void HierarchyCache::supply(const Device& device, std::span<Object> objects) {
    const auto is_instanced = [](const Object& object) {
        return object.form == Form::patches ||
               (object.form == Form::triangles && !object.is_copied && !object.mesh().indices.empty());
    };
    // What is no longer needed goes before anything is built, so that the two never take memory together.
    decltype(kept_) needed;
    for (const Object& object : objects)
        if (is_instanced(object) && !kept_.empty()) needed.insert(kept_.extract(hierarchy_key(object)));
    kept_ = std::move(needed);
    for (Object& object : objects) {
        if (!is_instanced(object)) continue;
        std::shared_ptr<const Hierarchy>& kept = kept_[hierarchy_key(object)];
        if (!kept) kept = std::make_shared<Hierarchy>(device, object);
        object.hierarchy = kept;
        object.is_convex = kept->lathe() && kept->lathe()->is_convex();
    }
}

}  // namespace rastrum::ray

#include "toolkit/ray/world.h"

#include "toolkit/ray/sampling.h"

namespace rastrum::ray {
namespace {

// Motion is followed in this many straight steps, so half a turn in one exposure is 2% too narrow at worst.
constexpr int kMotionSteps = 8;

std::vector<Frame> exposed_frames(const Shot& shot, double time) {
    std::vector<Frame> frames;
    frames.push_back(shot.frame(time, FrameUse::tracing));
    const double shutter = frames[0].camera.shutter;
    if (shutter <= 0 || shot.duration() <= 0) return frames;
    for (int step = 1; step <= kMotionSteps; ++step)
        frames.push_back(shot.frame(time + shutter * step / kMotionSteps, FrameUse::tracing));
    return frames;
}

// Lines and points reach beyond their vertices.
Box3 searched_bounds(const SearchSpace& space) {
    Box3 all;
    for (const Object& object : space.objects) {
        if (object.bounds.empty()) continue;
        double margin = 0;
        for (int corner = 0; corner < 8 && object.is_mark(); ++corner) {
            const Vec3 point =
                glm::mix(object.bounds.min, object.bounds.max, Vec3(corner & 1, corner >> 1 & 1, corner >> 2));
            margin = std::max(margin, 2 * space.mark_radius(object, point));
        }
        all.add(object.bounds.min - margin);
        all.add(object.bounds.max + margin);
    }
    if (all.empty()) all.add(Vec3(0));
    return all.grown(0.01 * magnitude(all.size()));
}

Box3 sphere_box(const Object& sphere) {
    Box3 box;
    for (const Affine& place : sphere.places) {
        const Mat3& axes = place.linear;
        const Vec3 half = sphere.radius * glm::sqrt(axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2]);
        box.add(place.offset - half);
        box.add(place.offset + half);
    }
    return box;
}

double norm_of(const Mat3& m) { return std::sqrt(glm::dot(m[0], m[0]) + glm::dot(m[1], m[1]) + glm::dot(m[2], m[2])); }

// Whether it is too small, too thin or too far away, or changes so much in a step that it may be flat on the way.
bool has_frail_place(const Object& object, const SearchSpace& space) {
    for (size_t step = 0; step < object.places.size(); ++step) {
        const Affine place = object.places[step] * object.hierarchy->shape_from_unit();
        const Mat3 back = glm::inverse(place.linear);
        const double size = norm_of(place.linear), growth = norm_of(back);
        const double reach = magnitude(space.bounds.size()) + magnitude(place.offset - space.anchor) + 1;
        const Mat3 change =
            object.places[std::min(step + 1, object.places.size() - 1)].linear - object.places[step].linear;
        if (!(size > 1e-9 && size < 1e9 && size * growth < 1e4 && growth * reach < 1e-2 * kLargestInEmbree &&
              norm_of(glm::inverse(object.places[step].linear) * change) < 0.9))
            return true;
    }
    return false;
}

void bound_whole(const RTCBoundsFunctionArguments* arguments) {
    const auto& space = *static_cast<const SearchSpace*>(arguments->geometryUserPtr);
    const Object& object = space.objects[space.wholes[arguments->primID]];
    const Box3 box = object.form == Form::sphere ? sphere_box(object) : object.bounds;
    *arguments->bounds_o = to_embree({box.min - space.anchor, box.max - space.anchor});
}

}  // namespace

World::World(const Shot& shot, double time, const Device& device, HierarchyCache& hierarchies)
    : frames_(exposed_frames(shot, time)), scene_(device.new_scene()) {
    for (const Frame& each : frames_) cameras_.emplace_back(each.camera);
    space_.scene = scene_.get();
    space_.camera = &frame().camera;
    space_.pixel_at_eye = frame().camera.pixel_size(0);
    space_.pixel_growth = frame().camera.pixel_size(1) - space_.pixel_at_eye;
    space_.objects = track_objects(frames_);
    space_.bounds = searched_bounds(space_);
    // Single precision is finest about its origin, and so that is put where detail looks largest.
    space_.anchor = glm::clamp(frame().camera.position(), space_.bounds.min, space_.bounds.max);
    hierarchies.supply(device, space_.objects);
    for (uint32_t index = 0; index < space_.objects.size(); ++index) add(device, index);
    if (!space_.wholes.empty())
        device.attach(scene_, exact_geometry(device, space_.wholes.size(), &space_, bound_whole),
                      space_.objects.size());
    device.build(scene_);
}

void World::add(const Device& device, uint32_t index) {
    Object& object = space_.objects[index];
    const bool is_instance = object.hierarchy && object.hierarchy->scene();
    object.has_frail_place = is_instance && has_frail_place(object, space_);
    if (object.form == Form::sphere || (object.hierarchy && object.hierarchy->lathe()) || object.has_frail_place)
        space_.wholes.push_back(index);
    if (object.form == Form::volume) volumes_.push_back(&object);
    if (is_instance && !object.has_frail_place) device.attach(scene_, instance_of(device, object), index);
    if (object.is_copied && !object.mesh().indices.empty()) {
        copies_.emplace_back(object.mesh(), [&](Vec3 own) { return Float3(object.places[0](own) - space_.anchor); });
        device.attach(scene_, triangle_geometry(device, object.mesh(), {&copies_.back(), 1}), index);
    }
    if (object.is_mark()) {
        marks_.push_back({space_, object});
        device.attach(scene_, exact_geometry(device, object.mesh().element_count(), &marks_.back(), bound_mark), index);
    }
}

EmbreeGeometry World::instance_of(const Device& device, const Object& object) const {
    EmbreeGeometry geometry = device.new_geometry(RTC_GEOMETRY_TYPE_INSTANCE);
    embree().rtcSetGeometryInstancedScene(geometry.get(), object.hierarchy->scene());
    embree().rtcSetGeometryTimeStepCount(geometry.get(), object.places.size());
    for (unsigned step = 0; step < object.places.size(); ++step) {
        const Affine place = object.places[step] * object.hierarchy->shape_from_unit();
        const std::array<Float3, 4> columns{place.linear[0], place.linear[1], place.linear[2],
                                            place.offset - space_.anchor};
        embree().rtcSetGeometryTransform(geometry.get(), step, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns.data());
    }
    return geometry;
}

void World::bound_mark(const RTCBoundsFunctionArguments* arguments) {
    const auto& [space, object] = *static_cast<const Marks*>(arguments->geometryUserPtr);
    const size_t ends = object.form == Form::lines ? 2 : 1, steps = std::max(object.places.size(), object.poses.size());
    Box3 box;
    for (size_t end = 0; end < ends; ++end) {
        const uint32_t index = ends == 1 ? arguments->primID : object.mesh().indices[ends * arguments->primID + end];
        for (size_t step = 0; step < steps; ++step) {
            const double time = double(step) / kMotionSteps;
            const Vec3 point = object.place(time)(object.position(index, time));
            // It is met a radius in front of a place that may be a radius to the side.
            const double reach = 1.42 * space.mark_radius(object, point);
            box.add(point - space.anchor - reach);
            box.add(point - space.anchor + reach);
        }
    }
    *arguments->bounds_o = to_embree(box);
}

Ray World::camera_ray(Vec2 pixel, Vec2 lens, double time) const {
    if (!is_blurred()) return cameras_[0].through(pixel, lens);
    const Between at(frames_.size(), time);
    const Ray before = cameras_[at.before].through(pixel, lens), after = cameras_[at.after].through(pixel, lens);
    return {glm::mix(before.origin, after.origin, at.blend),
            unit_or(glm::mix(before.direction, after.direction, at.blend), before.direction),
            std::min(before.near, after.near), std::max(before.far, after.far)};
}

[[gnu::noinline]] FrameLight World::light(size_t index, double time) const {
    const Between at(frames_.size(), time);
    const std::vector<FrameLight>&before = frames_[at.before].lights, &after = frames_[at.after].lights;
    const size_t count = frame().lights.size();
    if (!is_blurred() || before.size() != count || after.size() != count) return frame().lights[index];
    FrameLight light = before[index];
    light.position = glm::mix(light.position, after[index].position, float(at.blend));
    light.direction = unit_or(glm::mix(light.direction, after[index].direction, float(at.blend)), light.direction);
    light.color = glm::mix(light.color, after[index].color, float(at.blend));
    light.intensity = glm::mix(light.intensity, after[index].intensity, at.blend);
    return light;
}

double World::pixel_size_at(Vec3 point) const {
    return space_.pixel_size(magnitude(point - frame().camera.position()));
}

}  // namespace rastrum::ray

#include "toolkit/ray/object.h"

#include <glm/matrix.hpp>
#include <map>

#include "toolkit/ray/sampling.h"

namespace rastrum::ray {
namespace {

// As a share of the distance: more than the rounding of single-precision vertices, and less than can be seen.
constexpr double kDelayStep = 1e-6;
// Copies are made anew for each frame, so they are few: these many triangles or vertices.
constexpr size_t kMostCopied = 128, kMostCopiedInAll = 4096;

Form form_of(const Instance& instance) {
    if (std::holds_alternative<Volume>(*instance.geometry)) return Form::volume;
    if (std::holds_alternative<SphereShape>(*instance.geometry)) return Form::sphere;
    if (std::holds_alternative<SurfaceShape>(*instance.geometry)) return Form::patches;
    if (instance.mesh->topology == Topology::triangles) return Form::triangles;
    return instance.mesh->topology == Topology::lines ? Form::lines : Form::points;
}

// A line or a decal shows on the surface that it lies in, and so does a table under a glass.
int precedence(const Object& object) {
    if (object.is_mark() || object.material->alpha_mode != AlphaMode::opaque) return 0;
    return is_solid_glass(*object.material) ? 2 : 1;
}

Object start_object(const Frame& frame, size_t index) {
    const Instance& instance = frame.instances[index];
    Object object{&instance, &frame.materials[instance.material], form_of(instance)};
    object.places = {Affine::of(instance.transform)};
    object.poses = {instance.mesh};
    object.first_inverse = object.places[0].inverse();
    object.bounds = instance.bounds;
    object.extent = std::max(magnitude(instance.bounds.min - object.places[0].offset),
                             magnitude(instance.bounds.max - object.places[0].offset));
    object.delay = kDelayStep * (precedence(object) + 0.5 * double(index) / double(frame.instances.size()));
    if (object.form == Form::sphere) object.radius = std::get<SphereShape>(*instance.geometry).radius;
    object.is_convex = object.form == Form::sphere;
    object.casts_shadows = instance.casts_shadows && !object.is_mark();
    object.lets_light_through = object.material->alpha_mode != AlphaMode::opaque || object.material->transmission > 0;
    return object;
}

bool can_blend(const PackedMesh& a, const PackedMesh& b) {
    return a.positions.size() == b.positions.size() && a.normals.size() == b.normals.size() &&
           (a.indices.data() == b.indices.data() || std::ranges::equal(a.indices, b.indices));
}

// An object that a later frame lacks stays where it was.
void extend_tracks(std::vector<Object>& objects, const Frame& frame) {
    std::multimap<std::pair<uint32_t, const Geometry*>, const Instance*> unclaimed;
    for (const Instance& instance : frame.instances)
        unclaimed.emplace(std::pair(instance.object_id, instance.geometry.get()), &instance);
    for (Object& object : objects) {
        object.places.push_back(object.places.back());
        object.poses.push_back(object.poses.back());
        const auto [found, end] = unclaimed.equal_range({object.instance->object_id, object.instance->geometry.get()});
        if (found == end) continue;
        const Instance& later = *unclaimed.extract(found).mapped();
        object.places.back() = Affine::of(later.transform);
        if (std::holds_alternative<PackedMesh>(*later.geometry) && can_blend(object.mesh(), *later.mesh))
            object.poses.back() = later.mesh;
        object.bounds.add(later.bounds.min);
        object.bounds.add(later.bounds.max);
    }
}

void drop_repeats(Object& object) {
    const auto is_first_place = [&](const Affine& place) {
        return place.linear == object.places[0].linear && place.offset == object.places[0].offset;
    };
    if (std::ranges::all_of(object.places, is_first_place)) object.places.resize(1);
    if (size_t(std::ranges::count(object.poses, object.poses[0])) == object.poses.size()) object.poses.resize(1);
}

void copy_if_small(Object& object, size_t& room) {
    if (object.form != Form::triangles) return;
    const size_t size = std::max(object.mesh().element_count(), object.mesh().positions.size());
    object.is_copied = object.is_still() && object.poses.size() == 1 && size <= std::min(room, kMostCopied);
    if (object.is_copied) room -= size;
}

}  // namespace

[[gnu::noinline]] Affine Affine::inverse() const {
    const Mat3 inverted = glm::inverse(linear);
    return {inverted, -(inverted * offset)};
}

[[gnu::noinline]] Affine Object::blended_place(double time) const {
    const Between at(places.size(), time);
    const Affine &from = places[at.before], &to = places[at.after];
    return {from.linear * (1 - at.blend) + to.linear * at.blend, glm::mix(from.offset, to.offset, at.blend)};
}

std::vector<Object> track_objects(std::span<const Frame> frames) {
    std::vector<Object> objects;
    objects.reserve(frames[0].instances.size());
    for (size_t index = 0; index < frames[0].instances.size(); ++index)
        objects.push_back(start_object(frames[0], index));
    for (const Frame& frame : frames.subspan(1)) extend_tracks(objects, frame);
    size_t room = kMostCopiedInAll;
    for (Object& object : objects) {
        drop_repeats(object);
        copy_if_small(object, room);
    }
    return objects;
}

}  // namespace rastrum::ray

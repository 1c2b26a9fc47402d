#include "toolkit/scene_file/node_fields.h"

#include "toolkit/scene/space.h"
#include "toolkit/scene_file/colors.h"
#include "toolkit/scene_file/curves.h"
#include "toolkit/support/portable_math.h"

namespace rastrum::scene_file {
namespace {

// A journey along a curve at a steady speed, as keys with the curve's own slopes.
Track read_journey(const Value& value, Source& source) {
    const Value* path = nullptr;
    double start = 0, duration = 1;
    read(value, {required({"along", path}), {"start", start, number}, required({"duration", duration, positive})});
    const Curve curve = read_curve(*path, source);
    const int steps = int(std::clamp<size_t>(16 * curve.pieces().size(), 128, 4096));
    const double speed = curve.length() / duration;
    Track track{.tween = Tween::hermite};
    for (const double t : even_parameters(curve, steps, source)) {
        track.times.push_back(start + duration * double(track.times.size()) / steps);
        const Vec3 velocity = curve.tangent(t) * speed;
        for (const Vec3& part : {velocity, curve.point(t), velocity})
            track.values.insert(track.values.end(), {part.x, part.y, part.z});
    }
    return track;
}

// A point that stays still, has key frames or goes along a curve.
template <class Target>
Field moving_point(const char* key, Property property, Target& target, Source& source, const Animator& animator) {
    return {key, [=, &target, &source](const Value& value) {
                if (!value.is_mapping() || has_keys(value))
                    return animator.field(key, property, target, vec3).use(value);
                const Track track = read_journey(value, source);
                target = Vec3(track.values[3], track.values[4], track.values[5]);
                animator.add(property, track);
            }};
}

// Key frames of three angles are tweened as angles, so that whole turns count.
Field rotation_field(Placement& placement, const Animator& animator) {
    return {"rotation", [&placement, animator](const Value& value) {
                const Value* const keys = value.find("keys");
                if (!keys || keys->entries.empty() || !keys->entries[0].value->is_list())
                    return animator.field("rotation", Property::rotation, placement.rotation, read_rotation).use(value);
                animator.add(Property::euler_angles,
                             track_of([](const Value& key) { return vec3(key) * radians(1); })(value));
            }};
}

// The rotation that turns -z to a direction, and keeps x level.
Vec4 read_heading(const Value& value) {
    const Vec3 d = direction(value);
    return from_euler_angles(
        {portable::angle_of({glm::length(Vec2(d.x, d.z)), d.y}), portable::angle_of({-d.z, -d.x}), 0});
}

Mat4 read_matrix(const Value& value) {
    Mat4 matrix(1);
    const auto rows = list_of([](const Value& row) { return numbers(row, 4, 4); }, 3, 4)(value);
    if (rows.size() == 4 && rows[3] != std::vector<double>{0, 0, 0, 1})
        value.items[3]->fail({"the last row must be 0, 0, 0, 1"});
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column) matrix[column][row] = rows[row][column];
    return matrix;
}

}  // namespace

Vec4 read_rotation(const Value& value) {
    if (!value.is_mapping()) return from_euler_angles(vec3(value) * radians(1));
    Vec3 axis(0, 1, 0);
    Vec4 rotation(0);
    const auto read_quaternion = [](const Value& parts) {
        const std::vector<double> q = numbers(parts, 4, 4);
        return detail::unit_or(Vec4(q[0], q[1], q[2], q[3]), Vec4(0, 0, 0, 1));
    };
    const Fields ways{{"angle", rotation, [&](const Value& degrees) { return from_axis_angle(axis, angle(degrees)); }},
                      {"quaternion", rotation, read_quaternion}};
    read(value, Fields{{"axis", axis, direction}} + ways);
    check_alternatives(value, ways, true);
    return rotation;
}

Fields placement_fields(Placement& placement, Source& source, const Animator& animator) {
    return {moving_point("position", Property::translation, placement.translation, source, animator),
            rotation_field(placement, animator),
            animator.field("direction", Property::rotation, placement.rotation, read_heading),
            moving_point("look_at", Property::target, placement.target, source, animator),
            {"up", placement.up, direction},
            animator.field("scale", Property::scale, placement.scale, factors3),
            {"matrix", placement.matrix, read_matrix}};
}

Fields light_fields(Light& light, Source& source, const Animator& animator) {
    const auto read_radius = [&light](const Value& value) {
        return light.kind == LightKind::directional ? radians(number_in(value, 0, 89)) : not_negative(value);
    };
    const auto read_inner_angle = [&light](const Value& value) {
        return radians(number_in(value, 0, light.outer_angle / radians(1) + 1e-9));
    };
    return {{"type", light.kind, one_of<LightKind>("directional point spot")},
            animator.field("color", Property::light_color, light.color, in(source, linear_rgb)),
            animator.field("intensity", Property::light_intensity, light.intensity, not_negative),
            {"attenuation", light.attenuation, vec3},
            {"range", light.range, not_negative},
            {"outer_angle", light.outer_angle, angle_between(0.01, 90)},
            {"inner_angle", light.inner_angle, read_inner_angle},
            {"radius", light.radius, read_radius},
            {"shadows", light.casts_shadows, boolean}};
}

Fields camera_fields(Camera& camera, const Animator& animator) {
    return {{"projection", camera.projection, one_of<Projection>("perspective orthographic oblique")},
            animator.field("fov", Property::camera_fov, camera.fov, angle_between(0.001, 179)),
            animator.field("height", Property::camera_height, camera.height, positive),
            {"oblique_angle", camera.oblique_angle, angle},
            {"oblique_scale", camera.oblique_scale, between(-10, 10)},
            {"near", camera.near, number},
            {"far", camera.far, positive},
            animator.field("aperture", Property::camera_aperture, camera.aperture, not_negative),
            animator.field("focus", Property::camera_focus, camera.focus, positive),
            {"shutter", camera.shutter, not_negative}};
}

}  // namespace rastrum::scene_file

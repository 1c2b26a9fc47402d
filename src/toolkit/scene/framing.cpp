// Each side of the view is a plane whose direction is known beforehand. The tightest camera has them touch the scene,
// so all that is asked of the scene is how far it reaches in a few directions.
#include "toolkit/scene/framing.h"

#include "toolkit/scene/space.h"
#include "toolkit/scene/studio.h"

namespace rastrum::detail {
namespace {

// Directions in view space: right, left, top, bottom, and towards the camera.
using Sides = std::array<Vec3, 5>;
using Reaches = std::array<double, 5>;

// Azimuth and elevation. A scene that is flat along an axis is faced squarely.
Vec2 view_angles(const View& view, const Box3& box) {
    const Vec3 size = transformed(box, Mat4(glm::transpose(upright_basis(view.up)))).size();
    const auto is_flat = [&](int axis) {
        return size[axis] < 1e-3 * std::min(size[(axis + 1) % 3], size[(axis + 2) % 3]);
    };
    Vec2 angles(kStudioAzimuth, kStudioElevation);
    if (!view.azimuth && !view.elevation && view.turntable == 0) {
        if (is_flat(2)) angles = {0, 0};
        if (is_flat(0)) angles = {kPi / 2, 0};
        if (is_flat(1)) angles = {0, kPi / 2};
    }
    return {view.azimuth.value_or(angles.x), view.elevation.value_or(angles.y)};
}

Reaches scene_reaches(const Sides& sides, const Mat3& basis, const View& view, const Box3& box,
                      PoseVisitor visit_poses) {
    constexpr int kTurntableSteps = 48;
    Reaches reaches{};
    const double radius = glm::length(box.size()) / 2;
    for (size_t i = 0; i < sides.size(); ++i)
        reaches[i] = view.fit_ball ? radius * glm::length(sides[i]) : -radius * glm::length(sides[i]);
    if (view.fit_ball) return reaches;
    const int steps = view.turntable != 0 ? kTurntableSteps : 1;
    visit_poses([&](const Pose& pose) {
        for (int step = 0; step < steps; ++step) {
            const Mat3 turned = rotation_about(view.up, 2 * kPi * step / steps) * basis;
            for (size_t i = 0; i < sides.size(); ++i)
                reaches[i] = std::max(reaches[i], pose.reach(box.center(), turned * sides[i]));
        }
    });
    // Between two steps, a point on its circle gets this much further.
    const double bulge = steps > 1 ? radius * (1 - portable::direction(kPi / steps).x) : 0;
    for (size_t i = 0; i < sides.size(); ++i) reaches[i] += bulge * glm::length(sides[i]);
    return reaches;
}

Sides view_sides(const Camera& camera, Vec2 tangents) {
    const Vec2 shear = oblique_shear(camera);
    if (camera.projection != Projection::perspective) tangents = Vec2(0);
    return {{{1, 0, tangents.x - shear.x},
             {-1, 0, tangents.x + shear.x},
             {0, 1, tangents.y - shear.y},
             {0, -1, tangents.y + shear.y},
             {0, 0, 1}}};
}

// What a point or an empty scene is framed as.
Box3 with_extent(const Box3& box) {
    if (box.empty()) return Box3{Vec3(0), Vec3(0)}.grown(1);
    return largest(box.size()) > 0 ? box : box.grown(std::max(1.0, 1e-6 * glm::length(box.center())));
}

// The least depth at which anything can be seen in perspective, from how near the instances' boxes come to the eye.
double nearest_in_view(const Frame& frame) {
    const FrameCamera& camera = frame.camera;
    double distance = std::numeric_limits<double>::infinity();
    for (const Instance& instance : frame.instances)
        distance = std::min(
            distance,
            glm::distance(camera.position(), glm::clamp(camera.position(), instance.bounds.min, instance.bounds.max)));
    const Vec2 corner = Vec2(camera.pixels_wide, camera.pixels_high) * (camera.pixel_size(1) / 2);
    return distance / glm::length(Vec3(corner, 1));
}

}  // namespace

Mat3 upright_basis(Vec3 up) {
    const Vec3 y = glm::normalize(up), axis = glm::cross(Vec3(0, 1, 0), y);
    return rotation_about(unit_or(axis, Vec3(1, 0, 0)), portable::angle_of({y.y, glm::length(axis)}));
}

PosedCamera framing_camera(const RenderSettings& settings, const Box3& scene_box, PoseVisitor visit_poses) {
    const Box3 box = with_extent(scene_box);
    View view = settings.view;
    view.fit_ball |= box.size() != scene_box.size();
    const Vec2 angles = view_angles(view, box);
    const Mat3 basis =
        upright_basis(view.up) * rotation_about({0, 1, 0}, angles.x) * rotation_about({1, 0, 0}, -angles.y);

    Camera camera = view.lens;
    camera.near = camera.far = 0;
    const Vec2 filled = Vec2(double(settings.width) / settings.height, 1) * (1 - view.margin);
    const Vec2 tangents = filled * tangent_of(camera.fov / 2);
    const Reaches reaches = scene_reaches(view_sides(camera, tangents), basis, view, box, visit_poses);
    const Vec2 middle = Vec2(reaches[0] - reaches[1], reaches[2] - reaches[3]) / 2.0;
    const Vec2 half = Vec2(reaches[0] + reaches[1], reaches[2] + reaches[3]) / 2.0;

    const double diagonal = glm::length(box.size());
    double distance = diagonal, height = 0;
    if (camera.projection == Projection::perspective) {
        distance = std::max({half.x / tangents.x, half.y / tangents.y, reaches[4] + 0.05 * diagonal});
        const double tangent = tangent_of(camera.fov / 2) / view.zoom;
        if (view.zoom != 1) camera.fov = 2 * portable::angle_of({1, tangent});
        height = 2 * tangent * distance;
    } else {
        height = camera.height = 2 * std::max({half.x / filled.x, half.y / filled.y, 1e-3 * diagonal}) / view.zoom;
    }
    if (camera.focus == 0 || camera.projection == Projection::oblique) camera.focus = distance;
    return {camera, affine(basis, box.center() + basis * Vec3(middle + view.pan * height, distance))};
}

void settle_depths(Frame& frame) {
    FrameCamera& camera = frame.camera;
    const Box3 box = with_extent(frame.bounds);
    const double offset = glm::dot(camera.position(), camera.forward()), slack = 0.01 * glm::length(box.size());
    const double nearest = -reach(box, -camera.forward()) - offset - slack;
    const double furthest = reach(box, camera.forward()) - offset + slack;
    const bool perspective = camera.projection == Projection::perspective;
    if (camera.focus == 0) camera.focus = std::max((nearest + furthest) / 2, slack);
    if (camera.far == 0)
        camera.far = std::max(furthest, perspective || camera.near != 0 ? camera.near + slack : furthest);
    if (camera.near != 0) return;
    if (!perspective) {
        camera.near = std::min(nearest, camera.far - slack);
        return;
    }
    const double clear = std::max(nearest, frame.instances.empty() ? 0 : 0.9 * nearest_in_view(frame));
    camera.near = std::clamp(clear, 2e-5 * camera.far, 0.99 * camera.far);
}

}  // namespace rastrum::detail

#include "toolkit/ray/lathe.h"

#include <numbers>

#include "toolkit/ray/sampling.h"
#include "toolkit/ray/span.h"

namespace rastrum::ray {
namespace {

// A ray tries every band, so many are better searched as patches.
constexpr size_t kMostBands = 8;
constexpr uint32_t kQuarters = 4;
// As shares of the shape's size: how far it may be from what it is taken for, and a crossing from it.
constexpr double kSameShape = 1e-14, kOnShape = 1e-12;
constexpr int kMostNewtonSteps = 64;

// A lathe starts at -z.
Vec2 profile_point(const Vec4& point) { return Vec2(-point.z, point.y) / point.w; }
Vec2 profile_of(Vec3 point) { return {std::sqrt(point.x * point.x + point.z * point.z), point.y}; }

bool is_same_surface(const Surface& given, const SurfaceShape& guess, double size) {
    const auto is_near = [&](const Vec4& a, const Vec4& b) {
        return magnitude(Vec3(a - b)) <= kSameShape * size && std::abs(a.w - b.w) <= kSameShape;
    };
    return std::ranges::equal(given.patches(), guess.surfaces[0].patches(), [&](const Patch& a, const Patch& b) {
        return a.degree_u == b.degree_u && std::ranges::equal(a.points, b.points, is_near);
    });
}

// The quarter of Nurbs::ellipse that a direction is in, and the parameter there, which is linear in the tangent of half
// the angle from the quarter's middle.
std::pair<uint32_t, double> place_on_circle(Vec2 direction) {
    const uint32_t quarter = direction.y >= 0 ? direction.x < 0 : 2 + (direction.x >= 0);
    const Vec2 size = {std::abs(direction.x), std::abs(direction.y)};
    const double sum = size.x + size.y + std::sqrt(2 * glm::dot(size, size));
    const double tangent = sum > 0 ? (quarter % 2 ? size.x - size.y : size.y - size.x) / sum : 0;
    return {quarter, 0.5 + tangent * ((std::numbers::sqrt2 + 1) / 2)};
}

// (|p|^2 - R^2 - r^2)^2 - 4 R^2 (r^2 - y^2), along a ray of unit speed from where it is nearest to the centre. It is
// negative inside the torus. Left unexpanded, it stays accurate for a thin one.
struct TorusQuartic {
    double excess, height, climb, four_radii, tube_square;

    // The value and the slope.
    Vec2 at(double t) const {
        const double radial = t * t + excess, y = height + climb * t;
        return {radial * radial + four_radii * (y * y - tube_square), 4 * t * radial + 2 * four_radii * climb * y};
    }

    // It is concave within this distance of the start, and convex beyond.
    double inflection() const { return safe_sqrt(-(2 * excess + four_radii * climb * climb) / 6); }

    // The first root in a span over which it bends one way: 1 for convex, and -1 for concave.
    std::optional<double> root_in(double first, double last, double bend, double precision) const {
        if (!(first < last)) return std::nullopt;
        const bool is_forward = at(first).x * bend > 0;
        const double way = is_forward ? 1 : -1;
        double t = is_forward ? first : last;
        // From where the curve bends away from the axis, Newton's method never steps over a root.
        for (int round = 0; round < kMostNewtonSteps; ++round) {
            const Vec2 here = at(t) * bend;
            if (!(here.x > 0)) return round > 0 ? std::optional(t) : std::nullopt;
            if (!(here.y * way < 0)) break;
            const double step = here.x / here.y;
            t -= step;
            if (t < first || t > last) break;
            if (std::abs(step) < precision) return t;
        }
        return std::nullopt;
    }
};

}  // namespace

std::optional<Lathe> Lathe::of(const SurfaceShape& shape) {
    if (shape.surfaces.empty() || shape.surfaces.size() > kMostBands) return std::nullopt;
    Lathe lathe;
    if (const std::vector<Patch>& patches = shape.surfaces[0].patches(); patches.size() == kQuarters * kQuarters) {
        const Vec2 bottom = profile_point(patches[kQuarters].at(0, 0));
        lathe.radius_ = bottom.x;
        lathe.tube_radius_ = -bottom.y;
        const bool is_ring = shape.surfaces.size() == 1 && bottom.y < 0 && bottom.x > -bottom.y;
        if (is_ring && is_same_surface(shape.surfaces[0], torus_shape(bottom.x, -bottom.y), bottom.x)) return lathe;
    }
    for (const Surface& surface : shape.surfaces) {
        const Patch& patch = surface.patches()[0];
        const Vec2 from = profile_point(patch.at(0, 0)), to = profile_point(patch.at(0, patch.degree_v));
        const SurfaceShape guess = lathe_shape(Nurbs(Knots::clamped(1, 2), {Vec3(from, 0), Vec3(to, 0)}));
        if (from.x < 0 || to.x < 0 || from == to || !is_same_surface(surface, guess, glm::length(Vec4(from, to))))
            return std::nullopt;
        lathe.bands_.emplace_back(from, to);
        lathe.middle_ += (from.y + to.y) / double(2 * shape.surfaces.size());
    }
    return lathe;
}

// A band's front is to the right of its line. If that is towards the axis, it faces the band's other side.
bool Lathe::is_convex() const {
    for (const Band& face : bands_) {
        const auto is_behind = [&](Vec2 point) { return cross(point - face.from, face.along) <= face.tolerance; };
        const auto is_all_behind = [&](const Band& band) {
            return is_behind(band.from) && is_behind(band.from + band.along * band.length);
        };
        if (face.along.y < 0 || !std::ranges::all_of(bands_, is_all_behind)) return false;
    }
    return !bands_.empty();
}

Lathe::Band::Band(Vec2 start, Vec2 end)
    : from(start),
      along(glm::normalize(end - start)),
      length(glm::distance(start, end)),
      tolerance(kOnShape * glm::length(Vec4(start, end))) {}

// The band is part of the cone on which along.y times the distance from the axis is `reach`. The discriminant is
// factored so that it is accurate for a cone that is nearly flat. A ray that misses gives its nearest approach.
Vec2 Lathe::Band::roots(Vec3 origin, Vec3 direction) const {
    if (along.y == 0) return {(from.y - origin.y) / direction.y, kInfinity};
    const double reach = along.y * from.x + along.x * (origin.y - from.y), growth = along.x * direction.y;
    const Vec2 start = Vec2(origin.x, origin.z) * along.y, step = Vec2(direction.x, direction.z) * along.y;
    const Vec2 mixed = reach * step - growth * start;
    const double outside = squared(cross(start, step)), discriminant = glm::dot(mixed, mixed) - outside;
    if (discriminant < -1e-6 * outside - squared(tolerance) * glm::dot(step, step)) return Vec2(kInfinity);
    const double half = glm::dot(start, step) - reach * growth;
    const double q = -half - std::copysign(safe_sqrt(discriminant), half);
    return {q / (glm::dot(step, step) - growth * growth), (glm::dot(start, start) - reach * reach) / q};
}

bool Lathe::Band::holds(Vec3 point) const {
    const Vec2 offset = profile_of(point) - from;
    return std::abs(glm::dot(offset, along) - length / 2) <= length / 2 + tolerance &&
           std::abs(cross(offset, along)) <= tolerance;
}

// Measured from the ray's closest approach, which stays accurate for a small and distant shape.
[[gnu::flatten]] std::optional<Lathe::Crossing> Lathe::intersect(const Ray& ray) const {
    const double shift =
        glm::dot(Vec3(0, middle_, 0) - ray.origin, ray.direction) / glm::dot(ray.direction, ray.direction);
    const Vec3 origin = ray.origin + shift * ray.direction;
    return bands_.empty() ? cross_torus(ray, origin, shift) : cross_bands(ray, origin, shift);
}

std::optional<Lathe::Crossing> Lathe::cross_bands(const Ray& ray, Vec3 origin, double shift) const {
    std::optional<Crossing> nearest;
    double far = ray.far;
    for (uint32_t band = 0; band < bands_.size(); ++band) {
        const Vec2 roots = bands_[band].roots(origin, ray.direction);
        for (const double root : {roots.x, roots.y}) {
            if (!(root + shift > ray.near && root + shift < far)) continue;
            const Vec3 point = origin + root * ray.direction;
            if (!bands_[band].holds(point)) continue;
            far = root + shift;
            nearest = {far, band, point};
        }
    }
    return nearest;
}

std::optional<Lathe::Crossing> Lathe::cross_torus(const Ray& ray, Vec3 origin, double shift) const {
    // The search keeps to a ball and a slab that are a little larger than the torus.
    const double girth = 1.001 * tube_radius_, square = glm::dot(origin, origin),
                 room = squared(radius_ + girth) - square;
    if (!(room > 0)) return std::nullopt;
    const double speed = glm::length(ray.direction), slowness = 1 / speed, climb = ray.direction.y * slowness;
    const double level = -origin.y / climb, half_slab = girth / std::abs(climb), half_chord = std::sqrt(room);
    if (climb == 0 && std::abs(origin.y) > girth) return std::nullopt;
    const Vec2 slab = climb == 0 ? Vec2(-kInfinity, kInfinity) : level + Vec2(-half_slab, half_slab);
    // A search that goes on from a crossing must not find it again.
    const double start = (ray.near - shift + kSameShape * std::abs(shift)) * speed + kOnShape * radius_;
    const double first = std::max({start, -half_chord, slab.x});
    const double last = std::min({(ray.far - shift) * speed, half_chord, slab.y});
    if (!(first < last)) return std::nullopt;

    const TorusQuartic quartic{square - squared(radius_) - squared(tube_radius_), origin.y, climb, 4 * squared(radius_),
                               squared(tube_radius_)};
    const double turn = quartic.inflection(), precision = kOnShape * tube_radius_;
    std::optional<double> root = quartic.root_in(first, std::min(last, -turn), 1, precision);
    if (!root) root = quartic.root_in(std::max(first, -turn), std::min(last, turn), -1, precision);
    if (!root) root = quartic.root_in(std::max(first, turn), last, 1, precision);
    if (!root) return std::nullopt;
    return Crossing{shift + *root * slowness, 0, origin + *root * slowness * ray.direction};
}

Lathe::Place Lathe::locate(uint32_t band, Vec3 point) const {
    const auto [column, u] = place_on_circle({-point.z, -point.x});
    if (bands_.empty()) {
        const auto [row, v] = place_on_circle(Vec2(radius_, 0) - profile_of(point));
        return {row * kQuarters + column, {u, v}};
    }
    const Band& line = bands_[band];
    const double v = glm::dot(profile_of(point) - line.from, line.along) / line.length;
    return {band * kQuarters + column, {u, std::clamp(v, 0.0, 1.0)}};
}

}  // namespace rastrum::ray

// Seen along the ray, a rational patch is a polynomial map of the unit square into the plane, and the crossings are its
// zeros (Kajiya, "Ray tracing parametric patches", 1982). A part whose control points lie to one side of the ray has
// none. A part whose derivatives vary little has at most one, which Newton's method is sure to find (Toth, "On ray
// tracing parametric surfaces", 1985). Any other part is halved.
#include "toolkit/ray/patch.h"

#include <array>

#include "toolkit/ray/sampling.h"

namespace rastrum::ray {
namespace {

// Newton's method contracts if the derivatives differ from their mean by less than a third.
constexpr double kMaxVariation = 0.3;
constexpr double kFlatVariation = 0.12;
constexpr int kMaxSplitsAhead = 6;
constexpr int kMaxHalvings = 56;
// A ray that lies in the surface meets it everywhere, and would be halved without end.
constexpr int kMaxParts = 1024;
constexpr double kConverged = 1e-7;
constexpr int kHopefulRounds = 7, kSureRounds = 16;

// The layout of control points: rows along axis 0. The usual degrees are known while compiling; 0 stands for any.
template <int U = 0, int V = 0>
struct NetShape {
    static constexpr int kMostDegree = U > 0 ? std::max(U, V) : kMaxSplineDegree;
    std::array<int, 2> given;

    explicit NetShape(const Patch& patch) : given{patch.degree_u, patch.degree_v} {}
    int degree(int axis) const { return U == 0 ? given[axis] : U + axis * (V - U); }
    int size() const { return (degree(0) + 1) * (degree(1) + 1); }
    int stride(int axis) const { return axis == 0 ? 1 : degree(0) + 1; }

    // Visits the control points of the derivative along `axis`.
    template <class Point, class Visit>
    void for_each_slope(const Point* net, int axis, Visit visit) const {
        for (int line = 0; line <= degree(1 - axis); ++line) {
            const Point* point = net + line * stride(1 - axis);
            for (int i = 0; i < degree(axis); ++i, point += stride(axis))
                visit((point[stride(axis)] - point[0]) * double(degree(axis)));
        }
    }

    template <class Point>
    Point mean_slope(const Point* net, int axis) const {
        Point sum(0);
        for (int line = 0; line <= degree(1 - axis); ++line)
            sum += net[line * stride(1 - axis) + degree(axis) * stride(axis)] - net[line * stride(1 - axis)];
        return sum / double(degree(1 - axis) + 1);
    }

    // Leaves the upper half in `net`.
    template <class Point>
    void halve(Point* net, int axis, Point* lower) const {
        const int step = stride(axis);
        for (int line = 0; line <= degree(1 - axis); ++line) {
            const int first = line * stride(1 - axis);
            for (int level = 0; level <= degree(axis); ++level) {
                lower[first + level * step] = net[first];
                for (int i = 0, at = first; i < degree(axis) - level; ++i, at += step)
                    net[at] = (net[at] + net[at + step]) * 0.5;
            }
        }
    }
};

template <class Use>
auto with_net_shape(const Patch& patch, Use use) {
    if (patch.degree_u == 2 && patch.degree_v == 1) return use(NetShape<2, 1>(patch));
    if (patch.degree_u == 2 && patch.degree_v == 2) return use(NetShape<2, 2>(patch));
    if (patch.degree_u == 3 && patch.degree_v == 3) return use(NetShape<3, 3>(patch));
    return use(NetShape<>(patch));
}

// Bernstein's polynomials and their derivatives at one parameter.
template <int MostDegree>
struct Basis {
    std::array<double, MostDegree + 1> value, slope;

    Basis(int degree, double t) {
        value[0] = 1;
        for (int n = 1; n <= degree; ++n) {
            double before = 0;
            for (int i = 0; i < n; ++i) {
                const double here = value[i];
                slope[i] = n * (before - here);
                value[i] = before * t + here * (1 - t);
                before = here;
            }
            slope[n] = n * before;
            value[n] = before * t;
        }
    }
};

// The value, and the derivatives along u and v.
template <class Shape, class Point>
std::array<Point, 3> evaluate_net(Shape shape, const Point* net, Vec2 at) {
    const Basis<Shape::kMostDegree> u(shape.degree(0), at.x), v(shape.degree(1), at.y);
    std::array<Point, 3> sums{Point(0), Point(0), Point(0)};
    for (int j = 0; j <= shape.degree(1); ++j) {
        Point row(0), row_slope(0);
        for (int i = 0; i <= shape.degree(0); ++i, ++net) {
            row += *net * u.value[i];
            row_slope += *net * u.slope[i];
        }
        sums[0] += row * v.value[j];
        sums[1] += row_slope * v.value[j];
        sums[2] += row * v.slope[j];
    }
    return sums;
}

template <class Shape>
class ZeroFinder {
public:
    ZeroFinder(const Piece& piece, Shape shape, const Ray& ray) : piece_(piece), shape_(shape), ray_(ray) {}

    std::optional<PatchHit> nearest() {
        thread_local std::vector<Vec2> stack;
        if (const size_t needed = shape_.size() * (kMaxHalvings + 1); stack.size() < needed) stack.resize(needed);
        Vec2* net = stack.data();
        project(net);
        if (piece_.is_steep(ray_.direction)) {
            // There is one zero at most, so Newton's method may be tried though it is not sure to find it.
            if (const std::optional<Vec2> zero = newton(net, kHopefulRounds)) {
                report(*zero);
                return hit_;
            }
        }
        search(net, Vec2(0), Vec2(1), 0);
        return hit_;
    }

private:
    // Along the ray, onto the plane of the two axes that it moves least in.
    void project(Vec2* net) const {
        const Vec3 speed = glm::abs(ray_.direction);
        const int z = speed.x > std::max(speed.y, speed.z) ? 0
                      : speed.y > speed.z                  ? 1
                                                           : 2,
                  x = (z + 1) % 3, y = (z + 2) % 3;
        const Vec2 shear = Vec2(ray_.direction[x], ray_.direction[y]) / ray_.direction[z];
        const Vec2 origin = Vec2(ray_.origin[x], ray_.origin[y]) - shear * ray_.origin[z];
        for (int i = 0; i < shape_.size(); ++i) {
            const double* point = &piece_.patch.points[i].x;
            net[i] = Vec2(point[x], point[y]) - shear * point[z] - origin * point[3];
        }
    }

    // `net` covers the parameters from `corner` to `corner + size`. The memory after it is free.
    void search(Vec2* net, Vec2 corner, Vec2 size, int halvings) {
        const Vec2 du = shape_.mean_slope(net, 0), dv = shape_.mean_slope(net, 1);
        if (++parts_ > kMaxParts || lies_aside(net, du, dv)) return;
        if (is_nearly_linear(net, du, dv)) {
            if (const std::optional<Vec2> zero = newton(net, kSureRounds)) report(corner + *zero * size);
            return;
        }
        // Only poles and silhouettes get this far, and by now the part is a point.
        if (halvings == kMaxHalvings) return report(corner + size * 0.5);
        const int axis = glm::dot(dv, dv) > glm::dot(du, du);
        Vec2* lower = net + shape_.size();
        shape_.halve(net, axis, lower);
        size[axis] /= 2;
        search(lower, corner, size, halvings + 1);
        corner[axis] += size[axis];
        search(net, corner, size, halvings + 1);
    }

    bool lies_aside(const Vec2* net, Vec2 du, Vec2 dv) const {
        const auto measures = [&](Vec2 point) { return Vec4(point, cross(point, du), cross(point, dv)); };
        Vec4 low = measures(net[0]), high = low;
        for (int i = 1; i < shape_.size(); ++i) {
            low = glm::min(low, measures(net[i]));
            high = glm::max(high, measures(net[i]));
        }
        return !Box<4>{low, high}.contains(Vec4(0));
    }

    bool is_nearly_linear(const Vec2* net, Vec2 du, Vec2 dv) const {
        Vec2 variation(0);
        for (int axis = 0; axis < 2; ++axis) {
            Vec2 most(0);
            shape_.for_each_slope(net, axis, [&](Vec2 slope) {
                slope -= axis == 0 ? du : dv;
                most = glm::max(most, glm::abs(Vec2(cross(slope, dv), cross(du, slope))));
            });
            variation += most;
        }
        return std::max(variation.x, variation.y) < kMaxVariation * std::abs(cross(du, dv));
    }

    std::optional<Vec2> newton(const Vec2* net, int rounds) const {
        Vec2 at(0.5);
        for (int round = 0; round < rounds; ++round) {
            const auto [value, du, dv] = evaluate_net(shape_, net, at);
            const Vec2 step = Vec2(cross(value, dv), cross(du, value)) / cross(du, dv);
            if (std::abs(step.x) + std::abs(step.y) < kConverged) return at - step;
            const Vec2 next = glm::clamp(at - step, 0.0, 1.0);
            if (std::abs(next.x - at.x) + std::abs(next.y - at.y) < kConverged / 4) break;
            at = next;
        }
        return std::nullopt;
    }

    void report(Vec2 local) {
        const Vec4 point = evaluate_net(shape_, piece_.patch.points.data(), local)[0];
        const double distance =
            glm::dot(Vec3(point) / point.w - ray_.origin, ray_.direction) / glm::dot(ray_.direction, ray_.direction);
        if (!(distance > ray_.near && distance <= ray_.far)) return;
        hit_ = {distance, local};
        ray_.far = distance;
    }

    const Piece& piece_;
    Shape shape_;
    Ray ray_;
    int parts_ = 0;
    std::optional<PatchHit> hit_;
};

// How far the derivatives along each axis stray from their mean, as a part of the patch's size.
Vec2 slope_variation(const Patch& patch) {
    const NetShape<> shape(patch);
    std::vector<Vec3> points;
    points.reserve(patch.points.size());
    for (const Vec4& point : patch.points) points.push_back(Vec3(point) / point.w);
    const double size = glm::length(Box3::around(points).size());
    Vec2 variation(0);
    for (int axis = 0; axis < 2; ++axis) {
        const Vec3 usual = shape.mean_slope(points.data(), axis);
        shape.for_each_slope(points.data(), axis, [&](Vec3 slope) {
            variation[axis] = std::max(variation[axis], glm::distance(slope, usual) / size);
        });
    }
    return variation;
}

// The normals of a nearly flat patch change smoothly, so a few of them and a margin bound the rest.
double steepness_needed(const Patch& patch, Vec3 across) {
    double most = 0;
    for (int sample = 0; sample < 9; ++sample) {
        const Vec3 normal = patch.normal(Vec2(sample % 3, sample / 3) / 2.0);
        most = std::max(most, glm::distance(normal, across));
    }
    return 1.5 * most + 1e-3;
}

Piece boxed_piece(Patch patch, bool is_flat) {
    const Vec3 across = patch.normal(Vec2(0.5)), along = tangent_plane(patch, Vec2(0.5))[2];
    const Vec3 side = unit_or(glm::cross(along, across), axes_about(across)[0]);
    Piece piece{std::move(patch), {side, glm::cross(across, side), across}};
    for (const Vec4& point : piece.patch.points) piece.box.add(Vec3(point) / point.w * piece.axes);
    piece.box = piece.box.grown(1e-14 * std::max(magnitude(piece.box.min), magnitude(piece.box.max)));
    if (is_flat) piece.steep = steepness_needed(piece.patch, across);
    return piece;
}

void split_ahead(Patch patch, int splits, std::vector<Piece>& pieces) {
    const Vec2 variation = slope_variation(patch);
    const int axis = variation.y > variation.x;
    if (splits == kMaxSplitsAhead || !(variation[axis] > kFlatVariation))
        return pieces.push_back(boxed_piece(std::move(patch), variation[axis] < 4 * kFlatVariation));
    Patch lower = patch;
    NetShape<>(patch).halve(patch.points.data(), axis, lower.points.data());
    lower.uv_max[axis] = patch.uv_min[axis] = (patch.uv_min[axis] + patch.uv_max[axis]) / 2;
    split_ahead(std::move(lower), splits + 1, pieces);
    split_ahead(std::move(patch), splits + 1, pieces);
}

}  // namespace

void split_until_flat(const Patch& patch, std::vector<Piece>& pieces) { split_ahead(patch, 0, pieces); }

[[gnu::noinline]] std::optional<PatchHit> intersect(const Piece& piece, const Ray& ray) {
    if (!span_in(piece.box, {ray.origin * piece.axes, ray.direction * piece.axes, ray.near, ray.far}))
        return std::nullopt;
    return with_net_shape(piece.patch, [&](auto shape) { return ZeroFinder(piece, shape, ray).nearest(); });
}

[[gnu::noinline]] std::array<Vec3, 3> tangent_plane(const Patch& patch, Vec2 local) {
    const auto [value, du, dv] =
        with_net_shape(patch, [&](auto shape) { return evaluate_net(shape, patch.points.data(), local); });
    const double scale = 1 / value.w;
    const Vec3 point = Vec3(value) * scale;
    return {point, (Vec3(du) - du.w * point) * scale, (Vec3(dv) - dv.w * point) * scale};
}

}  // namespace rastrum::ray

// Seen along the ray, a rational patch is a polynomial map of the unit square into the plane, and the crossings are its
// zeros (Kajiya, "Ray tracing parametric patches", 1982). A part whose control points lie to one side of the ray has
// none. A part whose derivatives vary little has at most one, which Newton's method is sure to find (Toth, "On ray
// tracing parametric surfaces", 1985). Any other part is halved.
#include "toolkit/ray/patch.h"

#include <array>

#include "rastrum/bounds.h"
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

// The layout of control points: rows along axis 0.
struct NetShape {
    std::array<int, 2> degree;

    explicit NetShape(const Patch& patch) : degree{patch.degree_u, patch.degree_v} {}
    int size() const { return (degree[0] + 1) * (degree[1] + 1); }
    int stride(int axis) const { return axis == 0 ? 1 : degree[0] + 1; }

    // Visits the control points of the derivative along `axis`.
    template <class Point, class Visit>
    void for_each_slope(const Point* net, int axis, Visit visit) const {
        for (int line = 0; line <= degree[1 - axis]; ++line) {
            const Point* point = net + line * stride(1 - axis);
            for (int i = 0; i < degree[axis]; ++i, point += stride(axis))
                visit((point[stride(axis)] - point[0]) * double(degree[axis]));
        }
    }

    template <class Point>
    Point mean_slope(const Point* net, int axis) const {
        Point sum(0);
        for (int line = 0; line <= degree[1 - axis]; ++line)
            sum += net[line * stride(1 - axis) + degree[axis] * stride(axis)] - net[line * stride(1 - axis)];
        return sum / double(degree[1 - axis] + 1);
    }

    // Leaves the upper half in `net`.
    template <class Point>
    void halve(Point* net, int axis, Point* lower) const {
        const int step = stride(axis);
        for (int line = 0; line <= degree[1 - axis]; ++line) {
            const int first = line * stride(1 - axis);
            for (int level = 0; level <= degree[axis]; ++level) {
                lower[first + level * step] = net[first];
                for (int i = 0, at = first; i < degree[axis] - level; ++i, at += step)
                    net[at] = (net[at] + net[at + step]) * 0.5;
            }
        }
    }
};

// Bernstein's polynomials and their derivatives at one parameter.
struct Basis {
    std::array<double, kMaxSplineDegree + 1> value, slope;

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
template <class Point>
std::array<Point, 3> evaluate_net(NetShape shape, const Point* net, Vec2 at) {
    const Basis u(shape.degree[0], at.x), v(shape.degree[1], at.y);
    std::array<Point, 3> sums{Point(0), Point(0), Point(0)};
    for (int j = 0; j <= shape.degree[1]; ++j) {
        Point row(0), row_slope(0);
        for (int i = 0; i <= shape.degree[0]; ++i, ++net) {
            row += *net * u.value[i];
            row_slope += *net * u.slope[i];
        }
        sums[0] += row * v.value[j];
        sums[1] += row_slope * v.value[j];
        sums[2] += row * v.slope[j];
    }
    return sums;
}

class ZeroFinder {
public:
    ZeroFinder(const Patch& patch, Vec3 origin, Vec3 direction, double near, double far)
        : patch_(patch), shape_(patch), origin_(origin), direction_(direction), near_(near), far_(far) {}

    std::optional<PatchHit> nearest() {
        thread_local std::vector<Vec2> stack;
        stack.resize(std::max<size_t>(stack.size(), shape_.size() * (kMaxHalvings + 1)));
        const Mat3 axes = axes_about(glm::normalize(direction_));
        for (int i = 0; i < shape_.size(); ++i) {
            const Vec3 offset = Vec3(patch_.points[i]) - origin_ * patch_.points[i].w;
            stack[i] = {glm::dot(offset, axes[0]), glm::dot(offset, axes[1])};
        }
        search(stack.data(), Vec2(0), Vec2(1), 0);
        return hit_;
    }

private:
    // `net` covers the parameters from `corner` to `corner + size`. The memory after it is free.
    void search(Vec2* net, Vec2 corner, Vec2 size, int halvings) {
        const Vec2 du = shape_.mean_slope(net, 0), dv = shape_.mean_slope(net, 1);
        if (++parts_ > kMaxParts || lies_aside(net, du, dv)) return;
        if (is_nearly_linear(net, du, dv)) {
            if (const std::optional<Vec2> zero = newton(net)) report(corner + *zero * size);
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
        Box<4> box;
        for (int i = 0; i < shape_.size(); ++i) box.add({net[i], cross(net[i], du), cross(net[i], dv)});
        return !box.contains(Vec4(0));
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

    std::optional<Vec2> newton(const Vec2* net) const {
        Vec2 at(0.5);
        for (int round = 0; round < 16; ++round) {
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
        const Vec4 point = evaluate_net(shape_, patch_.points.data(), local)[0];
        const double distance =
            glm::dot(Vec3(point) / point.w - origin_, direction_) / glm::dot(direction_, direction_);
        if (!(distance > near_ && distance <= far_)) return;
        hit_ = {distance, local};
        far_ = distance;
    }

    const Patch& patch_;
    NetShape shape_;
    Vec3 origin_, direction_;
    double near_, far_;
    int parts_ = 0;
    std::optional<PatchHit> hit_;
};

// How far the derivatives along each axis stray from their mean, as a part of the patch's size.
Vec2 slope_variation(const Patch& patch) {
    const NetShape shape(patch);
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

void split_ahead(Patch patch, int splits, std::vector<Patch>& pieces) {
    const Vec2 variation = slope_variation(patch);
    const int axis = variation.y > variation.x;
    if (splits == kMaxSplitsAhead || !(variation[axis] > kFlatVariation)) return pieces.push_back(std::move(patch));
    Patch lower = patch;
    NetShape(patch).halve(patch.points.data(), axis, lower.points.data());
    lower.uv_max[axis] = patch.uv_min[axis] = (patch.uv_min[axis] + patch.uv_max[axis]) / 2;
    split_ahead(std::move(lower), splits + 1, pieces);
    split_ahead(std::move(patch), splits + 1, pieces);
}

}  // namespace

void split_until_flat(const Patch& patch, std::vector<Patch>& pieces) { split_ahead(patch, 0, pieces); }

std::optional<PatchHit> intersect(const Patch& patch, Vec3 origin, Vec3 direction, double near, double far) {
    return ZeroFinder(patch, origin, direction, near, far).nearest();
}

}  // namespace rastrum::ray

// Tensor-product surfaces, as in Piegl and Tiller, "The NURBS Book": whatever is done to a curve is done to each row of
// control points, and then to each column of the results.
#include "rastrum/surface.h"

#include "toolkit/curves/control_points.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

// Turns each row into Bézier points and makes it a column, so that a second call does the other direction.
std::vector<Vec4> convert_rows_and_transpose(const Knots& knots, std::span<const Vec4> net) {
    const size_t width = knots.point_count(), height = net.size() / width;
    std::vector<Vec4> result;
    for (size_t j = 0; j < height; ++j) {
        const std::vector<Vec4> row = detail::to_bezier_points(knots, net.subspan(j * width, width));
        result.resize(row.size() * height);
        for (size_t i = 0; i < row.size(); ++i) result[i * height + j] = row[i];
    }
    return result;
}

bool spans_plane(const SurfaceJet& jet) {
    return glm::length(glm::cross(jet.du, jet.dv)) > 1e-9 * (glm::dot(jet.du, jet.du) + glm::dot(jet.dv, jet.dv));
}

}  // namespace

SurfaceJet Patch::jet(Vec2 local) const {
    // columns[k] is the curve along v of the kth derivative along u.
    thread_local std::array<std::vector<Vec4>, 3> columns;
    for (std::vector<Vec4>& column : columns) column.clear();
    for (int j = 0; j <= degree_v; ++j) {
        const std::array<Vec4, 3> row = detail::de_casteljau({&at(0, j), size_t(degree_u) + 1}, local.x);
        for (int k = 0; k < 3; ++k) columns[k].push_back(row[k]);
    }
    const auto [h, hv, hvv] = detail::de_casteljau(columns[0], local.y);
    const auto [hu, huv, huvv] = detail::de_casteljau(columns[1], local.y);
    const Vec4 huu = detail::de_casteljau(columns[2], local.y)[0];

    SurfaceJet s{detail::project(h)};
    s.du = (Vec3(hu) - hu.w * s.point) / h.w;
    s.dv = (Vec3(hv) - hv.w * s.point) / h.w;
    s.duu = (Vec3(huu) - 2 * hu.w * s.du - huu.w * s.point) / h.w;
    s.duv = (Vec3(huv) - hu.w * s.dv - hv.w * s.du - huv.w * s.point) / h.w;
    s.dvv = (Vec3(hvv) - 2 * hv.w * s.dv - hvv.w * s.point) / h.w;
    return s;
}

Vec3 Patch::normal(Vec2 local) const {
    // At a pole, step towards the middle of the patch until the derivatives part.
    for (const double inwards : {0.0, 1e-6, 1e-3, 0.25}) {
        const SurfaceJet here = jet(local + (0.5 - local) * inwards);
        if (spans_plane(here)) return glm::normalize(glm::cross(here.du, here.dv));
    }
    const SurfaceJet middle = jet(Vec2(0.5));
    const Vec3 across = glm::cross(middle.du, middle.dv);
    return glm::length(across) > 0 ? glm::normalize(across) : Vec3(0, 0, 1);
}

Surface::Surface(const Knots& u, const Knots& v, const std::vector<Vec3>& points, const std::vector<double>& weights)
    : breaks_u_(u.breaks()), breaks_v_(v.breaks()) {
    if (points.size() != u.point_count() * v.point_count())
        detail::fail(
            {"the surface needs ", u.point_count(), " by ", v.point_count(), " control points, not ", points.size()});
    const std::vector<Vec4> net =
        convert_rows_and_transpose(v, convert_rows_and_transpose(u, detail::to_homogeneous(points, weights)));
    const size_t width = (breaks_u_.size() - 1) * u.degree() + 1;
    for (size_t j = 0; j + 1 < breaks_v_.size(); ++j) {
        for (size_t i = 0; i + 1 < breaks_u_.size(); ++i) {
            Patch patch{u.degree(), v.degree(), {}, {breaks_u_[i], breaks_v_[j]}, {breaks_u_[i + 1], breaks_v_[j + 1]}};
            for (int row = 0; row <= v.degree(); ++row) {
                const Vec4* first = &net[(j * v.degree() + row) * width + i * u.degree()];
                patch.points.insert(patch.points.end(), first, first + u.degree() + 1);
            }
            patches_.push_back(std::move(patch));
        }
    }
}

Surface Surface::bezier(int degree_u, int degree_v, const std::vector<Vec3>& points,
                        const std::vector<double>& weights) {
    return {Knots::clamped(degree_u, size_t(degree_u) + 1), Knots::clamped(degree_v, size_t(degree_v) + 1), points,
            weights};
}

Surface Surface::revolve(const Nurbs& profile) {
    const Nurbs circle = Nurbs::circle(Vec3(0), 1);
    std::vector<Vec3> points;
    std::vector<double> weights;
    for (size_t j = 0; j < profile.control_points().size(); ++j) {
        const Vec3 point = profile.control_points()[j];
        for (size_t i = 0; i < circle.control_points().size(); ++i) {
            const Vec3 turn = circle.control_points()[i];
            points.emplace_back(Vec2(point) * turn.x + perpendicular(Vec2(point)) * turn.y, point.z);
            weights.push_back(profile.weights()[j] * circle.weights()[i]);
        }
    }
    return {circle.knots(), profile.knots(), points, weights};
}

std::pair<const Patch&, Vec2> Surface::locate(double u, double v) const {
    const auto [i, local_u] = detail::locate(breaks_u_, u);
    const auto [j, local_v] = detail::locate(breaks_v_, v);
    return {patches_[j * (breaks_u_.size() - 1) + i], Vec2(local_u, local_v)};
}

SurfaceJet Surface::jet(double u, double v) const {
    const auto [patch, local] = locate(u, v);
    const SurfaceJet s = patch.jet(local);
    const Vec2 rate = 1.0 / (patch.uv_max - patch.uv_min);
    return {s.point,
            s.du * rate.x,
            s.dv * rate.y,
            s.duu * (rate.x * rate.x),
            s.duv * (rate.x * rate.y),
            s.dvv * (rate.y * rate.y)};
}

Vec3 Surface::normal(double u, double v) const {
    const auto [patch, local] = locate(u, v);
    return patch.normal(local);
}

SurfaceCurvature Surface::curvature(double u, double v) const {
    const auto [patch, local] = locate(u, v);
    const SurfaceJet s = patch.jet(local);
    if (!spans_plane(s))
        detail::fail({"curvature is undefined at ", u, ", ", v, ", where the derivatives span no plane"});
    // The first fundamental form is e, f, g and the second l, m, n.
    const Vec3 up = patch.normal(local);
    const double e = glm::dot(s.du, s.du), f = glm::dot(s.du, s.dv), g = glm::dot(s.dv, s.dv);
    const double l = glm::dot(s.duu, up), m = glm::dot(s.duv, up), n = glm::dot(s.dvv, up);
    const double area = e * g - f * f;
    return {(l * n - m * m) / area, (e * n - 2 * f * m + g * l) / (2 * area)};
}

}  // namespace rastrum

#include "toolkit/scene_file/curves.h"

#include "toolkit/scene/space.h"

namespace rastrum::scene_file {
namespace {

enum class CurveType { nurbs, conic, arc, bezier, spline, polyline, helix };

CurveType curve_type(const Value& value) {
    const Value* const type = value.find("type");
    return type ? CurveType(word_index(*type, "nurbs conic arc bezier spline polyline helix")) : CurveType::nurbs;
}

Field weights_field(std::vector<double>& weights) { return {"weights", weights, list_of(positive)}; }

Knots knots_for(const Value* given, std::optional<int> chosen_degree, size_t count) {
    const int degree = chosen_degree.value_or(int(std::min<size_t>(3, count - 1)));
    if (given && given->is_list())
        return located(*given, [&](const Value& value) { return Knots(degree, numbers(value)); });
    return given && word_index(*given, "clamped uniform") == 1 ? Knots::uniform(degree, count)
                                                               : Knots::clamped(degree, count);
}

Nurbs read_nurbs(const Value& value, const Fields& more) {
    std::vector<Vec3> points;
    std::vector<double> weights;
    std::optional<int> degree;
    const Value* knots = nullptr;
    bool closed = false;
    read(value, Fields{required({"points", points, list_of(point, 2)}),
                       {"degree", degree, whole(1, kMaxSplineDegree)},
                       {"knots", knots},
                       weights_field(weights),
                       {"closed", closed, boolean}} +
                    more);
    if (closed && (knots || !weights.empty())) value.fail({"a closed curve is uniform, and takes no knots or weights"});
    return closed ? Nurbs::closed(degree.value_or(3), points)
                  : Nurbs(knots_for(knots, degree, points.size()), points, weights);
}

Nurbs read_conic(const Value& value, const Fields& more) {
    std::vector<Vec3> points;
    double weight = 1;
    read(value, Fields{required({"points", points, list_of(point, 3, 3)}), {"weight", weight, positive}} + more);
    return Nurbs::conic(points[0], points[1], points[2], weight);
}

Nurbs read_arc(const Value& value, const Fields& more) {
    Vec3 center(0), x_axis(1, 0, 0), y_axis(0, 1, 0);
    double start = 0, sweep = 2 * kPi;
    read(value, Fields{{"center", center, point},
                       {"x_axis", x_axis, point},
                       {"y_axis", y_axis, point},
                       {"start", start, angle},
                       {"sweep", sweep, angle_between(-360, 360)}} +
                    more);
    return Nurbs::ellipse(center, x_axis, y_axis, start, sweep);
}

Nurbs read_bezier(const Value& value, const Fields& more) {
    std::vector<Vec3> points;
    std::vector<double> weights;
    read(value,
         Fields{required({"points", points, list_of(point, 2, kMaxSplineDegree + 1)}), weights_field(weights)} + more);
    return {Knots::clamped(int(points.size()) - 1, points.size()), points, weights};
}

Curve read_spline(const Value& value, const Fields& more) {
    std::vector<Vec3> points;
    std::vector<double> parameters;
    read(value,
         Fields{required({"points", points, list_of(point, 2)}), {"parameters", parameters, list_of(number)}} + more);
    return natural_spline(points, parameters);
}

Nurbs read_polyline(const Value& value, const Fields& more) {
    std::vector<Vec3> points;
    bool closed = false;
    read(value, Fields{required({"points", points, list_of(point, 2)}), {"closed", closed, boolean}} + more);
    if (closed) points.push_back(points[0]);
    return {Knots::clamped(1, points.size()), points};
}

// Cubics through 16 points of each turn, with the helix's own slopes.
Curve read_helix(const Value& value, Source& source, const Fields& more) {
    Vec2 radii(1);
    double height = 1, turns = 3;
    read(value,
         Fields{{"radii", radii, factors2}, {"height", height, number}, {"turns", turns, between(-1000, 1000)}} + more);
    const int count = std::max(1, int(std::ceil(16 * std::abs(turns))));
    source.spend(1024.0 * count);
    const auto point_and_handle = [&](int step) {
        const double t = double(step) / count, radius = glm::mix(radii.x, radii.y, t);
        const Vec2 round = portable::direction(2 * kPi * turns * t);
        const Vec2 slope = (radii.y - radii.x) * round + 2 * kPi * turns * radius * perpendicular(round);
        return std::pair(Vec3(radius * round.x, height * (t - 0.5), -radius * round.y),
                         Vec3(slope.x, height, -slope.y) / (3.0 * count));
    };
    std::vector<Bezier> pieces;
    std::vector<double> breaks{0};
    for (int step = 0; step < count; ++step) {
        const auto [from, leaving] = point_and_handle(step);
        const auto [to, arriving] = point_and_handle(step + 1);
        pieces.emplace_back(std::vector{from, from + leaving, to - arriving, to});
        breaks.push_back(step + 1);
    }
    return {pieces, breaks};
}

// The kinds that are B-splines.
std::optional<Nurbs> read_b_spline(const Value& value, const Fields& more) {
    switch (curve_type(value)) {
        case CurveType::nurbs: return read_nurbs(value, more);
        case CurveType::conic: return read_conic(value, more);
        case CurveType::arc: return read_arc(value, more);
        case CurveType::bezier: return read_bezier(value, more);
        case CurveType::polyline: return read_polyline(value, more);
        default: return {};
    }
}

template <class Item>
std::vector<Item> joined_rows(const Value& value, const std::vector<std::vector<Item>>& rows) {
    std::vector<Item> all;
    for (size_t j = 0; j < rows.size(); ++j) {
        if (rows[j].size() != rows[0].size())
            value.items[j]->fail({"this row has ", rows[j].size(), " items, and the first has ", rows[0].size()});
        all.insert(all.end(), rows[j].begin(), rows[j].end());
    }
    return all;
}

}  // namespace

Curve read_curve(const Value& value, Source& source, const Fields& more) {
    return located(value, [&](const Value& /*value*/) -> Curve {
        const Fields others = Fields{known_key("type")} + more;
        if (const std::optional<Nurbs> nurbs = read_b_spline(value, others)) return *nurbs;
        return curve_type(value) == CurveType::spline ? read_spline(value, others) : read_helix(value, source, others);
    });
}

Nurbs read_profile(const Value& value) {
    const std::optional<Nurbs> nurbs = read_b_spline(value, {known_key("type")});
    if (!nurbs) value.fail({"a profile's type must be nurbs, bezier, conic, arc or polyline"});
    return *nurbs;
}

Surface read_surface(const Value& value, Source& source) {
    std::vector<std::vector<Vec3>> rows;
    std::vector<double> weights;
    std::array<std::optional<int>, 2> degrees;
    std::array<const Value*, 2> knots{};
    size_t type = 0;
    read(value, {{"type", type, [](const Value& word) { return word_index(word, "nurbs bezier"); }},
                 required({"points", rows, list_of(list_of(point, 2), 2)}),
                 {"weights", weights,
                  [](const Value& given) { return joined_rows(given, list_of(list_of(positive))(given)); }},
                 {"degree_u", degrees[0], whole(1, kMaxSplineDegree)},
                 {"degree_v", degrees[1], whole(1, kMaxSplineDegree)},
                 {"knots_u", knots[0]},
                 {"knots_v", knots[1]}});
    const std::vector<Vec3> points = joined_rows(*value.find("points"), rows);
    if (type == 1 && (degrees[0] || degrees[1] || knots[0] || knots[1]))
        value.fail({"a Bézier surface's points settle its degrees and knots"});
    return located(value, [&](const Value& /*value*/) {
        if (type == 1) return Surface::bezier(int(rows[0].size()) - 1, int(rows.size()) - 1, points, weights);
        const Knots u = knots_for(knots[0], degrees[0], rows[0].size()),
                    v = knots_for(knots[1], degrees[1], rows.size());
        source.spend(2.0 * sizeof(Vec4) * double(points.size()) * (u.degree() + 1) * (v.degree() + 1));
        return Surface(u, v, points, weights);
    });
}

Curve polyline_curve(std::span<const Vec3> points) {
    return Nurbs(Knots::clamped(1, points.size()), {points.begin(), points.end()});
}

std::vector<double> even_parameters(const Curve& curve, int steps, Source& source) {
    source.spend(0, 1e5 * (double(steps) + double(curve.pieces().size())));
    std::vector<double> distances{0}, parameters;
    for (size_t i = 0; i < curve.pieces().size(); ++i) distances.push_back(distances.back() + curve.piece(i).length());
    for (size_t piece = 0; int(parameters.size()) <= steps;) {
        const double distance = distances.back() * double(parameters.size()) / std::max(steps, 1);
        while (piece + 2 < distances.size() && distances[piece + 1] < distance) ++piece;
        parameters.push_back(curve.piece(piece).parameter_at_length(distance - distances[piece]));
    }
    return parameters;
}

}  // namespace rastrum::scene_file

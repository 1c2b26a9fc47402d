#include "toolkit/scene_file/outlines.h"

#include "rastrum/clipping.h"
#include "toolkit/scene_file/curves.h"
#include "toolkit/scene_file/grammars.h"

namespace rastrum::scene_file {
namespace {

Path read_rectangle(const Value& value) {
    Vec2 corner(0), size(1);
    double radius = 0;
    read_short(value, {required({"size", size, factors2}), {"corner", corner, vec2}, {"radius", radius, not_negative}});
    radius = std::min({radius, size.x / 2, size.y / 2});
    if (radius <= 0) return Path().rectangle(corner, size);
    Path path;
    const std::array<Vec2, 4> corners{{{1, 1}, {0, 1}, {0, 0}, {1, 0}}};
    for (int i = 0; i < 4; ++i)
        path.arc(corner + radius + corners[i] * (size - 2 * radius), radius, i * kPi / 2, kPi / 2);
    return path.close();
}

Path read_circle(const Value& value) {
    Circle circle{Vec2(0), 1};
    read_short(value,
               {{"radius", circle.radius, positive},
                {"center", circle.center, vec2},
                {"around", circle, [](const Value& points) { return Circle::around(list_of(vec2, 1)(points)); }}});
    return Path().circle(circle.center, circle.radius);
}

Path read_ellipse(const Value& value) {
    Vec2 center(0), radii(1);
    read_short(value, {required({"radii", radii, vec2}), {"center", center, vec2}});
    return Path().ellipse(center, radii);
}

Path read_flat_arc(const Value& value) {
    Vec2 center(0);
    double radius = 1, start = 0, sweep = kPi;
    read(value,
         {{"center", center, vec2}, {"radius", radius, positive}, {"start", start, angle}, {"sweep", sweep, angle}});
    return Path().arc(center, radius, start, sweep);
}

Path read_polygon(const Value& value) {
    Polygon points;
    const auto clip = [&](const Value& window) {
        points = clip_sutherland_hodgman(points, list_of(vec2, 3, 64)(window));
    };
    read_short(value, {required({"points", points, list_of(vec2, 3)}), {"window", clip}});
    return Path().polygon(points);
}

Path read_flat_curve(const Value& value, Source& source) {
    const Curve curve = read_curve(value, source);
    const double diagonal = glm::length(bounds(CurveShape{{curve}}).size());
    return diagonal > 0 ? Path().curve(curve, 5e-5 * diagonal) : Path();
}

Path read_flat_lsystem(const Value& value, Source& source) {
    std::optional<Vec2> size;
    const TurtleWord turtle = read_lsystem(value, source, {{"fit", size, factors2}});
    Path path = turtle_2d(turtle.word, turtle.style);
    return size && !path.empty() ? Path().append(path, Transform::fitting(path.bounds(), {Vec2(0), *size})) : path;
}

Font read_font(const Value& value, Source& source) {
    if (value.is("hershey")) return Font::hershey();
    const std::string path = source.path(value);
    std::map<std::string, Font>& fonts = source.load().fonts;
    if (!fonts.contains(path)) fonts.emplace(path, Font::load(path));
    return fonts.at(path);
}

}  // namespace

Fields outline_fields(Path& path, Source& source) {
    return {{"path", path, [](const Value& value) { return Path::from_svg(text(value)); }},
            {"rectangle", path, read_rectangle},
            {"circle", path, read_circle},
            {"ellipse", path, read_ellipse},
            {"arc", path, read_flat_arc},
            {"polygon", path, read_polygon},
            {"polyline", path, [](const Value& value) { return Path().polyline(list_of(vec2, 2)(value)); }},
            {"curve", path, in(source, read_flat_curve)},
            {"lsystem", path, in(source, read_flat_lsystem)}};
}

Path read_outline(const Value& value, Source& source) {
    Path path;
    const Fields shapes = outline_fields(path, source);
    read_short(value, shapes);
    if (!value.is_scalar()) check_alternatives(value, shapes, true);
    return path;
}

Lettering read_lettering(const Value& value, Source& source, const Fields& more) {
    Lettering lettering;
    TextStyle& style = lettering.style;
    read_short(value, Fields{required({"string", lettering.text, text}),
                             {"font", lettering.font, in(source, read_font)},
                             {"size", style.size, positive},
                             {"align", style.align, one_of<TextAlign>("left center right")},
                             {"pen", style.pen, between(1e-4, 1)}} +
                          more);
    source.spend(16384.0 * double(lettering.text.size()));
    // Text that is not UTF-8 throws now, while its line is known.
    lettering.font.width(lettering.text, style);
    return lettering;
}

}  // namespace rastrum::scene_file

#include <rastrum/clipping.h>
#include <rastrum/pixel_canvas.h>

using namespace rastrum;

int main() {
    PixelCanvas canvas(720, 240, kWhite);
    const Color ink = Color::parse("#17365d"), tint = Color::parse("#76b7e0");

    // Letters are concave polygons with holes. Triangles number the vertices through all contours.
    const std::vector<Polygon> contours = Font::load(FONT_FILE).path("R&8", {.size = 200}).flatten(0.7);
    Polygon all;
    for (const Polygon& contour : contours) all.insert(all.end(), contour.begin(), contour.end());
    canvas.set_transform(Transform::translation({10, 190}));
    for (const auto& [a, b, c] : triangulate(contours)) {
        const Path triangle = Path().polygon(Polygon{all[a], all[b], all[c]});
        canvas.fill(triangle, tint);
        canvas.stroke(triangle, ink, {.width = 0.7, .join = LineJoin::round});
    }

    // A star, its smallest circle, and the part of it inside a box.
    const Polygon star{{0, -100}, {59, 81}, {-95, -31}, {95, -31}, {-59, 81}};
    const Box2 window{{-70, -60}, {45, 55}};
    const Circle circle = Circle::around(star);
    canvas.set_transform(Transform::translation({590, 120}));
    canvas.fill(Path().polygon(clip_sutherland_hodgman(star, window)), tint, {.rule = FillRule::even_odd});
    canvas.stroke(Path().polygon(star).rectangle(window.min, window.size()), ink);
    canvas.stroke(Path().circle(circle.center, circle.radius), ink, {.dashes = {4, 3}});
    write_image("geometry.png", canvas.image());
}

#include <rastrum/pixel_canvas.h>
#include <rastrum/surface.h>

using namespace rastrum;

int main() {
    PixelCanvas canvas(720, 240, kWhite);

    // A spline through five points, with a comb that shows its curvature.
    const Curve spline = natural_spline({{30, 190, 0}, {110, 70, 0}, {220, 160, 0}, {330, 80, 0}, {420, 170, 0}});
    const double length = spline.length();
    for (int i = 0; i <= 150; ++i) {
        const double t = spline.parameter_at_length(length * i / 150);
        const Vec2 point(spline.point(t)), normal = perpendicular(Vec2(spline.tangent(t)));
        const double side = glm::dot(normal, Vec2(spline.jet(t).second)) > 0 ? -1 : 1;
        canvas.line(point, point + normal * (side * 1200 * spline.curvature(t)), Color::parse("#e4572e"), kWhite);
    }
    canvas.stroke(Path().curve(spline, 0.05), Color::parse("#17365d"), {.width = 3});

    // An exact torus, meshed to within 2 units and seen from above.
    const Mesh torus = tessellate(Surface::revolve(Nurbs::ellipse({75, 0, 0}, {30, 0, 0}, {0, 0, 30})), 2);
    canvas.translate({590, 120});
    for (const auto& [a, b, c] : torus.triangles) {
        const Polygon face{Vec2(torus.positions[a]), Vec2(torus.positions[b]), Vec2(torus.positions[c])};
        if (signed_area(face) > 0) canvas.stroke(Path().polygon(face), Color::parse("#17365d"), {.width = 0.3});
    }
    write_image("curves.png", canvas.image());
}

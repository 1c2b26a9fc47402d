// GLU cuts concave, holed and self-crossing polygons into triangles. A winding rule decides what is inside.
#include <array>
#include <deque>
#include <vector>

#include "example.h"

using namespace example;

namespace {

using Contour = std::vector<Vec3>;
GLUtesselator* tessellator;
std::deque<Vec3> crossings;  // GLU keeps pointers to them until the polygon ends.

void add_crossing(const double* position, void**, const float*, void** vertex) {
    *vertex = &crossings.emplace_back(Vec3{float(position[0]), float(position[1])});
}

void set_up() {
    tessellator = gluNewTess();
    gluTessNormal(tessellator, 0, 0, 1);
    gluTessCallback(tessellator, GLU_TESS_BEGIN, reinterpret_cast<_GLUfuncptr>(glBegin));
    gluTessCallback(tessellator, GLU_TESS_VERTEX, reinterpret_cast<_GLUfuncptr>(glVertex3fv));
    gluTessCallback(tessellator, GLU_TESS_END, glEnd);
    gluTessCallback(tessellator, GLU_TESS_COMBINE, reinterpret_cast<_GLUfuncptr>(add_crossing));
    glDisable(GL_LIGHTING);
    glDisable(GL_DEPTH_TEST);
}

// `count` points that go `turns` times around. Every other pair is drawn in to `inner`.
Contour ring(int count, int turns, float outer, float inner, float phase) {
    Contour contour;
    for (int i = 0; i < count; ++i) {
        const float angle = phase + 2 * kPi * float(i * turns) / float(count);
        contour.push_back(Vec3{std::cos(angle), std::sin(angle)} * (i / 2 % 2 ? inner : outer));
    }
    return contour;
}

void tessellate(std::vector<Contour>& contours) {
    gluTessBeginPolygon(tessellator, nullptr);
    for (Contour& contour : contours) {
        gluTessBeginContour(tessellator);
        for (Vec3& point : contour) gluTessVertex(tessellator, std::array<double, 3>{point.x, point.y}.data(), &point);
        gluTessEndContour(tessellator);
    }
    gluTessEndPolygon(tessellator);
    crossings.clear();
}

void draw_shape(Vec3 position, Vec3 color, std::vector<Contour> contours) {
    for (const GLenum mode : {GL_FILL, GL_LINE}) {
        glPolygonMode(GL_FRONT_AND_BACK, mode);
        glColor3fv((mode == GL_FILL ? color * 0.6F : color).data());
        at(position, [&] { tessellate(contours); });
    }
}

// From left to right: inside an odd number of loops, inside any, and inside at least two.
void draw(float seconds) {
    constexpr std::array kRules{GLU_TESS_WINDING_ODD, GLU_TESS_WINDING_NONZERO, GLU_TESS_WINDING_ABS_GEQ_TWO};
    constexpr std::array kColors{kCoral, kGold, kTeal};
    const float phase = 0.1F + 0.3F * seconds;
    look({0, 0, 8}, {});
    for (int i = 0; i < 3; ++i) {
        const float x = 2.2F * float(i - 1);
        gluTessProperty(tessellator, GLU_TESS_WINDING_RULE, kRules[i]);
        draw_shape({x, 1.15F}, kColors[i], {ring(7, 3, 1.05F, 1.05F, phase)});
        draw_shape({x, -1.15F}, kColors[i], {ring(36, 1, 1, 0.75F, phase), ring(20, 1, 0.55F, 0.4F, -phase)});
    }
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"GLU tessellation", 0, set_up, draw}); }

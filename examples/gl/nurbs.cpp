// A NURBS surface from GLU, with a hole trimmed by an exact circle, under its net of control points. GLU draws it with
// OpenGL's evaluators.
#include <array>

#include "example.h"

using namespace example;

namespace {

constexpr int kPoints = 5, kOrder = 4;
using Net = std::array<std::array<Vec3, kPoints>, kPoints>;
GLUnurbs* renderer;

void set_up() {
    renderer = gluNewNurbsRenderer();
    gluNurbsProperty(renderer, GLU_SAMPLING_METHOD, GLU_DOMAIN_DISTANCE);
    for (const GLenum step : {GLU_U_STEP, GLU_V_STEP}) gluNurbsProperty(renderer, step, 48);
    glEnable(GL_AUTO_NORMAL);
    glPointSize(4);
}

Net make_net(float seconds) {
    Net net;
    for (int u = 0; u < kPoints; ++u) {
        for (int v = 0; v < kPoints; ++v) {
            const auto x = float(u - 2), z = float(2 - v);
            net[u][v] = {x, 1.3F * std::sin(1.3F * x + seconds) * std::cos(0.9F * z) - 0.12F * x * z, z};
        }
    }
    return net;
}

// What lies to the left of the trimming loops is kept.
void trim() {
    std::array<float, 10> outline{0, 0, 1, 0, 1, 1, 0, 1, 0, 0};
    gluBeginTrim(renderer);
    gluPwlCurve(renderer, 5, outline.data(), 2, GLU_MAP1_TRIM_2);
    gluEndTrim(renderer);

    // Four rational arcs. Their middle points are the corners of a square, with weight 1 / sqrt(2).
    std::array<float, 12> knots{0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4};
    std::array<Vec3, 9> circle{{{1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}}};
    for (size_t i = 0; i < circle.size(); ++i)
        circle[i] = (circle[i] * 0.22F + Vec3{0.5F, 0.42F, 1}) * (i % 2 ? std::sqrt(0.5F) : 1);
    gluBeginTrim(renderer);
    gluNurbsCurve(renderer, knots.size(), knots.data(), 3, &circle[0].x, 3, GLU_MAP1_TRIM_3);
    gluEndTrim(renderer);
}

void draw_surface(Net net) {
    std::array<float, kPoints + kOrder> knots{0, 0, 0, 0, 0.5F, 1, 1, 1, 1};
    gluBeginSurface(renderer);
    gluNurbsSurface(renderer, knots.size(), knots.data(), knots.size(), knots.data(), 3 * kPoints, 3, &net[0][0].x,
                    kOrder, kOrder, GL_MAP2_VERTEX_3);
    trim();
    gluEndSurface(renderer);
}

void draw_net(const Net& net, GLenum mode) {
    for (int line = 0; line < 2 * kPoints; ++line) {
        glBegin(mode);
        for (int i = 0; i < kPoints; ++i) glVertex3fv((line < kPoints ? net[line][i] : net[i][line - kPoints]).data());
        glEnd();
    }
}

void draw(float seconds) {
    const Net net = make_net(seconds);
    look(orbit(-0.5F + 0.2F * seconds, 6.6F, 4), {0, -0.2F, 0});
    place_light({-4, 4, 1});
    glEnable(GL_LIGHTING);
    glColor3fv(kTeal.data());
    draw_surface(net);
    glDisable(GL_LIGHTING);
    glColor3fv((kIvory * 0.8F).data());
    draw_net(net, GL_LINE_STRIP);
    glColor3fv(kGold.data());
    draw_net(net, GL_POINTS);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"GLU NURBS", 0, set_up, draw}); }

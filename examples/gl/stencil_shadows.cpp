// Shadow volumes (Crow 1977, Heidmann 1991). The outline of a knot, as the light sees it, is stretched to infinity.
// The stencil buffer counts how often each ray enters and leaves that volume before it meets a surface.
#include <array>

#include "example.h"

using namespace example;

namespace {

constexpr int kRings = 240, kSides = 24;

struct KnotVertex {
    Vec3 position, normal;
};
std::array<std::array<KnotVertex, kSides>, kRings> knot;

const KnotVertex& vertex(int ring, int side) { return knot[(ring + kRings) % kRings][(side + kSides) % kSides]; }

Vec3 trefoil(float a) {
    return Vec3{std::sin(a) + 2 * std::sin(2 * a), 3.6F - 1.2F * std::sin(3 * a), std::cos(a) - 2 * std::cos(2 * a)} *
           0.55F;
}

void set_up() {
    for (int ring = 0; ring < kRings; ++ring) {
        const float along = 2 * kPi * float(ring) / kRings;
        const Vec3 tangent = normalized(trefoil(along + 0.01F) - trefoil(along - 0.01F));
        const Vec3 across = normalized(cross(tangent, {0, 1, 0}));
        for (int side = 0; side < kSides; ++side) {
            const float around = 2 * kPi * float(side) / kSides;
            const Vec3 normal = across * std::cos(around) + cross(across, tangent) * std::sin(around);
            knot[ring][side] = {trefoil(along) + normal * 0.27F, normal};
        }
    }
}

void draw_scene() {
    draw_checkered_floor();
    glColor3fv(kCoral.data());
    for (int ring = 0; ring < kRings; ++ring) {
        glBegin(GL_QUAD_STRIP);
        for (int side = 0; side <= kSides; ++side) {
            for (const KnotVertex& corner : {vertex(ring, side), vertex(ring + 1, side)}) {
                glNormal3fv(corner.normal.data());
                glVertex3fv(corner.position.data());
            }
        }
        glEnd();
    }
}

// The outline is taken a little into the unlit side, where its steps do not show.
bool faces_light(int ring, int side, Vec3 light) {
    const KnotVertex& corner = vertex(ring, side);
    return dot(normalized(corner.normal + vertex(ring + 1, side + 1).normal), normalized(light - corner.position)) >
           -0.15F;
}

void stretch_edge(Vec3 a, Vec3 b, Vec3 light) {
    glVertex3fv(a.data());
    glVertex3fv(b.data());
    for (const Vec3 away : {b - light, a - light}) glVertex4f(away.x, away.y, away.z, 0);
}

void draw_volume(Vec3 light) {
    glBegin(GL_QUADS);
    for (int ring = 0; ring < kRings; ++ring) {
        for (int side = 0; side < kSides; ++side) {
            if (!faces_light(ring, side, light)) continue;
            const Vec3 a = vertex(ring, side).position, b = vertex(ring + 1, side).position;
            const Vec3 c = vertex(ring + 1, side + 1).position, d = vertex(ring, side + 1).position;
            if (!faces_light(ring, side - 1, light)) stretch_edge(a, b, light);
            if (!faces_light(ring + 1, side, light)) stretch_edge(b, c, light);
            if (!faces_light(ring, side + 1, light)) stretch_edge(c, d, light);
            if (!faces_light(ring - 1, side, light)) stretch_edge(d, a, light);
        }
    }
    glEnd();
}

void count_crossings(Vec3 light) {
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glEnable(GL_CULL_FACE);
    glStencilFunc(GL_ALWAYS, 0, 0);
    for (const GLenum culled : {GL_BACK, GL_FRONT}) {
        glCullFace(culled);
        glStencilOp(GL_KEEP, GL_KEEP, culled == GL_BACK ? GL_INCR_WRAP : GL_DECR_WRAP);
        draw_volume(light);
    }
    glPopAttrib();
}

void draw(float seconds) {
    const Vec3 light = orbit(-0.9F + 0.6F * seconds, 3.5F, 10);
    look({0, 5.6F, 7.4F}, {0.2F, 1, 0});
    place_light(light);
    glDisable(GL_LIGHT0);
    draw_scene();

    glEnable(GL_STENCIL_TEST);
    count_crossings(light);
    glStencilFunc(GL_EQUAL, 0, 0xff);
    glEnable(GL_LIGHT0);
    draw_scene();
    glDisable(GL_STENCIL_TEST);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"Stencil shadows", GLUT_STENCIL, set_up, draw}); }

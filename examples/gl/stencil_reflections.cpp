// A mirror: the scene is drawn again upside down, and the stencil buffer keeps that copy within the glass.
#include "example.h"

using namespace example;

namespace {

void draw_mirror() {
    constexpr int kSides = 96;
    glBegin(GL_POLYGON);
    for (int i = 0; i < kSides; ++i) glVertex3fv(orbit(2 * kPi * float(i) / kSides, 3.1F, 0).data());
    glEnd();
}

void draw_objects(float seconds) {
    place_light({-3, 6, 5});
    draw_still_life(seconds);
}

void draw_reflection(float seconds) {
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glDepthMask(GL_FALSE);
    glColor3f(0, 0, 0);
    draw_mirror();

    glDepthMask(GL_TRUE);
    glStencilFunc(GL_EQUAL, 1, 1);
    at({}, [&] {
        glScalef(1, -1, 1);
        draw_objects(seconds);
    });
    glPopAttrib();
}

void draw_tinted_glass() {
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glDisable(GL_LIGHTING);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glColor4f(0.4F, 0.52F, 0.66F, 0.45F);
    draw_mirror();
    glPopAttrib();
}

void draw(float seconds) {
    look(orbit(0.2F + 0.3F * seconds, 8.6F, 3.2F), {0, 0.1F, 0});
    draw_reflection(seconds);
    draw_tinted_glass();
    draw_objects(seconds);
    glColor3fv(kIvory.data());
    glRotatef(90, 1, 0, 0);
    glutSolidTorus(0.07, 3.1, 12, 96);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"Stencil reflections", GLUT_STENCIL, nullptr, draw}); }

// Antialiasing with the accumulation buffer (Haeberli and Akeley 1990): the mean of pictures that are each shifted by
// a fraction of a pixel. The left half is not shifted, for comparison.
#include "example.h"

using namespace example;

namespace {

constexpr int kPictures = 16;

void draw_cage(float seconds) {
    constexpr int kBars = 12;
    glColor3fv(kGold.data());
    glRotatef(20, 1, 0, 1);
    glRotatef(7 + 15 * seconds, 0, 1, 0);
    for (int i = 0; i < kBars; ++i) {
        glRotatef(180.0F / kBars, 0, 1, 0);
        glutSolidTorus(0.018, 1.5, 6, 64);
    }
    glColor3fv(kTeal.data());
    glutSolidIcosahedron();
}

void draw_half(int half, Vec3 shift, float seconds) {
    const int width = glutGet(GLUT_WINDOW_WIDTH);
    glScissor(half * (width / 2 + 1), 0, width / 2, glutGet(GLUT_WINDOW_HEIGHT));
    glEnable(GL_SCISSOR_TEST);
    look({0, 2.8F, 5.6F}, {0, 1.4F, 0}, shift.x, shift.y);
    place_light({-3, 7, 6});
    draw_checkered_floor();
    at({0, 1.5F, 0}, [&] { draw_cage(seconds); });
    glDisable(GL_SCISSOR_TEST);
}

void draw(float seconds) {
    accumulate(kPictures, [&](int i) { draw_half(1, point_in_disc(i, kPictures) * 0.65F, seconds); });
    draw_half(0, {}, seconds);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"Accumulation antialiasing", GLUT_ACCUM, nullptr, draw}); }

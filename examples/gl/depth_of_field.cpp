// Depth of field with the accumulation buffer: the mean of pictures from all over a lens, which agree only on the
// plane in focus.
#include <array>

#include "example.h"

using namespace example;

namespace {

constexpr int kPictures = 24;
constexpr float kLensRadius = 0.13F;

// Moves the eye across the lens, and shears the view so that the plane at distance `focus` stays where it was.
void look_through_lens(Vec3 offset, float focus) {
    look({0, 1.7F, 7}, {0, 0.4F, 0}, offset.y * 4, offset.x * 4);
    const std::array<float, 16> shear{1, 0, 0,         0,         0, 1, 0, 0, -offset.x / focus, -offset.y / focus,
                                      1, 0, -offset.x, -offset.y, 0, 1};
    glMatrixMode(GL_PROJECTION);
    glMultMatrixf(shear.data());
    glMatrixMode(GL_MODELVIEW);
}

void draw_row_of_teapots() {
    constexpr std::array kColors{kTeal, kCoral, kGold, kTeal, kCoral};
    for (int i = 0; i < int(kColors.size()); ++i) {
        glColor3fv(kColors[i].data());
        at(Vec3{-1.15F, 0.41F, 3.2F} + Vec3{1.2F, 0, -2.3F} * float(i), [] { glutSolidTeapot(0.55); });
    }
}

void draw(float seconds) {
    const float focus = 6.1F + 2.3F * std::sin(seconds);
    accumulate(kPictures, [&](int i) {
        look_through_lens(point_in_disc(i, kPictures) * kLensRadius, focus);
        place_light({-3, 7, 6});
        draw_checkered_floor();
        draw_row_of_teapots();
    });
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"Depth of field", GLUT_ACCUM, nullptr, draw}); }

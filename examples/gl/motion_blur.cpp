// Motion blur with the accumulation buffer: the mean of pictures from all through the time that the shutter is open.
#include <array>

#include "example.h"

using namespace example;

namespace {

constexpr int kPictures = 24;
constexpr float kShutterSeconds = 0.12F;

// Each ball is faster than the one before.
void draw_balls(float seconds) {
    constexpr std::array kColors{kTeal, kGold, kIvory};
    for (int i = 0; i < 3; ++i) {
        const auto rank = float(i);
        glColor3fv(kColors[i].data());
        at(orbit(0.9F - 1.1F * rank + (1.2F + 1.3F * rank) * seconds, 2.3F, 0.45F),
           [] { glutSolidSphere(0.45, 32, 16); });
    }
}

void draw(float seconds) {
    accumulate(kPictures, [&](int i) {
        const Vec3 shift = point_in_disc(i, kPictures) * 0.6F;
        look({0, 3.8F, 7.6F}, {0, 0.3F, 0}, shift.x, shift.y);
        place_light({-3, 7, 6});
        draw_checkered_floor();
        glColor3fv(kCoral.data());
        at({0, 0.75F, 0}, [] { glutSolidTeapot(1); });
        draw_balls(seconds + kShutterSeconds * float(i) / kPictures);
    });
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"Motion blur", GLUT_ACCUM, nullptr, draw}); }

// A sphere map: one picture of a mirrored ball holds what a surface reflects in every direction.
#include "example.h"

using namespace example;

namespace {

Vec3 mirrored_ball(float s, float t) {
    const float x = 2 * s - 1, y = 2 * t - 1;
    const Vec3 normal{x, y, std::sqrt(std::max(1 - x * x - y * y, 0.0F))};
    return environment(normal * (2 * normal.z) - Vec3{0, 0, 1});
}

void set_up() {
    make_texture(512, mirrored_ball);
    for (const GLenum coordinate : {GL_S, GL_T}) glTexGeni(coordinate, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
    for (const GLenum feature : {GL_TEXTURE_2D, GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T}) glEnable(feature);
    glDisable(GL_LIGHTING);
}

void draw(float seconds) {
    look(orbit(-0.35F + 0.5F * seconds, 4.5F, 1.5F), {0.1F, 0, 0});
    glColor3f(1, 0.95F, 0.85F);
    glutSolidTeapot(1);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"Sphere map", 0, set_up, draw}); }

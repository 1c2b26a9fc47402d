// A cube map holds the surroundings on six faces. Looked up by position it is a sky, and by reflection, chrome.
#include <array>

#include "example.h"

using namespace example;

namespace {

Vec3 direction_of(int face, float s, float t) {
    const float u = 2 * s - 1, v = 2 * t - 1;
    return std::array<Vec3, 6>{{{1, -v, -u}, {-1, -v, u}, {u, 1, v}, {u, -1, -v}, {u, -v, 1}, {-u, -v, -1}}}[face];
}

void set_up() {
    for (int face = 0; face < 6; ++face)
        fill_texture(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 512,
                     [&](float s, float t) { return environment(direction_of(face, s, t)); });
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glEnable(GL_TEXTURE_CUBE_MAP);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glTexGenfv(GL_R, GL_EYE_PLANE, std::array<float, 4>{0, 0, 1, 0}.data());
    glDisable(GL_LIGHTING);
}

// Both ways of generating directions give them as the eye sees them. The texture matrix turns them back.
void generate_directions(GLint mode, float turn, float tilt) {
    for (int i = 0; i < 3; ++i) {
        glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, mode);
        glEnable(GL_TEXTURE_GEN_S + i);
    }
    glMatrixMode(GL_TEXTURE);
    glLoadIdentity();
    glRotatef(turn * 180 / kPi, 0, 1, 0);
    glRotatef(-tilt * 180 / kPi, 1, 0, 0);
    glMatrixMode(GL_MODELVIEW);
}

void draw(float seconds) {
    const float turn = 0.25F * seconds, tilt = 0.1F;
    look(orbit(turn, 7 * std::cos(tilt), 7 * std::sin(tilt)), {});
    generate_directions(GL_EYE_LINEAR, turn, tilt);
    glColor3f(1, 1, 1);
    glutSolidCube(60);

    generate_directions(GL_REFLECTION_MAP, turn, tilt);
    glutSolidSphere(1, 96, 48);
    glColor3fv(mix(kGold, kIvory, 0.3F).data());
    glRotatef(50 + 30 * seconds, 1, 0.6F, 0);
    glutSolidTorus(0.3, 1.7, 48, 128);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"Cube map", 0, set_up, draw}); }

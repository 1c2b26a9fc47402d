// Light maps. Light and soft shadows are worked out once, into a small texture for each wall, and a second texture
// unit multiplies the brickwork by it.
#include <array>

#include "example.h"

using namespace example;

namespace {

struct Wall {
    Vec3 corner, across, up;
    GLuint light_map = 0;

    Vec3 point(float s, float t) const { return corner + across * s + up * t; }
};

struct Lamp {
    Vec3 position, color;
};

std::array<Wall, 3> walls{
    {{{0, 0, 8}, {8, 0, 0}, {0, 0, -8}}, {{}, {8, 0, 0}, {0, 8, 0}}, {{0, 0, 8}, {0, 0, -8}, {0, 8, 0}}}};
constexpr std::array<Lamp, 2> kLamps{{{{1, 2.4F, 3.8F}, {1, 0.72F, 0.4F}}, {{3.9F, 2, 0.9F}, {0.3F, 0.65F, 1}}}};
constexpr Vec3 kBall{2.5F, 0.7F, 2.5F};

// Less the nearer that the ray to the lamp passes the ball.
float visibility(Vec3 point, Vec3 to_lamp) {
    const Vec3 miss =
        point + to_lamp * std::clamp(dot(kBall - point, to_lamp) / dot(to_lamp, to_lamp), 0.0F, 1.0F) - kBall;
    return smoothstep(0.55F, 0.85F, std::sqrt(dot(miss, miss)));
}

Vec3 light_on(const Wall& wall, float s, float t) {
    const Vec3 point = wall.point(s, t), normal = normalized(cross(wall.across, wall.up));
    Vec3 sum = kNight * 0.6F;
    for (const Lamp& lamp : kLamps) {
        const Vec3 to_lamp = lamp.position - point;
        const float strength = 3.4F * dot(normal, normalized(to_lamp)) / (3 + dot(to_lamp, to_lamp));
        sum = sum + lamp.color * (strength * visibility(point, to_lamp));
    }
    return sum;
}

void set_up() {
    make_texture(256, [](float s, float t) { return mix(brickwork(s, t).color, kIvory, 0.3F); });
    glActiveTexture(GL_TEXTURE1);
    for (Wall& wall : walls) {
        wall.light_map = make_texture(64, [&](float s, float t) { return light_on(wall, s, t); });
        for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
            glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    }
    // Doubling lets a light map brighten as well as darken.
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
    glTexEnvf(GL_TEXTURE_ENV, GL_RGB_SCALE, 2);
    glDisable(GL_LIGHTING);
}

void draw_walls() {
    glPushAttrib(GL_ENABLE_BIT);
    for (const GLenum unit : {GL_TEXTURE0, GL_TEXTURE1}) {
        glActiveTexture(unit);
        glEnable(GL_TEXTURE_2D);
    }
    glColor3f(1, 1, 1);
    for (const Wall& wall : walls) {
        glBindTexture(GL_TEXTURE_2D, wall.light_map);
        glBegin(GL_QUADS);
        for (const Vec3 corner : {Vec3{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
            glMultiTexCoord2fv(GL_TEXTURE0, (corner * 3).data());
            glMultiTexCoord2fv(GL_TEXTURE1, corner.data());
            glVertex3fv(wall.point(corner.x, corner.y).data());
        }
        glEnd();
    }
    glPopAttrib();
}

void draw(float seconds) {
    look(orbit(kPi / 4 + 0.12F * std::sin(seconds), 11.5F, 3.4F), {1.6F, 1.2F, 1.6F});
    draw_walls();
    for (int i = 0; i < 2; ++i) {
        const auto& [position, color] = kLamps[i];
        glColor3fv(mix(color, {1, 1, 1}, 0.7F).data());
        at(position, [] { glutSolidSphere(0.09, 16, 8); });
        glLightfv(GL_LIGHT0 + i, GL_POSITION, std::array{position.x, position.y, position.z, 1.0F}.data());
        glLightfv(GL_LIGHT0 + i, GL_DIFFUSE, std::array{color.x, color.y, color.z, 1.0F}.data());
        glEnable(GL_LIGHT0 + i);
    }
    glEnable(GL_LIGHTING);
    glColor3fv((kIvory * 0.8F).data());
    at(kBall, [] { glutSolidSphere(0.7, 64, 32); });
    glDisable(GL_LIGHTING);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"Light maps", 0, set_up, draw}); }

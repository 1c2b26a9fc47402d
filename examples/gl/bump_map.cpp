// Bump mapping with no shader. A texture holds normals, the vertex colour holds the direction to the light, and the
// DOT3 combiner multiplies the two at each pixel. Both are in the surface's own frame.
#include "example.h"

using namespace example;

namespace {

constexpr int kSides = 96, kRings = 32;

Vec3 as_color(Vec3 direction) { return direction * 0.5F + Vec3{0.5F, 0.5F, 0.5F}; }

Vec3 normal_at(float s, float t) {
    constexpr float kStep = 1.0F / 512;
    const auto slope = [&](float ds, float dt) {
        return brickwork(s + ds, t + dt).height - brickwork(s - ds, t - dt).height;
    };
    return as_color(normalized({-slope(kStep, 0), -slope(0, kStep), 0.35F}));
}

void set_up() {
    make_texture(512, normal_at);
    glEnable(GL_TEXTURE_2D);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
    glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB, GL_DOT3_RGB);

    // The next two units add ambient light and multiply by the colour of the bricks.
    glActiveTexture(GL_TEXTURE1);
    make_texture(1, [](float, float) { return kNight * 1.5F; });
    glEnable(GL_TEXTURE_2D);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_ADD);
    glActiveTexture(GL_TEXTURE2);
    make_texture(512, [](float s, float t) { return brickwork(s, t).color * 1.1F; });
    glEnable(GL_TEXTURE_2D);
    glDisable(GL_LIGHTING);
}

void torus_vertex(float s, float t, Vec3 light) {
    const Vec3 outward = orbit(2 * kPi * s, 1, 0), tangent = orbit(2 * kPi * s + kPi / 2, 1, 0);
    const Vec3 normal = outward * std::cos(2 * kPi * t) + Vec3{0, std::sin(2 * kPi * t), 0};
    const Vec3 position = outward * 1.5F + normal * 0.72F, to_light = normalized(light - position);
    glColor3fv(as_color({dot(to_light, tangent), dot(to_light, cross(normal, tangent)), dot(to_light, normal)}).data());
    for (const GLenum unit : {GL_TEXTURE0, GL_TEXTURE2}) glMultiTexCoord2f(unit, 4 * s, 2 * t);
    glVertex3fv(position.data());
}

void draw(float seconds) {
    look({0, 4.2F, 4.6F}, {0, -0.2F, 0});
    const Vec3 light = orbit(-0.8F + seconds, 4.5F, 4);
    for (int ring = 0; ring < kRings; ++ring) {
        glBegin(GL_QUAD_STRIP);
        for (int side = 0; side <= kSides; ++side)
            for (const int edge : {ring, ring + 1}) torus_vertex(float(side) / kSides, float(edge) / kRings, light);
        glEnd();
    }
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"Dot3 bump map", 0, set_up, draw}); }

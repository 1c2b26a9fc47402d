// Draws a scene that uses much of the pipeline, with and without multisampling, and writes both as one PPM on stdout.
#include <cstdio>
#include <random>

#include "gl/support/gl_test.h"

namespace rastrum::test {
namespace {

constexpr int kSceneWidth = 331, kSceneHeight = 203;

class Dice {
public:
    float operator()(float low, float high) { return low + (high - low) * float(engine_() % 4096) / 4096; }

private:
    std::minstd_rand engine_{2026};
};

void make_texture(Dice& dice) {
    std::vector<GLubyte> texels(size_t{32} * 32 * 4);
    for (GLubyte& texel : texels) texel = GLubyte(dice(60, 256));
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 4);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 32, 32, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
}

// It crosses the near plane and reaches far outside the window.
void draw_floor() {
    glBegin(GL_QUADS);
    for (const auto& [x, z] : {std::pair{-500.f, 500.f}, {500.f, 500.f}, {500.f, -500.f}, {-500.f, -500.f}}) {
        glTexCoord2f(x / 4, z / 4);
        glVertex3f(x, -2, z);
    }
    glEnd();
}

void scatter(Dice& dice, GLenum mode, int groups, float spread) {
    glBegin(mode);
    for (int group = 0; group < groups; ++group) {
        const float centre[] = {dice(-4, 4), dice(-2, 3), dice(-9, -3)};
        for (int corner = 0; corner < 6; ++corner) {
            const float r[] = {dice(0, 1), dice(0, 1), dice(0, 1), dice(0, 1), dice(-1, 1), dice(-1, 1), dice(-1, 1)};
            glColor4fv(r);
            glNormal3fv(r + 4);
            glTexCoord2fv(r + 2);
            glVertex3f(centre[0] + r[4] * spread, centre[1] + r[5] * spread, centre[2] + r[6] * spread);
        }
    }
    glEnd();
}

void draw_opaque(Dice& dice) {
    for (const GLenum feature : {GL_DEPTH_TEST, GL_FOG, GL_TEXTURE_2D}) glEnable(feature);
    glFogf(GL_FOG_DENSITY, 0.03f);
    draw_floor();
    for (const GLenum feature : {GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_NORMALIZE}) glEnable(feature);
    const float white[] = {1, 1, 1, 1};
    glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, white);
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 23);
    glRotatef(7, 0.3f, 0.2f, 1);
    scatter(dice, GL_TRIANGLES, 15, 1.2f);
    glDisable(GL_TEXTURE_2D);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_INCR, GL_INCR);
    scatter(dice, GL_TRIANGLES, 3000, 0.06f);
    glDisable(GL_LIGHTING);
}

void draw_translucent(Dice& dice) {
    glStencilFunc(GL_GREATER, 3, ~0U);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GREATER, 0.3f);
    scatter(dice, GL_TRIANGLES, 10, 1);
    glLineWidth(2);
    scatter(dice, GL_LINES, 10, 1);
    glEnable(GL_POINT_SMOOTH);
    glPointSize(5);
    scatter(dice, GL_POINTS, 10, 1);
}

bool draw_and_print(int samples) {
    const GlContext context({.width = kSceneWidth, .height = kSceneHeight, .samples = samples});
    Dice dice;
    make_texture(dice);
    glMatrixMode(GL_PROJECTION);
    glFrustum(-0.8, 0.8, -0.5, 0.5, 1, 600);
    glMatrixMode(GL_MODELVIEW);
    glClearColor(0.1f, 0.2f, 0.3f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    draw_opaque(dice);
    draw_translucent(dice);

    std::vector<GLubyte> pixels(size_t{kSceneWidth} * kSceneHeight * 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_INVERT_MESA, GL_TRUE);
    glReadPixels(0, 0, kSceneWidth, kSceneHeight, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    return glGetError() == GL_NO_ERROR && std::fwrite(pixels.data(), pixels.size(), 1, stdout) == 1;
}

}  // namespace
}  // namespace rastrum::test

int main() {  // NOLINT(bugprone-exception-escape): that is how it reports a driver that does not answer.
    using namespace rastrum::test;
    std::printf("P6 %d %d 255\n", kSceneWidth, 2 * kSceneHeight);
    return draw_and_print(0) && draw_and_print(4) ? 0 : 1;
}

// A shadow map (Williams 1978). Depth as the light sees it becomes a texture, and a surface is lit where it is no
// further from the light than that texture says.
#include <array>

#include "example.h"

using namespace example;

namespace {

constexpr int kMapSize = 1024;
GLuint light_framebuffer;

void set_up() {
    GLuint map = 0;
    glGenTextures(1, &map);
    glBindTexture(GL_TEXTURE_2D, map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, kMapSize, kMapSize, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);

    glGenFramebuffers(1, &light_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, light_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void multiply_by_view_from(Vec3 light) {
    gluPerspective(32, 1, 8, 40);
    gluLookAt(light.x, light.y, light.z, 0, 0.5, 0, 0, 1, 0);
}

void render_map(Vec3 light, float seconds) {
    glBindFramebuffer(GL_FRAMEBUFFER, light_framebuffer);
    glViewport(0, 0, kMapSize, kMapSize);
    glClear(GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    multiply_by_view_from(light);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(3, 16);
    draw_still_life(seconds);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

// Texgen gives the position in the world, and the texture matrix takes that into the map.
void project_map(Vec3 light) {
    for (int i = 0; i < 4; ++i) {
        std::array<float, 4> plane{};
        plane[i] = 1;
        glTexGenfv(GL_S + i, GL_EYE_PLANE, plane.data());
        glEnable(GL_TEXTURE_GEN_S + i);
    }
    glMatrixMode(GL_TEXTURE);
    glLoadIdentity();
    glTranslatef(0.5F, 0.5F, 0.5F);
    glScalef(0.5F, 0.5F, 0.5F);
    multiply_by_view_from(light);
    glMatrixMode(GL_MODELVIEW);
    glEnable(GL_TEXTURE_2D);
}

void draw_scene(float seconds) {
    draw_checkered_floor();
    draw_still_life(seconds);
}

void draw(float seconds) {
    const Vec3 light = orbit(-1.2F + 0.5F * seconds, 10, 9);
    render_map(light, seconds);
    look({1, 4, 7.6F}, {0, 0.4F, 0});
    place_light(light);
    glDisable(GL_LIGHT0);
    draw_scene(seconds);

    glPushAttrib(GL_ALL_ATTRIB_BITS);
    project_map(light);
    glEnable(GL_LIGHT0);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, std::array<float, 4>{}.data());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_scene(seconds);
    glPopAttrib();
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"Shadow map", 0, set_up, draw}); }

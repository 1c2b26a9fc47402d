// Volume rendering. Slices that face the eye cut through a 3D texture, and are blended from the back to the front.
#include <vector>

#include "example.h"

using namespace example;

namespace {

constexpr int kSize = 128, kSlices = 192;

struct Voxel {
    Vec3 color;  // Already multiplied by the opacity, so that empty neighbours add no colour.
    float opacity;
};

// A gyroid within a ball, around a glowing core.
Voxel voxel_at(Vec3 p) {
    const Vec3 q = p * 7.5F;
    const float gyroid = std::sin(q.x) * std::cos(q.y) + std::sin(q.y) * std::cos(q.z) + std::sin(q.z) * std::cos(q.x);
    const float radius = std::sqrt(dot(p, p));
    const float wall = 0.3F * smoothstep(0.35F, 0.15F, std::abs(gyroid)) * smoothstep(0.96F, 0.9F, radius) *
                       smoothstep(0.4F, 0.6F, radius);
    const Vec3 color =
        mix(mix(kCoral * 0.6F, kTeal * 0.7F, smoothstep(0.5F, 0.8F, radius)), kIvory, smoothstep(0.8F, 1, radius));
    return {color * wall + kGold * (0.04F * smoothstep(0.7F, 0, radius)), wall};
}

void set_up() {
    const auto centered = [](int i) { return float(2 * i + 1) / kSize - 1; };
    std::vector<Voxel> voxels;
    for (int z = 0; z < kSize; ++z)
        for (int y = 0; y < kSize; ++y)
            for (int x = 0; x < kSize; ++x) voxels.push_back(voxel_at({centered(x), centered(y), centered(z)}));
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, kSize, kSize, kSize, 0, GL_RGBA, GL_FLOAT, voxels.data());
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(GL_TEXTURE_3D, axis, GL_CLAMP_TO_EDGE);
    glEnable(GL_TEXTURE_3D);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDisable(GL_LIGHTING);
    glDisable(GL_DEPTH_TEST);
}

void draw(float seconds) {
    look({0, 0, 3.4F}, {});
    glMatrixMode(GL_TEXTURE);
    glLoadIdentity();
    glTranslatef(0.5F, 0.5F, 0.5F);
    glScalef(0.5F, 0.5F, 0.5F);
    glRotatef(40 + 20 * seconds, 0.5F, 1, 0.1F);
    glBegin(GL_QUADS);
    for (int slice = 0; slice < kSlices; ++slice) {
        const float z = float(2 * slice + 1) / kSlices - 1, reach = std::sqrt(1 - z * z);
        for (const Vec3 corner : {Vec3{-reach, -reach, z}, {reach, -reach, z}, {reach, reach, z}, {-reach, reach, z}}) {
            glTexCoord3fv(corner.data());
            glVertex3fv(corner.data());
        }
    }
    glEnd();
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"Volume slices", 0, set_up, draw}); }

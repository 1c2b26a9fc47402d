// Under water. Rays of sunlight are bent by waves and counted where they land, and texgen projects that pattern
// straight down on everything.
#include <array>
#include <vector>

#include "example.h"

using namespace example;

namespace {

constexpr int kSize = 128, kRaysPerSide = 3 * kSize;
constexpr std::array<float, 4> kWater{0.02F, 0.2F, 0.3F, 1};

// How far a ray drifts: the slope of a few waves, each of which fits the tile a whole number of times.
Vec3 drift(Vec3 point, float seconds) {
    Vec3 sum;
    for (const Vec3 wave : {Vec3{2, 1, 0}, {-1, 3, 1}, {3, -2, 4}, {1, 4, 2}, {-4, -1, 5}, {5, 3, 3}}) {
        const Vec3 direction{wave.x, wave.y};
        sum = sum + direction * (0.085F / dot(direction, direction) *
                                 std::cos(2 * kPi * dot(direction, point) + wave.z + 1.5F * seconds));
    }
    return sum;
}

void update_pattern(float seconds) {
    std::vector<float> light(size_t{kSize} * kSize);
    for (int ray = 0; ray < kRaysPerSide * kRaysPerSide; ++ray) {
        const int row = ray / kRaysPerSide;
        const Vec3 start = Vec3{float(ray % kRaysPerSide), float(row)} * (1.0F / kRaysPerSide);
        const Vec3 end = (start + drift(start, seconds) + Vec3{1, 1}) * kSize;
        for (const int y : {int(end.y), int(end.y) + 1})
            for (const int x : {int(end.x), int(end.x) + 1})
                light[y % kSize * kSize + x % kSize] +=
                    (1 - std::abs(end.x - float(x))) * (1 - std::abs(end.y - float(y)));
    }
    fill_texture(GL_TEXTURE_2D, kSize, [&](float s, float t) {
        return Vec3{0.2F, 0.36F, 0.42F} + Vec3{0.014F, 0.014F, 0.012F} * light[int(t * kSize) * kSize + int(s * kSize)];
    });
}

void set_up() {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
    glTexEnvf(GL_TEXTURE_ENV, GL_RGB_SCALE, 2);
    glFogi(GL_FOG_MODE, GL_EXP2);
    glFogf(GL_FOG_DENSITY, 0.085F);
    glFogfv(GL_FOG_COLOR, kWater.data());
    glClearColor(kWater[0], kWater[1], kWater[2], 1);
    for (const GLenum feature : {GL_TEXTURE_2D, GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_FOG}) glEnable(feature);
}

void draw(float seconds) {
    update_pattern(seconds);
    look(orbit(0.15F + 0.1F * seconds, 7.4F, 3.2F), {0, 0.5F, 0});
    place_light({-10, 100, 30});
    glTexGenfv(GL_S, GL_EYE_PLANE, std::array{0.4F, 0.0F, 0.0F, 0.0F}.data());
    glTexGenfv(GL_T, GL_EYE_PLANE, std::array{0.0F, 0.1F, 0.4F, 0.0F}.data());
    draw_still_life(0.3F * seconds);
    glColor3f(0.86F, 0.8F, 0.62F);
    glRotatef(-90, 1, 0, 0);
    glNormal3f(0, 0, 1);
    // In tiles, because fog may be worked out at vertices.
    for (int y = -30; y < 30; y += 2)
        for (int x = -30; x < 30; x += 2) glRecti(x, y, x + 2, y + 2);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, {"Projected caustics", 0, set_up, draw}); }

// What the examples share: a window or a picture, a little vector arithmetic, and things to look at.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/freeglut.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace example {

inline constexpr float kPi = std::numbers::pi_v<float>;

// A point, a direction or a colour.
struct Vec3 {
    float x = 0, y = 0, z = 0;

    const float* data() const { return &x; }
};

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline Vec3 normalized(Vec3 a) { return a * (1 / std::sqrt(dot(a, a))); }
inline Vec3 mix(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }

inline float smoothstep(float from, float to, float x) {
    const float t = std::clamp((x - from) / (to - from), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

inline constexpr Vec3 kCoral{0.95F, 0.36F, 0.27F}, kGold{0.98F, 0.74F, 0.24F}, kTeal{0.13F, 0.68F, 0.66F};
inline constexpr Vec3 kIvory{0.93F, 0.9F, 0.84F}, kNight{0.07F, 0.09F, 0.14F};

struct Program {
    const char* title;
    unsigned buffers;  // GLUT's flags for what it needs beyond colour and depth.
    void (*set_up)();
    void (*draw)(float seconds);
};

// Animates the program in a window or, with --output FILE.png, saves its first frame.
int run(int argc, char** argv, const Program& program);

// Sets the viewport and both matrices. The picture moves by `shift_x` and `shift_y` pixels.
void look(Vec3 eye, Vec3 target, float shift_x = 0, float shift_y = 0);
Vec3 orbit(float angle, float radius, float height);
void place_light(Vec3 position);

// Draws under a matrix of its own, moved to `position`.
void at(Vec3 position, const std::function<void()>& draw);
void draw_still_life(float seconds);
void draw_checkered_floor();

// Fills every level of `target` from a function of s and t, both 0 to 1.
void fill_texture(GLenum target, int size, const std::function<Vec3(float s, float t)>& color_at);
// A new trilinear 2D texture, left bound.
GLuint make_texture(int size, const std::function<Vec3(float s, float t)>& color_at);

// An evening sky over a tiled plain.
Vec3 environment(Vec3 direction);

// A wall that tiles. Its height is 0 in the mortar and about 1 on a brick.
struct Brickwork {
    Vec3 color;
    float height;
};
Brickwork brickwork(float s, float t);

// Point `index` of `count` that cover the unit disc evenly, in x and y.
Vec3 point_in_disc(int index, int count);

// Shows the mean of `count` pictures, through the accumulation buffer.
void accumulate(int count, const std::function<void(int index)>& draw);

}  // namespace example

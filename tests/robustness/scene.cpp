// A scene whose bytes change with the rounding mode, the order of blending or a misread literal.
// Its inputs are exact in binary, so the caller's rounding mode cannot alter them.
#include <random>
#include <set>

#include "robustness/harness.h"

namespace {

constexpr char kVertex[] = R"(
layout(location = 0) in vec4 position;
uniform float zero;
out vec3 place;
void main() {
  float falloff = min(1.0 / zero, 0.9);  // Dividing by zero is legal in a shader.
  place = position.xyz * 1.7 * falloff;
  gl_Position = vec4(position.xyz, 1.1 + 0.3 * position.w);
})";

constexpr char kFragment[] = R"(
uniform sampler2D image;
uniform float zero;
in vec3 place;
out vec4 color;
void main() {
  vec3 shade = abs(normalize(place + 0.1)) * min(1.0 / zero, 0.7);
  float grain = fract(sin(dot(place.xy, vec2(12.9898, 78.233))) * 43758.5453);
  color = vec4(mix(shade, texture(image, place.xy).rgb, grain), 0.6);
})";

void bind_noise_texture(std::mt19937& random) {
    Image texels(64 * 64);
    for (Color& texel : texels)
        for (uint8_t& channel : texel) channel = random();
    make_texture(64, texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

std::vector<Vec4> random_triangles(std::mt19937& random, int count) {
    std::vector<Vec4> positions(3 * count);
    for (Vec4& position : positions)
        for (float& value : position) value = (static_cast<int>(random() % 2561) - 1280) / 1024.0f;
    positions[1] = positions[0];  // Real meshes have triangles of no area.
    return positions;
}

void draw_fixed_function(std::span<const Vec4> positions) {
    glUseProgram(0);
    glDisableVertexAttribArray(0);
    for (GLenum capability : {GL_LIGHTING, GL_LIGHT0, GL_NORMALIZE}) glEnable(capability);
    glLoadIdentity();
    glRotatef(33, 1, 2, 3);
    glBegin(GL_TRIANGLES);
    for (const Vec4& position : positions) {
        glNormal3fv(position.data());
        glVertex3fv(position.data());
    }
    glEnd();
    glDisable(GL_LIGHTING);
}

uint64_t hash(const Image& image) {
    uint64_t value = 0xcbf29ce484222325;  // FNV-1a.
    for (const Color& pixel : image)
        for (uint8_t channel : pixel) value = (value ^ channel) * 0x100000001b3;
    return value;
}

}  // namespace

uint64_t scene_digest() {
    std::mt19937 random(1);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    draw_fixed_function(random_triangles(random, 6));
    use_program(kFragment, kVertex);
    bind_noise_texture(random);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    draw(GL_TRIANGLES, random_triangles(random, 200));
    glDisable(GL_BLEND);
    const Image image = read_target();
    require_no_error();
    require(std::set(image.begin(), image.end()).size() > 1000, "the scene is nearly blank");
    return hash(image);
}

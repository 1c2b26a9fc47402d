// The scenes' own arithmetic is exact or plain IEEE, so any difference between machines is the driver's.
#include "same_bytes/scenes.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <array>
#include <cstdint>

namespace rastrum::test {
namespace {

class Noise {
public:
    // From 0 to 1.
    float next() { return float((state_ = state_ * 1664525 + 1013904223) >> 20) / 4096; }
    template <size_t Count>
    std::array<float, Count> several(float low = 0, float high = 1) {
        std::array<float, Count> values;
        for (float& value : values) value = low + (high - low) * next();
        return values;
    }

private:
    uint32_t state_ = 1;
};

void look_in_perspective() {
    glMatrixMode(GL_PROJECTION);
    glFrustum(-0.6, 0.6, -0.4, 0.4, 1, 20);
    glMatrixMode(GL_MODELVIEW);
    glTranslatef(0, 0, -2.5F);
    glRotatef(33, 1, 0.7F, 0.2F);
    glEnable(GL_DEPTH_TEST);
}

void scatter(GLenum mode, int vertices, float size) {
    Noise noise;
    std::array<float, 3> centre{};
    glBegin(mode);
    for (int i = 0; i < vertices; ++i) {
        if (i % 6 == 0) centre = noise.several<3>(-1.2F, 1.2F);
        const auto offset = noise.several<3>(-size, size);
        glColor4fv(noise.several<4>().data());
        glNormal3fv(noise.several<3>(-1, 1).data());
        glTexCoord3fv(noise.several<3>(-1, 2).data());
        glVertex3f(centre[0] + offset[0], centre[1] + offset[1], centre[2] + offset[2]);
    }
    glEnd();
}

void blend_over() {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void fill_texture(GLenum target, GLint format) {
    constexpr int kSide = 20;
    const auto texels = Noise().several<4 * kSide * kSide * 3>();
    const GLenum source = format == GL_DEPTH_COMPONENT24 ? GL_DEPTH_COMPONENT : GL_RGBA;
    if (target == GL_TEXTURE_3D) glTexImage3D(target, 0, format, kSide, kSide, 3, 0, source, GL_FLOAT, texels.data());
    if (target == GL_TEXTURE_2D) glTexImage2D(target, 0, format, kSide, kSide, 0, source, GL_FLOAT, texels.data());
    for (size_t face = 0; target == GL_TEXTURE_CUBE_MAP && face < 6; ++face)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, format, kSide, kSide, 0, source, GL_FLOAT,
                     &texels[400 * face]);
    glGenerateMipmap(target);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glEnable(target);
}

void use_shaders(const char* fragment, const char* geometry = nullptr) {
    const GLuint program = glCreateProgram();
    const auto attach = [&](GLenum stage, const char* body) {
        const std::array texts{"#version 330 compatibility\n", body};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 2, texts.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    };
    attach(GL_VERTEX_SHADER, "void main() { gl_Position = ftransform(); gl_TexCoord[0] = gl_MultiTexCoord0; }");
    if (geometry) attach(GL_GEOMETRY_SHADER, geometry);
    attach(GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    glUseProgram(program);
}

// Draws into other buffers, and then copies the result to the default ones.
void through_framebuffer(GLenum format, int samples, void (*draw)()) {
    const auto attach = [](GLuint name, GLenum point, GLenum storage, int count) {
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, count, storage, kPictureWidth, kPictureHeight);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
    };
    const auto copy = [](GLuint from, GLuint to) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
        glBlitFramebuffer(0, 0, kPictureWidth, kPictureHeight, 0, 0, kPictureWidth, kPictureHeight, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    };
    std::array<GLuint, 3> buffers, frames;
    glGenRenderbuffers(3, buffers.data());
    glGenFramebuffers(2, frames.data());
    glBindFramebuffer(GL_FRAMEBUFFER, frames[1]);
    attach(buffers[2], GL_COLOR_ATTACHMENT0, format, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, frames[0]);
    attach(buffers[0], GL_COLOR_ATTACHMENT0, format, samples);
    attach(buffers[1], GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8, samples);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw();
    copy(frames[0], frames[1]);
    copy(frames[1], 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void lit_in_fog() {
    look_in_perspective();
    for (const GLenum on : {GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_NORMALIZE, GL_FOG}) glEnable(on);
    glLightfv(GL_LIGHT0, GL_POSITION, std::array{0.0F, 0.0F, 4.0F, 1.0F}.data());
    glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 40);
    glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 3.5F);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1);
    glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, std::array{1.0F, 1.0F, 1.0F, 1.0F}.data());
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 17);
    glFogf(GL_FOG_DENSITY, 0.2F);
    scatter(GL_TRIANGLES, 12000, 0.12F);
}

void blended_and_clipped() {
    look_in_perspective();
    blend_over();
    glClipPlane(GL_CLIP_PLANE0, std::array{1.0, 0.3, 0.1, 0.9}.data());
    glEnable(GL_CLIP_PLANE0);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 2);
    scatter(GL_TRIANGLES, 90, 3);
}

void points_and_lines() {
    look_in_perspective();
    blend_over();
    glLineStipple(2, 0x3f5d);
    for (const GLenum on : {GL_BLEND, GL_LINE_STIPPLE, GL_LINE_SMOOTH, GL_POINT_SMOOTH}) {
        glEnable(on);
        glRotatef(70, 0, 0, 1);
        glPointSize(3.4F);
        glLineWidth(on == GL_BLEND ? 1 : 2.3F);
        scatter(GL_POINTS, 100, 1);
        scatter(GL_LINES, 60, 0.6F);
    }
}

void stencilled() {
    look_in_perspective();
    glEnable(GL_STENCIL_TEST);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_INCR, GL_INVERT);
    glStencilOpSeparate(GL_BACK, GL_ZERO, GL_DECR_WRAP, GL_INCR_WRAP);
    glStencilFunc(GL_NOTEQUAL, 2, 7);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GREATER, 0.4F);
    scatter(GL_TRIANGLES, 300, 1);
}

template <GLenum Target, GLint Format>
void textured() {
    look_in_perspective();
    fill_texture(Target, Format);
    glTexParameteri(Target, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);
    if (Format == GL_RGBA8) glTexParameterf(Target, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
    if (Format == GL_DEPTH_COMPONENT24) glTexParameteri(Target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    scatter(GL_TRIANGLES, 60, 1.5F);
    scatter(GL_TRIANGLES, 300, 0.2F);
}

void shader_functions() {
    look_in_perspective();
    use_shaders(R"(void main() {
        vec3 p = gl_TexCoord[0].xyz;
        float sum = 0.0;
        for (int i = 0; i < int(p.x * 5.0); ++i) sum += sin(p.y * float(i) * 7.0) / float(i + 1);
        if (fract(sum) > 0.9) discard;
        vec3 odd = vec3(pow(abs(p.x), 2.2), atan(p.y, p.z), exp(-p.z) * log(p.x)) + fwidth(p);
        // The low bits show the smallest difference.
        gl_FragColor = vec4(vec3(floatBitsToUint(odd + normalize(p) * sum) & 255u) / 255.0, acos(p.x));
        gl_FragDepth = gl_FragCoord.z + sum * 0.01;
    })");
    scatter(GL_TRIANGLES, 60, 1.5F);
}

void geometry_shader() {
    look_in_perspective();
    use_shaders("void main() { gl_FragColor = gl_TexCoord[0]; }", R"(
        layout(points) in;
        layout(triangle_strip, max_vertices = 9) out;
        void main() {
            for (int i = 0; i < 3 + gl_PrimitiveIDIn % 7; ++i) {
                gl_TexCoord[0] = gl_in[0].gl_TexCoord[0] * float(i) * 0.2;
                gl_Position = gl_in[0].gl_Position + vec4(cos(float(i)), sin(float(i * i)), 0, 0) * 0.2;
                EmitVertex();
            }
        })");
    scatter(GL_POINTS, 300, 1);
}

void pixel_paths() {
    glPixelZoom(3.3F, 2.1F);
    glPixelTransferf(GL_RED_SCALE, 0.7F);
    glWindowPos2i(5, 7);
    glDrawPixels(40, 40, GL_RGB, GL_FLOAT, Noise().several<4800>().data());
    glAccum(GL_LOAD, 0.6F);
    glWindowPos2i(60, 30);
    glCopyPixels(10, 10, 20, 20, GL_COLOR);
    glAccum(GL_ACCUM, 0.3F);
    glAccum(GL_RETURN, 1.1F);
}

constexpr NamedScene kScenes[]{
    {"lit-in-fog", lit_in_fog},
    {"blended-and-clipped", blended_and_clipped},
    {"points-and-lines", points_and_lines},
    {"stencilled", stencilled},
    {"anisotropic", textured<GL_TEXTURE_2D, GL_RGBA8>},
    {"srgb-cube", textured<GL_TEXTURE_CUBE_MAP, GL_SRGB8_ALPHA8>},
    {"half-float-volume", textured<GL_TEXTURE_3D, GL_RGBA16F>},
    {"compressed", textured<GL_TEXTURE_2D, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT>},
    {"shadow-compare", textured<GL_TEXTURE_2D, GL_DEPTH_COMPONENT24>},
    {"shader-functions", shader_functions},
    {"geometry-shader", geometry_shader},
    {"pixel-paths", pixel_paths},
    {"dithered-565", [] { through_framebuffer(GL_RGB565, 0, blended_and_clipped); }},
    {"2-samples", [] { through_framebuffer(GL_RGBA8, 2, stencilled); }},
    {"4-samples-half-float", [] { through_framebuffer(GL_RGBA16F, 4, points_and_lines); }},
    {"8-samples-srgb", [] { glEnable(GL_FRAMEBUFFER_SRGB), through_framebuffer(GL_SRGB8_ALPHA8, 8, lit_in_fog); }},
};

}  // namespace

std::span<const NamedScene> same_bytes_scenes() { return kScenes; }

}  // namespace rastrum::test

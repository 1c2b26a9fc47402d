#include "gl/fuzz/recipes.h"

#include <array>
#include <string>

namespace rastrum::test {
namespace {

constexpr std::array<ShaderSource, 12> kShaders{{
    {GL_VERTEX_SHADER, "in vec4 position; out vec4 uv; void main() { gl_Position = uv = position; }"},
    {GL_VERTEX_SHADER,
     "in vec4 position; in mat2 color; uniform vec4 values[3]; out vec4 uv; void main() { gl_PointSize = color[1].x * "
     "9.0;"
     "uv = values[gl_InstanceID - gl_VertexID]; gl_Position = position + color[0].xyxy; }"},
    {GL_VERTEX_SHADER,
     "in vec4 position; uniform sampler2D image; uniform Block { vec4 all[9]; }; out vec4 uv; void main() {"
     "uv = all[int(position.x * 20.0)]; gl_Position = position + textureLod(image, position.xy, position.z); }"},
    {GL_GEOMETRY_SHADER,
     "layout(triangles) in; layout(triangle_strip, max_vertices = 5) out; out vec4 uv; void main() {"
     "for (int i = 0; i < 7; ++i) { gl_Position = uv = gl_in[i].gl_Position; gl_Layer = int(uv.x * 9.0); EmitVertex(); "
     "} }"},
    {GL_GEOMETRY_SHADER,
     "layout(lines_adjacency) in; layout(points, max_vertices = 2) out; out vec4 uv;"
     "void main() { gl_Position = uv = gl_in[3].gl_Position; gl_ClipDistance[0] = uv.x; EmitVertex(); }"},
    {GL_FRAGMENT_SHADER,
     "in vec4 uv; out vec4 color[2]; void main() { color[0] = uv; color[1] = gl_PointCoord.xyxy; }"},
    {GL_FRAGMENT_SHADER,
     "in vec4 uv; uniform sampler2D image; out vec4 color; void main() { color = texture(image, uv.xy / uv.z)"
     "+ texelFetch(image, ivec2(uv * 99.0), int(uv.z * 9.0)); if (color.a < 0.1) discard; }"},
    {GL_FRAGMENT_SHADER,
     "in vec4 uv; uniform highp sampler3D image; out vec4 color;"
     "void main() { color = textureGradOffset(image, uv.xyz, uv.wzy, uv.xxy, ivec3(-8)); gl_FragDepth = color.r; }"},
    {GL_FRAGMENT_SHADER,
     "in vec4 uv; uniform highp samplerCubeShadow image; out vec4 color; void main() { color = vec4(texture(image, "
     "uv)); }"},
    {GL_FRAGMENT_SHADER,
     "in vec4 uv; uniform highp usampler2DArray image; out uvec4 color; void main() { color = texture(image, uv.xyz * "
     "9.0); }"},
    {GL_FRAGMENT_SHADER,
     "in vec4 uv; uniform sampler2DMS image; out vec4 color;"
     "void main() { color = texelFetch(image, ivec2(uv * 99.0), int(uv.z * 9.0)); }"},
    {GL_FRAGMENT_SHADER,
     "in vec4 uv; uniform samplerBuffer image; out vec4 color; void main() { color = texelFetch(image, int(1.0 / "
     "uv.x)); }"},
}};

GLenum any_format(Choices& c) {
    return c.one_of<GLenum>({GL_RGBA8, GL_R8, GL_RG16F, GL_RGB8, GL_RGB565, GL_SRGB8_ALPHA8, GL_RGBA32F, GL_RGBA16UI,
                             GL_R11F_G11F_B10F, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT16,
                             GL_LUMINANCE8_ALPHA8, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT});
}

GLsizei any_side(Choices& c) { return c.one_of({8, 1, 3, 64, 70, 130}); }
GLuint any_name(Choices& c) { return 1 + c.below(kNamesInUse - 1); }

void make_texture(Choices& c) {
    const auto target = c.one_of<GLenum>({GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY,
                                          GL_TEXTURE_CUBE_MAP, GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BUFFER});
    const GLuint name = any_name(c);
    const GLsizei side = any_side(c), levels = side > 4 ? 1 + GLsizei(c.below(3)) : 1;
    glBindTexture(target, name);
    if (target == GL_TEXTURE_BUFFER) return glTexBuffer(target, GL_RG16F, any_name(c));
    if (target == GL_TEXTURE_2D_MULTISAMPLE)
        return glTexImage2DMultisample(target, c.one_of({4, 2, 8}), any_format(c), side, 9, GL_TRUE);
    if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY)
        glTexStorage3D(target, levels, any_format(c), side, 5, 3);
    else
        glTexStorage2D(target, levels, any_format(c), side, side);
    glEnable(target);
}

void attach_something(Choices& c) {
    const auto point = c.one_of<GLenum>({GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                         GL_DEPTH_ATTACHMENT, GL_DEPTH_STENCIL_ATTACHMENT});
    const GLuint name = any_name(c);
    glBindFramebuffer(GL_FRAMEBUFFER, c.below(3));
    if (c.one_in(2)) return glFramebufferTexture(GL_FRAMEBUFFER, point, name, GLint(c.below(2)));
    const GLsizei samples = c.one_of({0, 0, 4}), side = any_side(c);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, any_format(c), side, 66);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
}

void use_a_program(Choices& c, bool is_es) {
    const GLuint program = glCreateProgram();
    const auto attach = [&](const ShaderSource& source) {
        const std::string text =
            (is_es ? "#version 300 es\nprecision highp float;" : "#version 330\n") + std::string(source.text);
        const char* characters = text.c_str();
        const GLuint shader = glCreateShader(source.stage);
        glShaderSource(shader, 1, &characters, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    };
    attach(kShaders[c.below(3)]);
    if (c.one_in(4)) attach(kShaders[3 + c.below(2)]);
    attach(kShaders[5 + c.below(7)]);
    const char* const captured = "uv";
    if (c.one_in(3)) glTransformFeedbackVaryings(program, 1, &captured, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
}

void fill_a_vertex_buffer(Choices& c) {
    std::array<float, 48> values;
    for (size_t i = 0; i < values.size(); ++i) values[i] = i < 13 ? c.real() : values[i - 13];
    const GLuint name = any_name(c), attribute = c.below(3);
    glBindVertexArray(c.below(2));
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, sizeof values, values.data(), GL_STREAM_DRAW);
    glVertexAttribPointer(attribute, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(attribute);
    glBindBufferBase(c.one_of<GLenum>({GL_UNIFORM_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER}), 0, name);
}

void draw_immediately(Choices& c) {
    glBegin(c.below(10));
    for (int i = c.small() % 9; i > 0; --i) {
        const std::array<float, 3> position{c.real(), c.real(), c.real()};
        glTexCoord3fv(position.data());
        glVertex3fv(position.data());
    }
    glEnd();
}

void draw_arrays(Choices& c) {
    const GLenum mode = c.below(14);
    glDrawArraysInstanced(mode, 0, 12, c.one_of({1, 1, 20}));
}

void enable_something(Choices& c) {
    glEnable(
        c.one_of<GLenum>({GL_BLEND, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST, GL_LIGHTING, GL_LIGHT0, GL_FOG,
                          GL_ALPHA_TEST, GL_LINE_SMOOTH, GL_POINT_SMOOTH, GL_POLYGON_SMOOTH, GL_LINE_STIPPLE,
                          GL_CLIP_PLANE0, GL_DEPTH_CLAMP, GL_PRIMITIVE_RESTART, GL_PROGRAM_POINT_SIZE}));
}

}  // namespace

std::span<const ShaderSource> shader_sources() { return kShaders; }

void generate_names() {
    std::array<GLuint, kNamesInUse - 1> names;
    for (const auto generate : {glGenTextures, glGenBuffers, glGenFramebuffers, glGenRenderbuffers, glGenVertexArrays,
                                glGenQueries, glGenSamplers})
        generate(names.size(), names.data());
}

void follow_a_recipe(Choices& choices, bool is_es) {
    constexpr std::array kRecipes{make_texture,     attach_something, fill_a_vertex_buffer, draw_immediately,
                                  draw_immediately, draw_arrays,      draw_arrays,          enable_something};
    const size_t chosen = choices.below(kRecipes.size() + 1);
    chosen == kRecipes.size() ? use_a_program(choices, is_es) : kRecipes[chosen](choices);
}

}  // namespace rastrum::test

#include "features/scene.h"

#include <cmath>
#include <cstddef>
#include <random>

namespace features {
namespace {

constexpr const char* kSheetShader = R"(
    out vec2 uv; out vec4 tint; out vec3 normal;
    void main() {
        gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
        uv = gl_MultiTexCoord0.xy; tint = gl_Color; normal = gl_Normal;
    })";

void attach_shader(GLuint program, GLenum stage, const std::string& body) {
    const GLuint shader = glCreateShader(stage);
    const char* parts[] = {"#version 330 compatibility\n", body.c_str()};
    glShaderSource(shader, 2, parts, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

void attach_renderbuffer(const Job& job, GLenum attachment, GLenum format, int samples) {
    GLuint name = 0;
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, job.width, job.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
}

std::vector<uint8_t> rgba_pattern(int width, int height) {
    std::vector<uint8_t> pixels(size_t{4} * width * height);
    uint8_t* pixel = pixels.data();
    for (int y = 0; y < height; ++y) {
        const int green = y * 255 / height;
        for (int x = 0; x < width; ++x, pixel += 4) {
            const int check = (x ^ y) & 16 ? 99 : 0;  // Five bits hold both blues, so encoders agree on them.
            pixel[0] = (x & 127) + check, pixel[1] = green, pixel[2] = 66 + check, pixel[3] = 64 + ((x + y) & 127);
        }
    }
    return pixels;
}

}  // namespace

void begin_scene(const Job& job) {
    glViewport(0, 0, job.width, job.height);
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, job.width, 0, job.height, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    glClearColor(0.1f, 0.2f, 0.3f, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

void clear() { glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT); }

Mesh Mesh::unrolled() const {
    Mesh result;
    for (const GLuint index : indices) result.vertices.push_back(vertices[index]);
    return result;
}

Vertex sheet_vertex(const Job& job, float x, float y) {
    const float u = x / job.width, v = y / job.height;
    const float across = 0.5f * std::sin(9 * u), up = 0.5f * std::cos(7 * v);
    return {{x, y, across * up},
            {across, up, std::sqrt(1 - across * across - up * up)},
            {u, v},
            {uint8_t(128 + 250 * across), uint8_t(128 + 250 * up), 200, uint8_t(128 + 400 * across * up)}};
}

Mesh grid(const Job& job, float cell_width, float cell_height, int most_triangles) {
    const int columns = std::ceil(job.width / cell_width);
    const int rows = std::clamp<int>(most_triangles / 2 / columns, 1, std::ceil(job.height / cell_height));
    Mesh mesh{.columns = columns};
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            mesh.vertices.push_back(sheet_vertex(job, column * cell_width, row * cell_height));
            if (row == rows || column == columns) continue;
            const GLuint low = row * (columns + 1) + column, high = low + columns + 1;
            mesh.indices.insert(mesh.indices.end(), {low, low + 1, high + 1, low, high + 1, high});
        }
    }
    return mesh;
}

std::array<float, 2> scattered(const Job& job, int index) {
    // Roberts's R2 sequence, in fractions of 2^32.
    const uint32_t step = index + 1;
    return {step * 3242174889U * 0x1p-32f * job.width, step * 2447445414U * 0x1p-32f * job.height};
}

void point_at(const Vertex* vertices) {
    const auto at = [&](size_t offset) { return reinterpret_cast<void*>(uintptr_t(vertices) + offset); };
    glVertexPointer(3, GL_FLOAT, sizeof(Vertex), at(offsetof(Vertex, position)));
    glNormalPointer(GL_FLOAT, sizeof(Vertex), at(offsetof(Vertex, normal)));
    glTexCoordPointer(2, GL_FLOAT, sizeof(Vertex), at(offsetof(Vertex, uv)));
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(Vertex), at(offsetof(Vertex, color)));
    for (const GLenum array : {GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_TEXTURE_COORD_ARRAY, GL_COLOR_ARRAY}) {
        glEnableClientState(array);
    }
}

GLuint new_buffer(GLenum target, size_t size, const void* data, GLenum usage) {
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(target, name);
    glBufferData(target, size, data, usage);
    return name;
}

GLuint store(const Mesh& mesh) {
    GLuint name = 0;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    new_buffer(GL_ARRAY_BUFFER, mesh.vertices.size() * sizeof(Vertex), mesh.vertices.data());
    new_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices.size() * sizeof(GLuint), mesh.indices.data());
    point_at(nullptr);
    return name;
}

std::function<void()> drawer(const Mesh& mesh, GLenum mode) {
    return [mode, arrays = store(mesh), vertices = mesh.vertices.size(), indices = mesh.indices.size()] {
        glBindVertexArray(arrays);
        if (indices == 0) return glDrawArrays(mode, 0, vertices);
        glDrawElements(mode, indices, GL_UNSIGNED_INT, nullptr);
    };
}

Work cleared(const std::function<void()>& draw) {
    return {[draw] {
        clear();
        draw();
    }};
}

void draw_rectangle(float x, float y, float width, float height) {
    glBegin(GL_QUADS);
    for (const auto& [u, v] : {std::array{0.f, 0.f}, {1, 0}, {1, 1}, {0, 1}}) {
        glTexCoord2f(u, v);
        glVertex2f(x + u * width, y + v * height);
    }
    glEnd();
}

void enable_lighting() {
    for (const GLenum capability : {GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_NORMALIZE, GL_DEPTH_TEST}) {
        glEnable(capability);
    }
    const float gloss[] = {0.4f, 0.4f, 0.4f, 1};
    glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, gloss);
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 20);
}

GLuint use_program(const Shaders& shaders) {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, shaders.vertex.empty() ? kSheetShader : shaders.vertex);
    attach_shader(program, GL_FRAGMENT_SHADER, "in vec2 uv; in vec4 tint; in vec3 normal;\n" + shaders.fragment);
    if (!shaders.geometry.empty()) attach_shader(program, GL_GEOMETRY_SHADER, shaders.geometry);
    if (shaders.captured) glTransformFeedbackVaryings(program, 1, &shaders.captured, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    require(linked, "a program did not link");
    glUseProgram(program);
    return program;
}

std::vector<uint8_t> pattern(int width, int height, const PixelFormat& format) {
    std::vector<uint8_t> pixels = rgba_pattern(width, height);
    if (format.type == GL_UNSIGNED_BYTE && format.size == 4) return pixels;
    // OpenGL has every conversion, so the picture goes through a texture.
    GLint bound = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    const GLuint texture = new_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    pixels.resize(size_t(format.size) * width * height);
    const GLenum channels = format.format == GL_DEPTH_COMPONENT ? GL_RED : format.format;
    glGetTexImage(GL_TEXTURE_2D, 0, channels, format.type, pixels.data());
    glDeleteTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, bound);
    return pixels;
}

std::vector<uint8_t> noise(size_t size) {
    std::vector<uint8_t> bytes(size);
    std::ranges::generate(bytes, [random = std::minstd_rand()]() mutable { return random() >> 8; });
    return bytes;
}

GLuint new_texture(GLenum target) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    if (target != GL_TEXTURE_BUFFER && target != GL_TEXTURE_2D_MULTISAMPLE) {
        glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    }
    return name;
}

GLuint pattern_texture(int width, int height, const PixelFormat& format) {
    const GLuint name = new_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, format.internal, width, height, 0, format.format, format.type,
                 pattern(width, height, format).data());
    return name;
}

void show_texture(const Job& job) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    clear();
    glEnable(GL_TEXTURE_2D);
    glColor3f(1, 1, 1);
    draw_rectangle(0, 0, job.width, job.height);
}

GLuint new_framebuffer(const Job& job, GLenum format, int samples, int targets) {
    GLint most_samples = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
    samples = std::min(samples, most_samples);
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    std::vector<GLenum> buffers;
    for (int i = 0; i < targets; ++i) {
        attach_renderbuffer(job, buffers.emplace_back(GL_COLOR_ATTACHMENT0 + i), format, samples);
    }
    glDrawBuffers(targets, buffers.data());
    attach_renderbuffer(job, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, samples);
    return name;
}

void blit(const Job& job, GLuint from, GLuint to, GLbitfield mask) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, job.width, job.height, 0, 0, job.width, job.height, mask, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, to);
}

}  // namespace features

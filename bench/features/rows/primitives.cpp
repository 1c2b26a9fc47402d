// Triangles, points and lines from buffers, and the stages that make them.
#include <cmath>

#include "features/scene.h"

namespace features {
namespace {

constexpr const char* kTintShader = "void main() { gl_FragColor = tint; }";
void no_state() {}

Work triangles(const Job& job, float cell_width, float cell_height, void (*set_state)()) {
    glEnable(GL_DEPTH_TEST);
    set_state();
    return cleared(drawer(grid(job, cell_width, cell_height, job.count(300'000))));
}

void cull_everything() {
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
}

Work culled_triangles(const Job& job) {
    const Work hidden = triangles(job, 4, 4, cull_everything);
    return {hidden.frame, [=] {
                glDisable(GL_CULL_FACE);
                hidden.frame();
            }};
}

void clip_the_waves() {
    const double plane[] = {0, 0, 1, 0.05};
    glClipPlane(GL_CLIP_PLANE0, plane);
    glEnable(GL_CLIP_PLANE0);
}

Work layers(const Job& job, float step) {
    glEnable(GL_DEPTH_TEST);
    return cleared([step, draw = drawer(grid(job, 32, 32))] {
        glLoadIdentity();
        for (int i = 0; i < 4; ++i) {
            glTranslatef(0, 0, step);
            draw();
        }
    });
}

Mesh cloud(const Job& job, int count) {
    Mesh mesh;
    for (int i = 0; i < job.count(count); ++i) {
        const auto [x, y] = scattered(job, i);
        mesh.vertices.push_back(sheet_vertex(job, x, y));
    }
    return mesh;
}

void enable_smoothing() {
    for (const GLenum capability : {GL_POINT_SMOOTH, GL_LINE_SMOOTH, GL_BLEND}) glEnable(capability);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void enable_sprites() {
    pattern_texture(32, 32);
    for (const GLenum capability : {GL_POINT_SPRITE, GL_TEXTURE_2D, GL_BLEND}) glEnable(capability);
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE);
}

Work points(const Job& job, int count, float size, void (*set_state)()) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glPointSize(size);
    set_state();
    return cleared(drawer(cloud(job, count), GL_POINTS));
}

void enable_stipple() {
    glEnable(GL_LINE_STIPPLE);
    glLineStipple(2, 0x3f3f);
}

Work lines(const Job& job, int count, float length, float width, void (*set_state)()) {
    Mesh mesh;
    for (const Vertex& start : cloud(job, count).vertices) {
        const float angle = mesh.vertices.size();
        mesh.vertices.push_back(start);
        mesh.vertices.push_back(sheet_vertex(job, start.position[0] + length * std::cos(angle),
                                             start.position[1] + length * std::sin(angle)));
    }
    glLineWidth(width);
    set_state();
    return cleared(drawer(mesh, GL_LINES));
}

Work plotted_curve(const Job& job) {
    Mesh mesh;
    const int count = job.count(100'000);
    for (int i = 0; i < count; ++i) {
        const float swing = 0.5f + 0.4f * std::sin(i * 4.f / job.height);
        mesh.vertices.push_back(sheet_vertex(job, float(i) * job.width / count, swing * job.height));
    }
    return cleared(drawer(mesh, GL_LINE_STRIP));
}

constexpr const char* kPlainVertexShader = "out vec4 color; void main() { gl_Position = gl_Vertex; color = gl_Color; }";

Work geometry_passthrough(const Job& job) {
    use_program({kTintShader, kPlainVertexShader, R"(
        layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        in vec4 color[]; out vec4 tint;
        void main() {
            for (int i = 0; i < 3; ++i) {
                gl_Position = gl_ModelViewProjectionMatrix * gl_in[i].gl_Position; tint = color[i]; EmitVertex();
            }
        })"});
    return cleared(drawer(grid(job, 8, 8)));
}

Work geometry_sprites(const Job& job) {
    use_program({kTintShader, kPlainVertexShader, R"(
        layout(points) in; layout(triangle_strip, max_vertices = 4) out;
        in vec4 color[]; out vec4 tint;
        void main() {
            for (int i = 0; i < 4; ++i) {
                gl_Position = gl_ModelViewProjectionMatrix * (gl_in[0].gl_Position + 4 * vec4(i & 1, i >> 1, 0, 0));
                tint = color[0]; EmitVertex();
            }
        })"});
    return cleared(drawer(cloud(job, 40'000), GL_POINTS));
}

Work transform_feedback(const Job& job) {
    const Mesh mesh = cloud(job, 300'000);
    const auto draw = drawer(mesh, GL_POINTS);
    use_program({.fragment = "void main() {}",
                 .vertex = "out vec4 moved; void main() { moved = gl_Vertex + vec4(20 * gl_Normal.xy, 0, 0); }",
                 .captured = "moved"});
    const GLuint buffer = new_buffer(GL_ARRAY_BUFFER, mesh.vertices.size() * 16, nullptr, GL_STREAM_COPY);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glEnable(GL_RASTERIZER_DISCARD);
    return {[=] {
                glBeginTransformFeedback(GL_POINTS);
                draw();
                glEndTransformFeedback();
            },
            [=] {
                glDisable(GL_RASTERIZER_DISCARD);
                glUseProgram(0);
                glVertexPointer(4, GL_FLOAT, 0, nullptr);
                cleared(draw).frame();
            }};
}

}  // namespace

Rows primitive_rows() {
    return {
        {"triangles-subpixel", with(triangles, 0.5f, 0.5f, no_state)},
        {"triangles-1px", with(triangles, 1.4f, 1.4f, no_state)},
        {"triangles-8px", with(triangles, 4, 4, no_state)},
        {"triangles-50px", with(triangles, 10, 10, no_state), kEveryDoor},
        {"triangles-500px", with(triangles, 32, 32, no_state)},
        {"triangles-8000px", with(triangles, 128, 128, no_state)},
        {"triangles-full-screen", [](const Job& job) { return triangles(job, job.width, job.height, no_state); }},
        {"triangles-slivers", with(triangles, 0.7f, 120, no_state)},
        {"triangles-lit", with(triangles, 4, 4, enable_lighting)},
        {"triangles-culled", culled_triangles},
        {"triangles-clipped", with(triangles, 10, 10, clip_the_waves)},
        {"triangles-wireframe", with(triangles, 12, 12, [] { glPolygonMode(GL_FRONT_AND_BACK, GL_LINE); })},
        {"triangles-back-to-front", with(layers, 0.1f)},
        {"triangles-front-to-back", with(layers, -0.1f)},
        {"points-1px", with(points, 150'000, 1, no_state)},
        {"points-4px", with(points, 60'000, 4, no_state)},
        {"points-smooth", with(points, 15'000, 6, enable_smoothing)},
        {"points-sprites", with(points, 2'000, 32, enable_sprites)},
        {"lines-short", with(lines, 80'000, 4, 1, no_state)},
        {"lines-long", with(lines, 6'000, 120, 1, no_state)},
        {"lines-strip", plotted_curve},
        {"lines-wide", with(lines, 10'000, 30, 5, no_state)},
        {"lines-smooth", with(lines, 10'000, 30, 1.5f, enable_smoothing)},
        {"lines-stippled", with(lines, 10'000, 30, 1, enable_stipple)},
        {"geometry-shader-triangles", geometry_passthrough},
        {"geometry-shader-sprites", geometry_sprites},
        {"transform-feedback", transform_feedback},
    };
}

}  // namespace features

// Many draws of one small square each, with a change of state before every one.
#include "features/scene.h"

namespace features {
namespace {

using Change = std::function<void(int draw)>;

Mesh squares(const Job& job) { return grid(job, 4, 4, job.count(20'000)); }

Work draws(const Job& job, int count, Change (*prepare)(const Job&)) {
    store(squares(job));
    return cleared([count = job.count(count), change = prepare(job)] {
        for (int i = 0; i < count; ++i) {
            change(i);
            glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_INT, reinterpret_cast<void*>(size_t(i) * 6 * sizeof(GLuint)));
        }
    });
}

float shade(int draw) { return 0.5f + (draw & 7) / 16.f; }

Change no_change(const Job&) {
    return [](int) {};
}

Change change_uniform(const Job&) {
    const GLuint program = use_program({"uniform vec4 scale; void main() { gl_FragColor = tint * scale; }"});
    return [at = glGetUniformLocation(program, "scale")](int i) { glUniform4f(at, shade(i), 1, 1, 1); };
}

Change change_uniform_block(const Job&) {
    use_program({"layout(std140) uniform Block { vec4 scale; }; void main() { gl_FragColor = tint * scale; }"});
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, new_buffer(GL_UNIFORM_BUFFER, 256, nullptr, GL_DYNAMIC_DRAW));
    return [](int i) {
        const float scale[] = {shade(i), 1, 1, 1};
        glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof scale, scale);
    };
}

Change change_program(const Job&) {
    const std::array programs = {use_program({"void main() { gl_FragColor = tint; }"}),
                                 use_program({"void main() { gl_FragColor = tint.bgra; }"})};
    return [=](int i) { glUseProgram(programs[i & 1]); };
}

Change change_matrix(const Job&) {
    enable_lighting();
    return [](int i) {
        glLoadIdentity();
        glTranslatef(0, (i & 1) * 40, 0);
    };
}

Change change_material(const Job&) {
    enable_lighting();
    glDisable(GL_COLOR_MATERIAL);
    return [](int i) {
        const float color[] = {shade(i), 0.2f, 0.5f, 1};
        glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT_AND_DIFFUSE, color);
    };
}

Change change_texture(const Job&) {
    glEnable(GL_TEXTURE_2D);
    const std::array textures = {pattern_texture(32, 32), pattern_texture(64, 64), pattern_texture(128, 128)};
    return [=](int i) { glBindTexture(GL_TEXTURE_2D, textures[i % 3]); };
}

void set_enabled(GLenum capability, bool enabled) { (enabled ? glEnable : glDisable)(capability); }

Change change_enables(const Job&) {
    enable_lighting();
    pattern_texture(32, 32);
    return [](int i) {
        set_enabled(GL_LIGHTING, i & 1);
        set_enabled(GL_TEXTURE_2D, i & 2);
    };
}

Change change_blending(const Job&) {
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return [](int i) {
        set_enabled(GL_BLEND, i & 1);
        set_enabled(GL_DEPTH_TEST, i & 2);
    };
}

Change change_scissor(const Job& job) {
    return [&job](int i) {
        glScissor(i & 7, 0, job.width, job.height);
        set_enabled(GL_SCISSOR_TEST, i + 1 < job.count(4'000));
    };
}

Change change_vertex_array(const Job& job) {
    const std::array arrays = {store(squares(job)), store(squares(job))};
    return [=](int i) { glBindVertexArray(arrays[i & 1]); };
}

Change change_framebuffer(const Job& job) {
    const GLuint other = new_framebuffer(job, GL_RGBA8);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return [=, last = job.count(300) - 1](int i) { glBindFramebuffer(GL_FRAMEBUFFER, (last - i) & 1 ? other : 0); };
}

Change push_and_pop(GLbitfield mask) {
    enable_lighting();
    return [mask](int) {
        glPushAttrib(mask);
        glDisable(GL_LIGHTING);
        glDepthFunc(GL_ALWAYS);
        glPopAttrib();
    };
}

Work occlusion_queries(const Job& job) {
    std::vector<GLuint> queries(job.count(500));
    glGenQueries(queries.size(), queries.data());
    return cleared([&job, queries] {
        for (size_t i = 0; i < queries.size(); ++i) {
            const auto [x, y] = scattered(job, i);
            glBeginQuery(GL_SAMPLES_PASSED, queries[i]);
            draw_rectangle(x, y, 20, 20);
            glEndQuery(GL_SAMPLES_PASSED);
        }
        GLuint samples = 0;
        for (const GLuint query : queries) glGetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
    });
}

}  // namespace

Rows state_rows() {
    return {
        {"draws-plain", with(draws, 8'000, no_change), kEveryDoor},
        {"draws-uniform", with(draws, 4'000, change_uniform)},
        {"draws-uniform-block", with(draws, 4'000, change_uniform_block)},
        {"draws-program", with(draws, 4'000, change_program)},
        {"draws-matrix", with(draws, 4'000, change_matrix)},
        {"draws-material", with(draws, 4'000, change_material)},
        {"draws-texture", with(draws, 4'000, change_texture)},
        {"draws-enables", with(draws, 4'000, change_enables)},
        {"draws-blending", with(draws, 4'000, change_blending)},
        {"draws-scissor", with(draws, 4'000, change_scissor)},
        {"draws-vertex-array", with(draws, 4'000, change_vertex_array)},
        {"draws-framebuffer", with(draws, 300, change_framebuffer)},
        {"draws-queries", occlusion_queries},
        {"push-attrib-all", with(draws, 2'000, [](const Job&) { return push_and_pop(GL_ALL_ATTRIB_BITS); })},
        {"push-attrib-few",
         with(draws, 4'000, [](const Job&) { return push_and_pop(GL_ENABLE_BIT | GL_DEPTH_BUFFER_BIT); })},
    };
}

}  // namespace features

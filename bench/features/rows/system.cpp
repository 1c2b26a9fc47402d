// Presenting, linking and making contexts.
#include <random>

#include "features/scene.h"

namespace features {
namespace {

/// The swap is timed until the next frame may be drawn, so a driver cannot run ahead of the X server.
Work presented(const Job& job, float share) {
    const Work scene = cleared(drawer(grid({int(job.width * share), int(job.height * share), 1, job.surface}, 32, 32)));
    return {[&job, scene] {
                scene.frame();
                job.surface.present();
            },
            scene.frame, job.pixels() * 12};
}

std::string lit_shader(unsigned salt) {
    return "const float salt = " + std::to_string(salt) + R"(.0e-12;
        uniform sampler2D image;
        uniform vec3 lights[4] = vec3[](vec3(1, 0, 1), vec3(0, 1, 1), vec3(-1, 0, 1), vec3(0, 0, 1));
        float highlight(vec3 n, vec3 h, float roughness) {
            float a = roughness * roughness, d = dot(n, h) * dot(n, h) * (a * a - 1) + 1;
            return a * a / (3.14159 * d * d);
        }
        void main() {
            vec3 n = normalize(normal), base = tint.rgb * texture(image, uv).rgb, sum = vec3(salt);
            for (int i = 0; i < 4; ++i) {
                vec3 l = normalize(lights[i]), h = normalize(l + vec3(0, 0, 1));
                vec3 fresnel = mix(base, vec3(1), pow(1 - h.z, 5.0));
                sum += (base + fresnel * highlight(n, h, 0.6)) * max(dot(n, l), 0);
            }
            gl_FragColor = vec4(pow(sum / (sum + 1), vec3(1 / 2.2)), 1);
        })";
}

/// Drivers finish compiling at the first draw. A random constant too small to see keeps a new program out of caches.
Work linked(const Job& job, bool is_new) {
    pattern_texture(64, 64);
    return cleared([&job, is_new] {
        for (int i = 0; i < job.count(is_new ? 2 : 10); ++i) {
            const GLuint program = use_program({lit_shader(is_new ? std::random_device()() >> 8 : 0)});
            draw_rectangle(i * 32, 0, 32, 32);
            glDeleteProgram(program);
        }
    });
}

Work new_context(const Job& job) {
    const Work scene = cleared([] { draw_rectangle(8, 8, 32, 32); });
    return {[&job, scene] {
                {
                    const auto surface = open_surface({job.width, job.height, Buffers::depth_stencil, false});
                    begin_scene(job);
                    scene.frame();
                    glFinish();
                }
                job.surface.make_current();
            },
            scene.frame};
}

}  // namespace

Rows system_rows() {
    return {
        {"present-full", with(presented, 1), kEveryDoor, Buffers::depth_stencil, true},
        {"present-sparse", with(presented, 0.25f), kEveryDoor, Buffers::depth_stencil, true},
        {"link-new", with(linked, true)},
        {"link-again", with(linked, false)},
        {"context", new_context, kEveryDoor},
    };
}

}  // namespace features

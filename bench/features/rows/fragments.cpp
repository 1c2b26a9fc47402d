// Shading, tests, blending, render targets and flat composition.
#include "features/formats.h"
#include "features/scene.h"

namespace features {
namespace {

std::function<void()> sheet(const Job& job) { return drawer(grid(job, 64, 64)); }

Work shaded(const Job& job, const char* body) {
    pattern_texture(512, 512);
    glEnable(GL_DEPTH_TEST);
    use_program({std::string("uniform sampler2D image; void main() {") + body + "}"});
    return cleared(sheet(job));
}

constexpr const char* kPhong = R"(
    vec3 n = normalize(normal), sum = vec3(0);
    for (int i = 0; i < 3; ++i) {
        vec3 l = normalize(vec3(i - 2 * uv.x, 1 - uv.y, 1));
        sum += tint.rgb * max(dot(n, l), 0) + pow(max(reflect(-l, n).z, 0), 30.0);
    }
    gl_FragColor = vec4(sum / 3, 1);)";

constexpr const char* kBranches = R"(
    int kind = (int(gl_FragCoord.x) / 5 + int(gl_FragCoord.y) / 3) & 3;
    if (kind == 0) gl_FragColor = texture(image, uv);
    else if (kind == 1) gl_FragColor = 0.5 + 0.5 * sin(tint * 9);
    else if (tint.r > 0.5) gl_FragColor = pow(tint, vec4(2.2));
    else gl_FragColor = vec4(normalize(normal + tint.rgb), 1);)";

constexpr const char* kMandelbrot = R"(
    vec2 c = uv * vec2(3, 2.4) - vec2(2.2, 1.2), z = c;
    int i = 0;
    for (; i < 32 && dot(z, z) < 4; ++i) z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    gl_FragColor = vec4(i / 32.0);)";

constexpr const char* kBlur = R"(
    vec4 sum = vec4(0);
    for (int i = -2; i <= 2; ++i) sum += texture(image, uv + vec2(i, 0) / 400);
    gl_FragColor = sum / 5;)";

Work fixed_function(const Job& job, void (*set_state)()) {
    pattern_texture(512, 512);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_DEPTH_TEST);
    set_state();
    return cleared(sheet(job));
}

void enable_alpha_test() {
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GREATER, 0.25f);
}

void add_sphere_map() {
    glActiveTexture(GL_TEXTURE1);
    pattern_texture(256, 256);
    for (const GLenum axis : {GL_S, GL_T}) glTexGeni(axis, GL_TEXTURE_GEN_MODE, GL_NORMAL_MAP);
    for (const GLenum capability : {GL_TEXTURE_2D, GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T}) glEnable(capability);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_ADD);
}

Work two_layers(const Job& job) {
    return cleared([draw = sheet(job)] {
        draw();
        draw();
    });
}

Work blended(const Job& job, GLenum format, GLenum equation, GLenum source, GLenum destination) {
    new_framebuffer(job, format);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_BLEND);
    glBlendEquation(equation);
    glBlendFunc(source, destination);
    return two_layers(job);
}

Work blended_over(const Job& job, GLenum format) {
    return blended(job, format, GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

Work logic_operation(const Job& job) {
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(GL_XOR);
    glColor3ub(0x55, 0xf0, 0x0f);
    return cleared([&job] {
        for (int i = 0; i < 3; ++i) draw_rectangle(i * 16, i * 16, job.width, job.height);
    });
}

/// Counts layers in the stencil buffer, as shadow volumes do, and then draws where the count is odd.
Work stencilled(const Job& job, int layers) {
    glEnable(GL_STENCIL_TEST);
    return cleared([&job, layers, draw = sheet(job)] {
        glColorMask(0, 0, 0, 0);
        glStencilFunc(GL_ALWAYS, 0, ~0u);
        glStencilOp(GL_KEEP, GL_KEEP, GL_INCR_WRAP);
        for (int i = 1; i <= layers; ++i) draw_rectangle(i * job.width / 16.f, 0, job.width, job.height);
        glColorMask(1, 1, 1, 1);
        glStencilFunc(GL_EQUAL, 1, 1);
        glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
        draw();
    });
}

Work depth_only(const Job& job) {
    glEnable(GL_DEPTH_TEST);
    glColorMask(0, 0, 0, 0);
    Work work = cleared(drawer(grid(job, 16, 16)));
    work.show = [&job] {
        glColorMask(1, 1, 1, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glTranslatef(0, 0, 0.05f);
        draw_rectangle(0, 0, job.width, job.height);
    };
    return work;
}

Work multisampled(const Job& job, int samples, GLenum format, bool blend) {
    const GLuint resolved = new_framebuffer(job, format), target = new_framebuffer(job, format, samples);
    glEnable(blend ? GL_BLEND : GL_DEPTH_TEST);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return {[=, &job, scene = cleared(drawer(grid(job, 32, 32)))] {
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        scene.frame();
        blit(job, target, resolved);
    }};
}

Work into_targets(const Job& job, PixelFormat format, int targets) {
    new_framebuffer(job, format.internal, 0, targets);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + targets - 1);
    std::string body;
    for (int i = 0; i < targets; ++i) {
        body += "gl_FragData[" + std::to_string(i) + "] = tint / " + std::to_string(targets - i) + ";";
    }
    use_program({"void main() {" + body + "}"});
    Work work = cleared(sheet(job));
    work.bytes = job.pixels() * format.size * targets;
    return work;
}

/// Upright rectangles of 8-bit pixels with no depth buffer, as a compositor draws them.
Work composed(const Job& job, bool blend, float scale) {
    pattern_texture(job.width / scale, job.height / scale, kBgra8);
    for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
        glTexParameteri(GL_TEXTURE_2D, name, GL_CLAMP_TO_EDGE);
    }
    for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        glTexParameteri(GL_TEXTURE_2D, name, scale == 1 ? GL_NEAREST : GL_LINEAR);
    }
    use_program({"uniform sampler2D image; void main() { gl_FragColor = texture(image, uv); }"});
    if (blend) glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    Work work = cleared(drawer(grid(job, job.width, job.height)));
    work.bytes = job.pixels() * (4 + 4 / (scale * scale));
    return work;
}

Work composed_pieces(const Job& job, int count, int side, bool textured) {
    if (textured) composed(job, true, 1);
    return cleared([=, &job] {
        for (int i = 0; i < job.count(count); ++i) {
            const auto [x, y] = scattered(job, i);
            glColor3ub(i * 40, i * 90, 200);
            glBegin(GL_QUADS);
            for (const auto& [right, up] : {std::array{0, 0}, {side, 0}, {side, side}, {0, side}}) {
                glTexCoord2f(float(right) / job.width, float(up) / job.height);
                glVertex2i(int(x) + right, int(y) + up);
            }
            glEnd();
        }
    });
}

}  // namespace

Rows fragment_rows() {
    return {
        {"shader-phong", with(shaded, kPhong)},
        {"shader-branches", with(shaded, kBranches)},
        {"shader-loop", with(shaded, kMandelbrot)},
        {"shader-blur", with(shaded, kBlur)},
        {"shader-discard", with(shaded, "if (length(fract(uv * 20) - 0.5) > 0.4) discard; gl_FragColor = tint;")},
        {"shader-depth", with(shaded, "gl_FragDepth = tint.r * uv.y; gl_FragColor = tint;")},
        {"fixed-modulate", with(fixed_function, [] {})},
        {"fixed-fog", with(fixed_function, [] { glEnable(GL_FOG); })},
        {"fixed-alpha-test", with(fixed_function, enable_alpha_test)},
        {"fixed-multitexture", with(fixed_function, add_sphere_map)},
        {"blend-over", with(blended_over, GL_RGBA8)},
        {"blend-add", with(blended, GL_RGBA8, GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE)},
        {"blend-multiply", with(blended, GL_RGBA8, GL_FUNC_ADD, GL_DST_COLOR, GL_SRC_COLOR)},
        {"blend-max", with(blended, GL_RGBA8, GL_MAX, GL_ONE, GL_ONE)},
        {"blend-srgb", with(blended_over, GL_SRGB8_ALPHA8)},
        {"blend-rgba16f", with(blended_over, GL_RGBA16F)},
        {"blend-rgba32f", with(blended_over, GL_RGBA32F)},
        {"blend-logic", logic_operation},
        {"stencil-mask", with(stencilled, 1)},
        {"stencil-volumes", with(stencilled, 8)},
        {"depth-only", depth_only},
        {"samples-2", with(multisampled, 2, GL_RGBA8, false)},
        {"samples-4", with(multisampled, 4, GL_RGBA8, false)},
        {"samples-8", with(multisampled, 8, GL_RGBA8, false)},
        {"samples-4-blend", with(multisampled, 4, GL_RGBA8, true)},
        {"samples-4-rgba16f", with(multisampled, 4, GL_RGBA16F, false)},
        {"target-r8", with(into_targets, kR8, 1)},
        {"target-r32f", with(into_targets, kR32f, 1)},
        {"target-rgba16f", with(into_targets, kRgba16f, 1)},
        {"target-rgba32f", with(into_targets, kRgba32f, 1)},
        {"targets-4-rgba8", with(into_targets, kRgba8, 4)},
        {"targets-3-rgba16f", with(into_targets, kRgba16f, 3)},
        {"compose-copy", with(composed, false, 1), kEveryDoor, Buffers::color},
        {"compose-over", with(composed, true, 1), kEveryDoor, Buffers::color},
        {"compose-scaled", with(composed, false, 1.5f), kEveryDoor, Buffers::color},
        {"compose-sprites", with(composed_pieces, 2'000, 32, true), kEveryDoor, Buffers::color},
        {"compose-solid", with(composed_pieces, 1'000, 48, false), kEveryDoor, Buffers::color},
    };
}

}  // namespace features

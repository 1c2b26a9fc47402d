#include "robustness/harness.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <ctime>
#include <fstream>

namespace {

double seconds(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

EGLContext create_context(EGLDisplay display, Profile profile, EGLContext share) {
    const EGLint mask =
        profile == Profile::core ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK, mask, EGL_NONE};
    require(eglBindAPI(EGL_OPENGL_API), "eglBindAPI failed");
    EGLContext context = eglCreateContext(display, choose_config(display), share, attributes);
    if (context == EGL_NO_CONTEXT) fail(format("eglCreateContext failed with %#x", eglGetError()));
    return context;
}

void attach_renderbuffer(GLenum attachment, GLenum storage) {
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, storage, kSize, kSize);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

GLuint bind_new_framebuffer() {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

void require_complete_framebuffer() {
    require(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE, "framebuffer is incomplete");
}

std::string info_log(GLuint object, PFNGLGETSHADERINFOLOGPROC get) {
    char text[512] = "";
    get(object, sizeof text, nullptr, text);
    return text;
}

bool attach_shader(GLuint program, GLenum stage, const std::string& source, std::string& log) {
    const char* parts[] = {"#version 330\n", source.c_str()};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, parts, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) log = info_log(shader, glGetShaderInfoLog);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

bool link_program(GLuint program, std::string& log) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) log = info_log(program, glGetProgramInfoLog);
    return linked;
}

std::string describe(Color c) { return format("%d,%d,%d,%d", c[0], c[1], c[2], c[3]); }

}  // namespace

void report(const char* tag, const std::string& text) {
    // Unbuffered, so that a crash loses nothing and a fork repeats nothing.
    dprintf(STDOUT_FILENO, "%s: %s\n", tag, text.substr(0, text.find('\n')).c_str());
}

void step(const std::string& text) { report("step", text); }

void note(const std::string& text) { report("note", text); }

void fail(const std::string& reason) {
    report("wrong", reason);
    _exit(kExitWrong);
}

void require(bool holds, const std::string& reason) {
    if (!holds) fail(reason);
}

std::string format(const char* pattern, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    return text;
}

double wall_seconds() { return seconds(CLOCK_MONOTONIC); }

double cpu_seconds() { return seconds(CLOCK_PROCESS_CPUTIME_ID); }

long process_status(const std::string& field) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);)
        if (line.starts_with(field + ":")) return std::stol(line.substr(field.size() + 1));
    fail("/proc/self/status has no " + field);
}

void cap_address_space() {
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, rlim_t{4} << 30);
    require(setrlimit(RLIMIT_AS, &limit) == 0, "setrlimit failed");
}

EGLDisplay open_display() {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    require(eglInitialize(display, nullptr, nullptr), "no surfaceless EGL display");
    return display;
}

EGLConfig choose_config(EGLDisplay display) {
    const EGLint attributes[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    require(eglChooseConfig(display, attributes, &config, 1, &count) && count == 1, "no EGL config");
    return config;
}

Context::Context(Profile profile, const Context* share)
    : display(open_display()), handle(create_context(display, profile, share ? share->handle : EGL_NO_CONTEXT)) {
    make_current();
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    framebuffer_ = bind_new_framebuffer();
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    require_complete_framebuffer();
    bind_target();
}

Context::~Context() {
    if (eglGetCurrentContext() == handle) eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, handle);
}

void Context::make_current() const {
    require(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, handle), "eglMakeCurrent failed");
}

void Context::bind_target() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, kSize, kSize);
}

void Context::prove_alive() const {
    require_no_error();
    bind_target();
    for (GLenum capability : {GL_SCISSOR_TEST, GL_BLEND, GL_DEPTH_TEST}) glDisable(capability);
    const Image texels{kRed, kGreen, kWhite, {40, 80, 160, 255}};
    const GLuint program = use_program(kTextureFragment);
    const GLuint texture = make_texture(2, texels);
    clear(kBlue);
    // The slope keeps the long edge away from every pixel centre.
    draw(GL_TRIANGLES, {{{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 1, 0, 1}}});
    require_picture([&](int x, int y) {
        const bool inside = x + 2 * y + 2 <= 2 * kSize;
        return inside ? texels[2 * (2 * y / kSize) + 2 * x / kSize] : kBlue;
    });
    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteTextures(1, &texture);
    require_no_error();
}

Build try_build(const std::string& fragment, const std::string& vertex) {
    const GLuint program = glCreateProgram();
    std::string log;
    if (attach_shader(program, GL_VERTEX_SHADER, vertex, log) &&
        attach_shader(program, GL_FRAGMENT_SHADER, fragment, log) && link_program(program, log))
        return {program, log};
    glDeleteProgram(program);
    return {0, log};
}

GLuint use_program(const std::string& fragment, const std::string& vertex) {
    const Build build = try_build(fragment, vertex);
    require(build.program != 0, "valid shader rejected: " + build.log);
    glUseProgram(build.program);
    return build.program;
}

GLint uniform(const char* name) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation(program, name);
}

GLuint make_buffer(GLenum target, const void* data, size_t bytes) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, bytes, data, GL_STATIC_DRAW);
    return buffer;
}

GLuint bind_positions(std::span<const Vec4> positions) {
    const GLuint buffer = make_buffer(GL_ARRAY_BUFFER, positions.data(), positions.size_bytes());
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    return buffer;
}

GLuint make_texture(int side, const Image& texels) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

GLuint make_solid_texture(int side, Color color) { return make_texture(side, Image(side * side, color)); }

void draw_into(GLuint texture) {
    bind_new_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    require_complete_framebuffer();
}

void clear(Color c) {
    glClearColor(c[0] / 255.0f, c[1] / 255.0f, c[2] / 255.0f, c[3] / 255.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void draw(GLenum mode, std::span<const Vec4> positions) {
    const GLuint buffer = bind_positions(positions);
    glDrawArrays(mode, 0, positions.size());
    glDeleteBuffers(1, &buffer);
}

void draw_quad() { draw(GL_TRIANGLES, kQuad); }

Image read_target() {
    Image image(kSize * kSize);
    glReadPixels(0, 0, kSize, kSize, GL_RGBA, GL_UNSIGNED_BYTE, image.data());
    return image;
}

void require_pixel(const Image& image, int x, int y, Color expected) {
    const Color actual = image[y * kSize + x];
    if (std::ranges::equal(actual, expected, [](int a, int b) { return std::abs(a - b) <= 1; })) return;
    fail(format("pixel %d,%d is ", x, y) + describe(actual) + ", not " + describe(expected));
}

void require_picture(const std::function<Color(int, int)>& expected) {
    const Image image = read_target();
    for (int y = 0; y < kSize; ++y)
        for (int x = 0; x < kSize; ++x) require_pixel(image, x, y, expected(x, y));
}

void require_solid(Color expected) {
    require_picture([=](int, int) { return expected; });
}

std::vector<GLenum> take_errors() {
    std::vector<GLenum> errors;
    while (const GLenum error = glGetError()) {
        errors.push_back(error);
        require(errors.size() < 16, "glGetError never clears");
    }
    return errors;
}

void allow_errors(std::initializer_list<GLenum> allowed) {
    for (GLenum error : take_errors())
        require(std::ranges::count(allowed, error) > 0, format("unexpected GL error %#x", error));
}

void require_no_error() { allow_errors({}); }

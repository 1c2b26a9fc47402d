// What every probe shares: verdicts, contexts, drawing and picture checks.
#pragma once

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

struct Case {
    const char* name;
    void (*run)();
    bool available = true;  // False where the machine lacks what the case needs.
};

std::vector<Case> habit_cases();
std::vector<Case> mistake_cases();
std::vector<Case> memory_cases();
std::vector<Case> limit_cases();

// Reporting: each call writes one "tag: text" line for the runner.
constexpr int kExitWrong = 3;
void report(const char* tag, const std::string& text);
void step(const std::string& text);  // The last step explains a crash or a hang.
void note(const std::string& text);  // Shown beside "ok".
[[noreturn]] void fail(const std::string& reason);
void require(bool holds, const std::string& reason);
[[gnu::format(printf, 1, 2)]] std::string format(const char* pattern, ...);

// Measurements of this process.
double wall_seconds();
double cpu_seconds();
long process_status(const std::string& field);  // From /proc/self/status; sizes are in KiB.

// Applies the runner's 4 GiB cap, so that cases which exhaust memory are safe to run by hand.
void cap_address_space();

using Vec4 = std::array<float, 4>;
using Color = std::array<uint8_t, 4>;
using Image = std::vector<Color>;

constexpr int kSize = 256;  // Width and height of every render target.
constexpr Color kRed{255, 0, 0, 255};
constexpr Color kGreen{0, 255, 0, 255};
constexpr Color kBlue{0, 0, 255, 255};
constexpr Color kWhite{255, 255, 255, 255};

enum class Profile { core, compatibility };

EGLDisplay open_display();
EGLConfig choose_config(EGLDisplay display);

// A GL 3.3 context, current from construction, drawing to a colour and depth framebuffer object.
class Context {
public:
    explicit Context(Profile profile = Profile::core, const Context* share = nullptr);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    void make_current() const;
    void bind_target() const;
    // Draws a textured picture with new objects and checks every pixel.
    void prove_alive() const;

    EGLDisplay display;
    EGLContext handle;

private:
    GLuint framebuffer_ = 0;
};

// Shader sources omit the #version line. This vertex shader hands `uv` in [0, 1] to the next stage.
inline constexpr char kPlainVertex[] = R"(
layout(location = 0) in vec4 position;
out vec2 uv;
void main() { gl_Position = position; uv = position.xy * 0.5 + 0.5; })";
inline constexpr char kGreenFragment[] = R"(
out vec4 color;
void main() { color = vec4(0.0, 1.0, 0.0, 1.0); })";
inline constexpr char kTextureFragment[] = R"(
uniform sampler2D image;
in vec2 uv;
out vec4 color;
void main() { color = texture(image, uv); })";

// Two triangles that cover the viewport.
inline constexpr std::array<Vec4, 6> kQuad{
    {{-1, -1, 0, 1}, {1, -1, 0, 1}, {-1, 1, 0, 1}, {-1, 1, 0, 1}, {1, -1, 0, 1}, {1, 1, 0, 1}}};

struct Build {
    GLuint program;  // 0 if compiling or linking failed.
    std::string log;
};

Build try_build(const std::string& fragment, const std::string& vertex = kPlainVertex);
GLuint use_program(const std::string& fragment, const std::string& vertex = kPlainVertex);
GLint uniform(const char* name);  // Its location in the current program.

GLuint make_buffer(GLenum target, const void* data, size_t bytes);
GLuint bind_positions(std::span<const Vec4> positions);
GLuint make_texture(int side, const Image& texels);  // Nearest filtering.
GLuint make_solid_texture(int side, Color color);
void draw_into(GLuint texture);  // Binds a new framebuffer around the texture.
void clear(Color color);
void draw(GLenum mode, std::span<const Vec4> positions);
void draw_quad();

// Pictures are compared to within one step per channel.
Image read_target();
void require_pixel(const Image& image, int x, int y, Color expected);
void require_picture(const std::function<Color(int x, int y)>& expected);
void require_solid(Color expected);

std::vector<GLenum> take_errors();
void allow_errors(std::initializer_list<GLenum> allowed);
void require_no_error();

// Renders a scene that is sensitive to rounding and to order, and hashes its bytes.
// Needs a compatibility context.
uint64_t scene_digest();

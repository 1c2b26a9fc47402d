#include "example.h"

#include <getopt.h>
#include <png.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace example {
namespace {

Program running;
const char* output_path = nullptr;
int window_width = 800, window_height = 600;
int single_sampled = 0;
int exit_status = EXIT_SUCCESS;

bool parse_options(int argc, char** argv) {
    const std::array<option, 4> options{{{"output", required_argument, nullptr, 'o'},
                                         {"size", required_argument, nullptr, 's'},
                                         {"no-multisample", no_argument, &single_sampled, 1}}};
    for (int name = 0; (name = getopt_long(argc, argv, "", options.data(), nullptr)) != -1;) {
        if (name == 'o')
            output_path = optarg;
        else if (name == '?' || (name == 's' && std::sscanf(optarg, "%4dx%4d", &window_width, &window_height) != 2))
            return false;
    }
    return optind == argc && window_width > 0 && window_height > 0;
}

bool save_picture() {
    std::vector<png_byte> pixels(size_t{3} * window_width * window_height);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, window_width, window_height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    if (const GLenum error = glGetError()) {
        std::fprintf(stderr, "OpenGL error: %s\n", gluErrorString(error));
        return false;
    }
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = unsigned(window_width),
                    .height = unsigned(window_height),
                    .format = PNG_FORMAT_RGB};
    if (png_image_write_to_file(&image, output_path, 0, pixels.data(), -3 * window_width, nullptr)) return true;
    std::fprintf(stderr, "%s: %s\n", output_path, image.message);
    return false;
}

void display() {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    running.draw(output_path ? 0 : float(glutGet(GLUT_ELAPSED_TIME)) / 1000);
    if (output_path) {
        if (!save_picture()) exit_status = EXIT_FAILURE;
        glutLeaveMainLoop();
    }
    glutSwapBuffers();
}

void request_frames(int) {
    glutPostRedisplay();
    glutTimerFunc(16, request_frames, 0);
}

void set_common_state() {
    for (const GLenum feature : {GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_NORMALIZE})
        glEnable(feature);
    glDepthFunc(GL_LEQUAL);
    glClearColor(kNight.x, kNight.y, kNight.z, 1);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, std::array{0.24F, 0.26F, 0.32F, 1.0F}.data());
    glLightfv(GL_LIGHT0, GL_DIFFUSE, std::array{0.85F, 0.8F, 0.72F, 1.0F}.data());
    glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, std::array{0.45F, 0.45F, 0.45F, 1.0F}.data());
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 60);
}

// From 0 to 1, and the same on every machine.
float noise(int x, int y) {
    const unsigned mixed = (unsigned(x) * 73856093U ^ unsigned(y) * 19349663U) * 2654435761U;
    return float((mixed ^ mixed >> 15) * 2246822519U >> 24) / 255;
}

}  // namespace

int run(int argc, char** argv, const Program& program) {
    if (!parse_options(argc, argv)) {
        std::fprintf(stderr, "usage: %s [--size WIDTHxHEIGHT] [--no-multisample] [--output FILE.png]\n", argv[0]);
        return 2;
    }
    running = program;
    glutInit(&argc, argv);
    glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS);
    // A program that accumulates smooths its own edges.
    const unsigned multisample = single_sampled || (program.buffers & GLUT_ACCUM) ? 0 : GLUT_MULTISAMPLE;
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH | program.buffers | multisample);
    glutInitWindowSize(window_width, window_height);
    glutCreateWindow(program.title);
    std::printf("GL_RENDERER: %s\n", glGetString(GL_RENDERER));
    set_common_state();
    if (program.set_up) program.set_up();
    glutDisplayFunc(display);
    glutReshapeFunc([](int width, int height) { window_width = width, window_height = std::max(height, 1); });
    glutKeyboardFunc([](unsigned char key, int, int) {
        if (key == '\033') glutLeaveMainLoop();
    });
    if (!output_path) request_frames(0);
    glutMainLoop();
    return exit_status;
}

void look(Vec3 eye, Vec3 target, float shift_x, float shift_y) {
    glViewport(0, 0, window_width, window_height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glTranslatef(2 * shift_x / float(window_width), 2 * shift_y / float(window_height), 0);
    gluPerspective(36, double(window_width) / window_height, 0.5, 100);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    gluLookAt(eye.x, eye.y, eye.z, target.x, target.y, target.z, 0, 1, 0);
}

Vec3 orbit(float angle, float radius, float height) {
    return {radius * std::sin(angle), height, radius * std::cos(angle)};
}

void place_light(Vec3 position) {
    glLightfv(GL_LIGHT0, GL_POSITION, std::array{position.x, position.y, position.z, 1.0F}.data());
}

void at(Vec3 position, const std::function<void()>& draw) {
    glPushMatrix();
    glTranslatef(position.x, position.y, position.z);
    draw();
    glPopMatrix();
}

void draw_still_life(float seconds) {
    glColor3fv(kCoral.data());
    at({0, 0.75F, -0.2F}, [] { glutSolidTeapot(1); });
    glColor3fv(kGold.data());
    at({-1.9F, 0.8F, 1}, [&] {
        glRotatef(-20 + 40 * seconds, 0, 1, 0);
        glutSolidTorus(0.2, 0.6, 24, 48);
    });
    glColor3fv(kTeal.data());
    at({1.5F, 0.5F + 0.8F * std::abs(std::sin(2 * seconds)), 1.4F}, [] { glutSolidSphere(0.5, 48, 24); });
}

// The tiles fade into the background, and are small enough to be lit at their corners.
void draw_checkered_floor() {
    constexpr int kReach = 12;
    glNormal3f(0, 1, 0);
    glBegin(GL_QUADS);
    for (int z = -kReach; z < kReach; ++z) {
        for (int x = -kReach; x < kReach; ++x) {
            for (const Vec3 corner : {Vec3{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}}) {
                const Vec3 point = corner + Vec3{float(x), 0, float(z)};
                const float distance = std::sqrt(dot(point, point));
                glColor3fv(mix(kIvory * ((x + z) % 2 ? 0.72F : 1), kNight * 2, smoothstep(3, kReach, distance)).data());
                glVertex3fv(point.data());
            }
        }
    }
    glEnd();
}

void fill_texture(GLenum target, int size, const std::function<Vec3(float, float)>& color_at) {
    std::vector<Vec3> texels;
    texels.reserve(size_t(size) * size);
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x)
            texels.push_back(color_at((float(x) + 0.5F) / float(size), (float(y) + 0.5F) / float(size)));
    glTexParameteri(target == GL_TEXTURE_2D ? target : GL_TEXTURE_CUBE_MAP, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexImage2D(target, 0, GL_RGB8, size, size, 0, GL_RGB, GL_FLOAT, texels.data());
}

GLuint make_texture(int size, const std::function<Vec3(float, float)>& color_at) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    fill_texture(GL_TEXTURE_2D, size, color_at);
    return texture;
}

Vec3 environment(Vec3 direction) {
    constexpr Vec3 kHaze{1, 0.72F, 0.5F};
    const Vec3 d = normalized(direction);
    if (d.y < 0) {
        const float tiles = std::sin(3 * d.x / d.y) * std::sin(3 * d.z / d.y);
        const Vec3 ground = mix(kNight * 1.6F, kIvory * 0.6F, smoothstep(-0.004F, 0.004F, tiles * d.y * d.y));
        return mix(kHaze * 0.8F, ground, smoothstep(0, 0.35F, -d.y));
    }
    const float to_sun = std::max(dot(d, normalized({-0.7F, 0.45F, 0.55F})), 0.0F);
    const Vec3 sky = mix(kHaze, {0.16F, 0.36F, 0.72F}, std::sqrt(d.y));
    return sky + Vec3{1, 0.8F, 0.5F} * (0.4F * std::pow(to_sun, 12.0F) + smoothstep(0.988F, 0.994F, to_sun));
}

Brickwork brickwork(float s, float t) {
    constexpr int kColumns = 4, kRows = 8;
    const float y = (t - std::floor(t)) * kRows, x = (s - std::floor(s)) * kColumns + 0.5F * std::floor(y);
    const float to_joint = std::min(2 * std::abs(x - std::round(x)), std::abs(y - std::round(y)));
    const float height = smoothstep(0.03F, 0.16F, to_joint);
    const Vec3 brick = mix({0.72F, 0.36F, 0.26F}, {0.9F, 0.66F, 0.48F}, noise(int(x) % kColumns, int(y)));
    const float ripples = std::sin(2 * kPi * 9 * s + 3 * std::sin(2 * kPi * 7 * t)) * std::sin(2 * kPi * 13 * t);
    return {mix(kIvory * 0.55F, brick, smoothstep(0, 0.3F, height)), height * (1 + 0.15F * ripples)};
}

// A sunflower's spiral.
Vec3 point_in_disc(int index, int count) {
    const float angle = float(index) * kPi * (3 - std::sqrt(5.0F));
    return Vec3{std::cos(angle), std::sin(angle)} * std::sqrt((float(index) + 0.5F) / float(count));
}

void accumulate(int count, const std::function<void(int)>& draw) {
    for (int i = 0; i < count; ++i) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        draw(i);
        glAccum(i == 0 ? GL_LOAD : GL_ACCUM, 1 / float(count));
    }
    glAccum(GL_RETURN, 1);
}

}  // namespace example

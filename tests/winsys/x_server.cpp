#include "winsys/x_server.h"

#include <dlfcn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <utility>

namespace rastrum::test {
namespace {

int last_x_error = 0;

uint8_t channel_of(unsigned long pixel, unsigned long mask) { return uint8_t((pixel & mask) * 255 / mask); }

// libGLX looks for its vendor by name, and finds it among the libraries that are already loaded.
void select_glx_vendor() {
    if (!dlopen(RASTRUM_LIBRARIES "/libGLX_rastrum.so.0", RTLD_LAZY)) throw std::runtime_error(dlerror());
    setenv("__GLX_VENDOR_LIBRARY_NAME", "rastrum", 1);
}

}  // namespace

Child::Child(const std::vector<std::string>& command, int output) {
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(), [](const auto& word) { return const_cast<char*>(word.c_str()); });
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot fork");
    if (id_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (output >= 0) dup2(output, STDOUT_FILENO);
    execvp(words[0], words.data());
    _exit(127);
}

Child::~Child() {
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

bool Child::is_running() const {
    siginfo_t ended{};
    waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT);
    return ended.si_pid == 0;
}

std::ostream& operator<<(std::ostream& stream, const ServerKind& kind) {
    return stream << "Depth" << kind.depth << (kind.shares_memory ? "Shared" : "Socket");
}

XTest::XTest(const ServerKind& kind) {
    int ends[2];
    if (pipe(ends) != 0) throw std::runtime_error("cannot make a pipe");
    const std::string screen = "1200x900x" + std::to_string(kind.depth);
    server_ = std::make_unique<Child>(
        std::vector<std::string>{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", screen,
                                 kind.shares_memory ? "+extension" : "-extension", "MIT-SHM"},
        ends[1]);
    close(ends[1]);
    name = ":";
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) name += digit;
    close(ends[0]);
    if (name == ":" || !(x = XOpenDisplay(name.c_str()))) throw std::runtime_error("Xvfb did not start");
    XSetErrorHandler([](Display*, XErrorEvent* event) { return last_x_error = event->error_code; });
    select_rastrum();
    select_glx_vendor();
}

XTest::~XTest() {
    if (!x) return;
    EXPECT_EQ(take_error(), 0);
    XCloseDisplay(x);
}

Window XTest::make_window(int width, int height, const XVisualInfo* visual) {
    const Window root = DefaultRootWindow(x);
    Visual* type = visual ? visual->visual : DefaultVisual(x, 0);
    XSetWindowAttributes attributes{.colormap = XCreateColormap(x, root, type, AllocNone)};
    const Window window = XCreateWindow(x, root, 0, 0, width, height, 0, visual ? visual->depth : DefaultDepth(x, 0),
                                        InputOutput, type, CWColormap | CWBorderPixel, &attributes);
    XMapWindow(x, window);
    XSync(x, False);
    return window;
}

std::vector<Color> XTest::shown(Drawable drawable) {
    Window root = None;
    int origin = 0;
    unsigned width = 0, height = 0, unused = 0;
    XGetGeometry(x, drawable, &root, &origin, &origin, &width, &height, &unused, &unused);
    XImage* image = XGetImage(x, drawable, 0, 0, width, height, AllPlanes, ZPixmap);
    if (!image) return {};
    const Visual& visual = *DefaultVisual(x, 0);
    std::vector<Color> pixels;
    for (int row = image->height - 1; row >= 0; --row)
        for (int column = 0; column < image->width; ++column) {
            const unsigned long pixel = XGetPixel(image, column, row);
            pixels.push_back({channel_of(pixel, visual.red_mask), channel_of(pixel, visual.green_mask),
                              channel_of(pixel, visual.blue_mask), 255});
        }
    XDestroyImage(image);
    return pixels;
}

bool XTest::shows_quarter_on(Drawable drawable) {
    const std::vector<Color> pixels = shown(drawable);
    const ptrdiff_t quarter = std::ssize(pixels) / 4;
    return quarter > 0 && pixels[0] == kRed && std::ranges::count(pixels, kRed) == quarter &&
           std::ranges::count(pixels, kBlue) == 3 * quarter;
}

int XTest::take_error() {
    XSync(x, False);
    return std::exchange(last_x_error, 0);
}

int XTest::glx_error_base() const {
    int errors = 0, events = 0;
    glXQueryExtension(x, &errors, &events);
    return errors;
}

}  // namespace rastrum::test

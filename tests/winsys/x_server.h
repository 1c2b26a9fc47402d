#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "winsys/egl_support.h"

// After GoogleTest, whose names Xlib's macros would replace.
#include <GL/glx.h>
#include <X11/Xutil.h>

namespace rastrum::test {

// A program that runs for as long as this object lives.
class Child {
public:
    Child(const std::vector<std::string>& command, int output = -1);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    bool is_running() const;

private:
    pid_t id_;
};

struct ServerKind {
    int depth = 24;
    bool shares_memory = true;
};
std::ostream& operator<<(std::ostream& stream, const ServerKind& kind);

// An Xvfb of the test's own, a connection to it, and this build's drivers. It fails a test that leaves an X error
// unread.
class XTest : public testing::Test {
protected:
    explicit XTest(const ServerKind& kind = {});
    ~XTest() override;

    Window make_window(int width, int height, const XVisualInfo* visual = nullptr);

    // What the server holds. Rows start at the bottom.
    std::vector<Color> shown(Drawable drawable);
    bool shows_quarter_on(Drawable drawable);

    // The code of the last X error, or 0, which it clears.
    int take_error();
    int glx_error_base() const;

    std::string name;
    Display* x = nullptr;

private:
    std::unique_ptr<Child> server_;
};

}  // namespace rastrum::test

#pragma once

#include <atomic>
#include <cstdlib>
#include <memory>
#include <vector>

#include "base/format.h"
#include "winsys/x11/libraries.h"

namespace rastrum::winsys::x11 {

// A visual whose pixels we can write.
struct VisualType {
    VisualID id = 0;
    int screen = 0;
    int depth = 0;
    bool is_true_color = false;
    Format format;
};

// An application's Display, for as long as it is open. Requests go through XCB, where an error is a value that we can
// ignore rather than a call to the handler that ends the process.
class Connection {
public:
    // Null if the X libraries are missing.
    static std::shared_ptr<Connection> of(Display* display);
    // A connection of our own to $DISPLAY, shared by all who ask, or null.
    static std::shared_ptr<Connection> to_default_display();

    explicit Connection(Display* display);

    // Null once the application has closed the display.
    xcb_connection_t* xcb() const { return xcb_; }

    int default_screen() const { return default_screen_; }
    bool may_share_memory() const { return may_share_memory_; }

    // Each screen's default visual comes before its others.
    const std::vector<VisualType>& visuals() const { return visuals_; }
    const VisualType* find_visual(VisualID id) const;
    // The screen's default visual or, if we cannot draw on that, its first that we can. It may be null.
    const VisualType* usual_visual(int screen) const;

    // Drops the error, if any, of a checked request.
    void ignore_error(xcb_void_cookie_t request) const { lib().xcb_discard_reply(xcb_, request.sequence); }

    // Has `hook` called when the application closes the display.
    static void call_on_close(Display* display, int (*hook)(Display*, XExtCodes*));

private:
    static int on_close(Display* display, XExtCodes* codes);

    std::atomic<xcb_connection_t*> xcb_;
    int default_screen_;
    bool may_share_memory_;
    std::vector<VisualType> visuals_;
};

struct FreeReply {
    void operator()(void* reply) const { std::free(reply); }
};
template <class T>
using Reply = std::unique_ptr<T, FreeReply>;

// Null if the request failed.
template <class T, class Cookie>
Reply<T> wait_for(T* (*get_reply)(xcb_connection_t*, Cookie, xcb_generic_error_t**), xcb_connection_t* xcb,
                  Cookie request) {
    xcb_generic_error_t* error = nullptr;
    Reply<T> reply(get_reply(xcb, request, &error));
    std::free(error);
    return reply;
}

}  // namespace rastrum::winsys::x11

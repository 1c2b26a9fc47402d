#pragma once

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include "features/door.h"

namespace features {

inline Display* x_display() {
    static Display* const display = require(XOpenDisplay(nullptr), "cannot open the X display");
    return display;
}

inline Window open_window(VisualID id, const SurfaceRequest& request) {
    Display* display = x_display();
    XVisualInfo wanted{.visualid = id};
    int count = 0;
    XVisualInfo* visual = require(XGetVisualInfo(display, VisualIDMask, &wanted, &count), "no such visual");
    const Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes{.colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
    const Window window = XCreateWindow(display, root, 0, 0, request.width, request.height, 0, visual->depth,
                                        InputOutput, visual->visual, CWColormap | CWBorderPixel, &attributes);
    XFree(visual);
    XMapWindow(display, window);
    XSync(display, False);
    return window;
}

}  // namespace features

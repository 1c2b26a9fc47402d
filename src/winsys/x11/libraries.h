// The X libraries are loaded when a window first needs them, so that a headless machine need not have them.
#pragma once

// Xlib defines Bool as a macro, so the headers that use the name come first.
#include "engine/renderer.h"

#include <X11/Xlib-xcb.h>
#include <X11/Xlibint.h>
#include <X11/Xutil.h>
#include <xcb/shm.h>
#include <xcb/xcb.h>

#undef min
#undef max

// clang-format off
#define RASTRUM_XLIB_FUNCTIONS(X) \
    X(XAddExtension) X(XCreateGC) X(XCreatePixmap) X(XDrawString16) X(XESetCloseDisplay) X(XFillRectangle) X(XFreeFontInfo) \
    X(XFreeGC) X(XFreePixmap) X(XGetImage) X(XGetVisualInfo) X(XOpenDisplay) X(XQueryExtension) X(XQueryFont) \
    X(XSetForeground) X(XTextExtents16) X(_XError)
#define RASTRUM_XLIB_XCB_FUNCTIONS(X) X(XGetXCBConnection)
#define RASTRUM_XCB_FUNCTIONS(X) \
    X(xcb_create_gc_checked) X(xcb_discard_reply) X(xcb_flush) X(xcb_free_gc_checked) X(xcb_generate_id) \
    X(xcb_get_extension_data) X(xcb_get_geometry) X(xcb_get_geometry_reply) X(xcb_get_image) X(xcb_get_image_data) \
    X(xcb_get_image_reply) X(xcb_get_maximum_request_length) X(xcb_get_window_attributes) \
    X(xcb_get_window_attributes_reply) X(xcb_put_image_checked) X(xcb_request_check)
#define RASTRUM_XCB_SHM_FUNCTIONS(X) \
    X(xcb_shm_attach_fd_checked) X(xcb_shm_detach_checked) X(xcb_shm_id) X(xcb_shm_put_image_checked)
// clang-format on

namespace rastrum::winsys::x11 {

struct Libraries {
#define RASTRUM_DECLARE(name) decltype(&::name) name;  // NOLINT(bugprone-macro-parentheses): a declarator.
    RASTRUM_XLIB_FUNCTIONS(RASTRUM_DECLARE)
    RASTRUM_XLIB_XCB_FUNCTIONS(RASTRUM_DECLARE)
    RASTRUM_XCB_FUNCTIONS(RASTRUM_DECLARE)
    RASTRUM_XCB_SHM_FUNCTIONS(RASTRUM_DECLARE)
#undef RASTRUM_DECLARE
};

// False, with the reason on stderr, if one is missing.
bool load_libraries();

// Valid once load_libraries() has returned true, as it has if a Connection exists.
const Libraries& lib();

}  // namespace rastrum::winsys::x11

// Windows, pixmaps and pbuffers: GLX 1.4 §3.3.4 to §3.3.6. They exist only in this process; the server never hears of
// them.
#include "winsys/glx/objects.h"
#include "winsys/handle_table.h"
#include "winsys/wishes.h"

namespace rastrum::winsys::glx {
namespace {

using TargetKind = x11::Target::Kind;

// One display's drawables. A window's surface is found both by the X window and by its GLXWindow, if it has one.
struct Drawables {
    HandleTable<GlxSurface, XID> created, plain_windows;

    std::shared_ptr<GlxSurface> find(XID id) const {
        auto surface = created.find(id);
        return surface ? surface : plain_windows.find(id);
    }

    // Nobody tells us when an X window is destroyed, so each new one is an occasion to look.
    void add_window(const std::shared_ptr<GlxSurface>& surface) {
        for (const auto& [id, other] : plain_windows.entries())
            if (!other->target->exists()) plain_windows.remove(id);
        plain_windows.set(surface->target->id(), surface);
    }
};

HandleTable<Drawables>& drawables_by_display() {
    static auto& table = *new HandleTable<Drawables>;
    return table;
}

// libGLX drops a context that is current on the display, without telling the vendor.
int forget_display(Display* display, XExtCodes* /*codes*/) {
    drawables_by_display().remove(display);
    try {
        if (current_display() == display) make_current({});
    } catch (const std::exception&) {
        // With no memory for its last picture, the context stays bound until the next is.
    }
    return 0;
}

std::shared_ptr<Drawables> drawables_of(Display* display) {
    if (auto known = drawables_by_display().find(display)) return known;
    connection_to(display)->call_on_close(display, forget_display);
    return drawables_by_display().find_or_add(display, std::make_shared<Drawables>());
}

std::shared_ptr<GlxSurface> make_surface(const FbConfig& fb, int type, Size size,
                                         const std::shared_ptr<x11::Target>& target) {
    require((drawable_types(*fb.config) & type) != 0, {BadMatch});
    gl::Visual visual = target ? target->adapt(fb.config->visual) : fb.config->visual;
    visual.srgb = fb.config->can_be_srgb();
    visual.srgb_needs_switch = true;
    if (type == GLX_PIXMAP_BIT) visual.double_buffered = false;
    auto surface = std::make_shared<GlxSurface>(visual, size, target);
    surface->config = fb;
    surface->type = type;
    surface->target = target;
    return surface;
}

std::shared_ptr<GlxSurface> make_native_surface(Display* display, const FbConfig& fb, XID drawable, TargetKind kind,
                                                const Error& if_missing) {
    const auto target = x11::Target::open(connection_to(display), drawable, kind);
    require(target != nullptr, if_missing);
    const int type = kind == TargetKind::window ? GLX_WINDOW_BIT : GLX_PIXMAP_BIT;
    return make_surface(fb, type, target->last_size(), target);
}

XID add_drawable(Display* display, const std::shared_ptr<GlxSurface>& surface) {
    const XID id = x11::lib().xcb_generate_id(connection_to(display)->xcb());
    drawables_of(display)->created.set(id, surface);
    return id;
}

GLXWindow create_window(Display* display, GLXFBConfig config, Window window, const int* /*list*/) {
    const auto surface =
        make_native_surface(display, find_config(config), window, TargetKind::window, {BadWindow, false, window});
    drawables_of(display)->add_window(surface);
    return add_drawable(display, surface);
}

GLXPixmap add_pixmap(Display* display, const FbConfig& fb, Pixmap pixmap) {
    const auto surface = make_native_surface(display, fb, pixmap, TargetKind::pixmap, {BadPixmap, false, pixmap});
    with_renderer([&](engine::Renderer& renderer) { surface->fetch_front(renderer); });
    return add_drawable(display, surface);
}

GLXPixmap create_pixmap(Display* display, GLXFBConfig config, Pixmap pixmap, const int* /*list*/) {
    return add_pixmap(display, find_config(config), pixmap);
}

GLXPixmap create_pixmap_for_visual(Display* display, XVisualInfo* visual, Pixmap pixmap) {
    return add_pixmap(display, config_of(display, visual), pixmap);
}

GLXPbuffer create_pbuffer(Display* display, GLXFBConfig config, const int* list) {
    const FbConfig fb = find_config(config);
    Size wanted;
    bool takes_largest = false;
    for_each_attribute(list, None, [&](int name, int value) {
        if (name == GLX_PBUFFER_WIDTH) wanted.width = value;
        if (name == GLX_PBUFFER_HEIGHT) wanted.height = value;
        if (name == GLX_LARGEST_PBUFFER) takes_largest = value != 0;
    });
    require(wanted.width >= 0 && wanted.height >= 0, {BadValue});
    const Size size = fb.config->largest_within(wanted);
    require(size == wanted || takes_largest, {BadAlloc});
    const auto surface = make_surface(fb, GLX_PBUFFER_BIT, size, nullptr);
    surface->is_largest = takes_largest;
    return add_drawable(display, surface);
}

template <int type, int error>
void destroy_drawable(Display* display, XID id) {
    const auto drawables = drawables_of(display);
    const auto surface = drawables->created.find(id);
    require(surface && surface->type == type, glx_error(error, id));
    drawables->created.remove(id);
    if (type != GLX_WINDOW_BIT) return;
    const XID window = surface->target->id();
    if (drawables->plain_windows.find(window) == surface) drawables->plain_windows.remove(window);
    require(surface->target->exists(), glx_error(error, id));  // A GLXWindow ends with its X window.
}

// Null for a plain window that no context has been bound to.
std::shared_ptr<GlxSurface> find_drawable(Display* display, GLXDrawable id) {
    auto surface = drawables_of(display)->find(id);
    require(surface || x11::Target::open(connection_to(display), id, TargetKind::window),
            glx_error(GLXBadDrawable, id));
    return surface;
}

// Such a window is described as its first use with the screen's usual config would make it.
std::shared_ptr<GlxSurface> drawable_or_likeness(Display* display, GLXDrawable id) {
    if (auto surface = drawables_of(display)->find(id)) return surface;
    const FbConfig usual{all_configs().data(), DefaultScreen(display)};
    return make_native_surface(display, usual, id, TargetKind::window, glx_error(GLXBadDrawable, id));
}

void query_drawable(Display* display, GLXDrawable id, int attribute, unsigned* value) {
    const auto surface = drawable_or_likeness(display, id);
    switch (attribute) {
        case GLX_WIDTH: *value = surface->native_size().width; break;
        case GLX_HEIGHT: *value = surface->native_size().height; break;
        case GLX_FBCONFIG_ID: *value = surface->config.config->id; break;
        case GLX_SCREEN: *value = surface->config.screen; break;
        case GLX_PRESERVED_CONTENTS: *value = True; break;
        case GLX_LARGEST_PBUFFER: *value = surface->is_largest; break;
        case GLX_SWAP_INTERVAL_EXT: *value = surface->swap_interval; break;
        case GLX_MAX_SWAP_INTERVAL_EXT: *value = 1; break;
        default: break;
    }
}

void swap_drawable(Display* display, GLXDrawable id) {
    if (const auto surface = find_drawable(display, id)) swap_buffers(*surface);
}

// Nothing here has a vertical blank to wait for.
void set_swap_interval(Display* display, GLXDrawable id, int interval) {
    require(interval >= 0, {BadValue});
    if (const auto surface = find_drawable(display, id)) surface->swap_interval = std::min(interval, 1);
}

// The only event tells of a pbuffer's lost contents, which never happens.
void select_event(Display* display, GLXDrawable id, unsigned long mask) {
    if (const auto surface = find_drawable(display, id)) surface->event_mask = mask;
}

void get_selected_event(Display* display, GLXDrawable id, unsigned long* mask) {
    *mask = drawable_or_likeness(display, id)->event_mask;
}

}  // namespace

std::shared_ptr<GlxSurface> surface_for_binding(Display* display, GLXDrawable drawable, const FbConfig& config) {
    const auto drawables = drawables_of(display);
    if (auto known = drawables->find(drawable)) return known;
    auto surface =
        make_native_surface(display, config, drawable, TargetKind::window, glx_error(GLXBadDrawable, drawable));
    drawables->add_window(surface);
    return surface;
}

void* drawable_function(std::string_view name) {
    constexpr auto destroy_window = destroy_drawable<GLX_WINDOW_BIT, GLXBadWindow>;
    constexpr auto destroy_pixmap = destroy_drawable<GLX_PIXMAP_BIT, GLXBadPixmap>;
    constexpr auto destroy_pbuffer = destroy_drawable<GLX_PBUFFER_BIT, GLXBadPbuffer>;
    return find_function(name, {
                                   RASTRUM_GLX(glXCreateWindow, create_window, X_GLXCreateWindow),
                                   RASTRUM_GLX(glXCreatePixmap, create_pixmap, X_GLXCreatePixmap),
                                   RASTRUM_GLX(glXCreateGLXPixmap, create_pixmap_for_visual, X_GLXCreateGLXPixmap),
                                   RASTRUM_GLX(glXCreatePbuffer, create_pbuffer, X_GLXCreatePbuffer),
                                   RASTRUM_GLX(glXDestroyWindow, destroy_window, X_GLXDestroyWindow),
                                   RASTRUM_GLX(glXDestroyPixmap, destroy_pixmap, X_GLXDestroyPixmap),
                                   RASTRUM_GLX(glXDestroyGLXPixmap, destroy_pixmap, X_GLXDestroyGLXPixmap),
                                   RASTRUM_GLX(glXDestroyPbuffer, destroy_pbuffer, X_GLXDestroyPbuffer),
                                   RASTRUM_GLX(glXQueryDrawable, query_drawable, X_GLXGetDrawableAttributes),
                                   RASTRUM_GLX(glXSwapBuffers, swap_drawable, X_GLXSwapBuffers),
                                   RASTRUM_GLX(glXSwapIntervalEXT, set_swap_interval, X_GLXVendorPrivate),
                                   RASTRUM_GLX(glXSelectEvent, select_event, X_GLXChangeDrawableAttributes),
                                   RASTRUM_GLX(glXGetSelectedEvent, get_selected_event, X_GLXGetDrawableAttributes),
                               });
}

}  // namespace rastrum::winsys::glx

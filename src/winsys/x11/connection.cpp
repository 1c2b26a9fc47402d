#include "winsys/x11/connection.h"

#include <sys/socket.h>

#include <algorithm>
#include <bit>
#include <new>
#include <span>

#include "base/settings.h"
#include "winsys/handle_table.h"

namespace rastrum::winsys::x11 {
namespace {

HandleTable<Connection>& open_connections() {
    static auto& table = *new HandleTable<Connection>;
    return table;
}

// Segments are passed as file descriptors, which only a local socket carries. Unlike System V identifiers, they cannot
// name somebody else's memory when the server is in another container.
bool can_pass_segments(Display* display, xcb_connection_t* xcb) {
    sockaddr_storage address{};
    socklen_t length = sizeof address;
    getsockname(display->fd, reinterpret_cast<sockaddr*>(&address), &length);
    if (address.ss_family != AF_UNIX || debug_enabled("no-shm")) return false;
    const xcb_query_extension_reply_t* extension = lib().xcb_get_extension_data(xcb, lib().xcb_shm_id);
    return extension && extension->present;
}

// 0 for the layouts that we do not write.
int bytes_per_pixel(Display* display, int depth) {
    if (display->byte_order != LSBFirst) return 0;
    for (const ScreenFormat& format : std::span(display->pixmap_format, display->nformats))
        if (format.depth == depth && format.scanline_pad == 32 && std::has_single_bit(format.bits_per_pixel / 16U))
            return format.bits_per_pixel / 8;
    return 0;
}

Format format_of(const Visual& visual, int depth, int bytes) {
    const auto channel = [](unsigned long mask) {
        return mask ? Channel{uint8_t(std::countr_zero(mask)), uint8_t(std::popcount(mask))} : Channel{};
    };
    const unsigned long alpha_mask = ((1UL << depth) - 1) & ~(visual.red_mask | visual.green_mask | visual.blue_mask);
    return {uint8_t(bytes),
            ChannelType::unorm,
            {channel(visual.red_mask), channel(visual.green_mask), channel(visual.blue_mask), channel(alpha_mask)}};
}

void add_visuals(Display* display, int number, std::vector<VisualType>& visuals) {
    const Screen& screen = display->screens[number];
    const size_t first = visuals.size();
    for (const Depth& depth : std::span(screen.depths, screen.ndepths)) {
        const int bytes = bytes_per_pixel(display, depth.depth);
        for (const Visual& visual : std::span(depth.visuals, depth.nvisuals)) {
            if (bytes == 0 || (visual.c_class != TrueColor && visual.c_class != DirectColor)) continue;
            visuals.push_back({visual.visualid, number, depth.depth, visual.c_class == TrueColor,
                               format_of(visual, depth.depth, bytes)});
            if (&visual == screen.root_visual) std::swap(visuals[first], visuals.back());
        }
    }
}

}  // namespace

Connection::Connection(Display* display)
    : xcb_(lib().XGetXCBConnection(display)),
      default_screen_(display->default_screen),
      may_share_memory_(can_pass_segments(display, xcb_)) {
    for (int screen = 0; screen < display->nscreens; ++screen) add_visuals(display, screen, visuals_);
}

std::shared_ptr<Connection> Connection::of(Display* display) {
    if (auto known = open_connections().find(display)) return known;
    if (!load_libraries()) return nullptr;
    call_on_close(display, on_close);
    return open_connections().find_or_add(display, std::make_shared<Connection>(display));
}

std::shared_ptr<Connection> Connection::to_default_display() {
    static std::atomic<Display*> display;
    if (!display && load_libraries()) display = lib().XOpenDisplay(nullptr);
    return display ? of(display) : nullptr;
}

const VisualType* Connection::find_visual(VisualID id) const {
    const auto visual = std::ranges::find(visuals_, id, &VisualType::id);
    return visual == visuals_.end() ? nullptr : &*visual;
}

const VisualType* Connection::usual_visual(int screen) const {
    const auto visual = std::ranges::find_if(
        visuals_, [&](const VisualType& type) { return type.screen == screen && type.is_true_color; });
    return visual == visuals_.end() ? nullptr : &*visual;
}

void Connection::call_on_close(Display* display, int (*hook)(Display*, XExtCodes*)) {
    const XExtCodes* codes = lib().XAddExtension(display);
    if (!codes) throw std::bad_alloc();
    lib().XESetCloseDisplay(display, codes->extension, hook);
}

int Connection::on_close(Display* display, XExtCodes* /*codes*/) {
    if (const auto connection = open_connections().remove(display)) connection->xcb_ = nullptr;
    return 0;
}

}  // namespace rastrum::winsys::x11

#pragma once

#include <memory>
#include <optional>

#include "winsys/presenter.h"
#include "winsys/x11/connection.h"

namespace rastrum::winsys::x11 {

// An image laid out as the X server wants it, in memory that the server maps too if it will.
class Frame {
public:
    Frame(std::shared_ptr<Connection> connection, const Format& format, Size size);
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame();

    engine::Image& image() { return *image_; }

    // Queues the requests that draw it. The server may read a shared frame until it has answered a later request.
    void put(xcb_drawable_t drawable, xcb_gcontext_t gc, int depth) const;

private:
    std::shared_ptr<Memory> share_with_server(size_t bytes);
    void put_through_socket(xcb_drawable_t drawable, xcb_gcontext_t gc, int depth) const;

    std::shared_ptr<Connection> connection_;
    xcb_shm_seg_t segment_ = XCB_NONE;
    size_t pitch_;
    std::optional<engine::Image> image_;
};

// The bytes of a row in the protocol's own images.
size_t wire_pitch(const Format& format, int width);

}  // namespace rastrum::winsys::x11

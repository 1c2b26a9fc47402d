#include "winsys/x11/frame.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace rastrum::winsys::x11 {
namespace {

// Null on failure.
std::shared_ptr<Memory> map_shared(int file, size_t bytes) {
    const size_t mapped = bytes + Memory::kSlack;
    if (ftruncate(file, off_t(mapped)) != 0) return nullptr;
    void* pages = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (pages == MAP_FAILED) return nullptr;
    return {new Memory(static_cast<std::byte*>(pages), bytes), [=](const Memory* memory) {
                delete memory;
                munmap(pages, mapped);
            }};
}

}  // namespace

size_t wire_pitch(const Format& format, int width) { return round_up(size_t(width) * format.bytes, size_t{4}); }

Frame::Frame(std::shared_ptr<Connection> connection, const Format& format, Size size)
    : connection_(std::move(connection)), pitch_(engine::choose_pitch(wire_pitch(format, size.width))) {
    std::shared_ptr<Memory> memory = share_with_server(pitch_ * size.height);
    if (!memory) {
        pitch_ = wire_pitch(format, size.width);
        memory = std::make_shared<Memory>(pitch_ * size.height);
    }
    image_.emplace(format, size.width, size.height, std::move(memory), pitch_);
}

Frame::~Frame() {
    if (xcb_connection_t* xcb = connection_->xcb(); xcb && segment_ != XCB_NONE)
        connection_->ignore_error(lib().xcb_shm_detach_checked(xcb, segment_));
}

std::shared_ptr<Memory> Frame::share_with_server(size_t bytes) {
    xcb_connection_t* xcb = connection_->xcb();
    if (!xcb || !connection_->may_share_memory()) return nullptr;
    const int file = memfd_create("rastrum-frame", MFD_CLOEXEC);
    if (file < 0) return nullptr;
    std::shared_ptr<Memory> memory = map_shared(file, bytes);
    if (!memory) {
        close(file);
        return nullptr;
    }
    const xcb_shm_seg_t segment = lib().xcb_generate_id(xcb);
    const xcb_void_cookie_t attach = lib().xcb_shm_attach_fd_checked(xcb, segment, file, true);  // Closes the file.
    if (const Reply<xcb_generic_error_t> error{lib().xcb_request_check(xcb, attach)}) return nullptr;
    segment_ = segment;
    return memory;
}

void Frame::put(xcb_drawable_t drawable, xcb_gcontext_t gc, int depth) const {
    if (segment_ == XCB_NONE) return put_through_socket(drawable, gc, depth);
    const int width = image_->width(), height = image_->height();
    connection_->ignore_error(
        lib().xcb_shm_put_image_checked(connection_->xcb(), drawable, gc, pitch_ / image_->format().bytes, height, 0, 0,
                                        width, height, 0, 0, depth, XCB_IMAGE_FORMAT_Z_PIXMAP, false, segment_, 0));
}

void Frame::put_through_socket(xcb_drawable_t drawable, xcb_gcontext_t gc, int depth) const {
    xcb_connection_t* xcb = connection_->xcb();
    constexpr size_t kHeaderBytes = sizeof(xcb_put_image_request_t) + 4;  // A big request has one more word.
    const size_t request_bytes = size_t{lib().xcb_get_maximum_request_length(xcb)} * 4;
    if (request_bytes < kHeaderBytes + pitch_) return;  // The connection is broken.
    const int band = int((request_bytes - kHeaderBytes) / pitch_);
    const auto* top = reinterpret_cast<const uint8_t*>(image_->memory()->data());
    for (int y = 0; y < image_->height(); y += band) {
        const int rows = std::min(band, image_->height() - y);
        connection_->ignore_error(lib().xcb_put_image_checked(xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, drawable, gc,
                                                              image_->width(), rows, 0, int16_t(y), 0, depth,
                                                              rows * pitch_, top + y * pitch_));
    }
}

}  // namespace rastrum::winsys::x11

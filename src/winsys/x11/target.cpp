#include "winsys/x11/target.h"

#include <algorithm>
#include <utility>

#include "engine/convert.h"

namespace rastrum::winsys::x11 {
namespace {

// A program that starts its next frame this soon after a swap is animating, and a size that is a frame late does no
// harm. One that paused may be redrawing for a resize, and can spare a round trip.
constexpr std::chrono::milliseconds kRecent{2};

Reply<xcb_get_geometry_reply_t> geometry_of(xcb_connection_t* xcb, XID drawable) {
    return wait_for(lib().xcb_get_geometry_reply, xcb, lib().xcb_get_geometry(xcb, drawable));
}

Size size_of(const xcb_get_geometry_reply_t& geometry) {
    return {std::min<int>(geometry.width, engine::kMaxImageSize),
            std::min<int>(geometry.height, engine::kMaxImageSize)};
}

ImagePointer image_of(const std::shared_ptr<Frame>& frame) { return {frame, &frame->image()}; }

}  // namespace

std::shared_ptr<Target> Target::open(const std::shared_ptr<Connection>& connection, XID drawable, Kind kind) {
    xcb_connection_t* xcb = connection ? connection->xcb() : nullptr;
    if (!xcb) return nullptr;
    const auto attributes_request = lib().xcb_get_window_attributes(xcb, drawable);
    const auto geometry = geometry_of(xcb, drawable);
    const auto window = wait_for(lib().xcb_get_window_attributes_reply, xcb, attributes_request);
    if (!geometry || (kind == Kind::window) != (window != nullptr)) return nullptr;
    const auto visual = std::ranges::find_if(connection->visuals(), [&](const VisualType& type) {
        return type.depth == geometry->depth && (!window || type.id == window->visual);
    });
    if (visual == connection->visuals().end()) return nullptr;
    return std::make_shared<Target>(connection, drawable, *visual, size_of(*geometry));
}

Target::Target(std::shared_ptr<Connection> connection, XID drawable, const VisualType& visual, Size size)
    : connection_(std::move(connection)),
      drawable_(drawable),
      visual_(visual),
      gc_(lib().xcb_generate_id(connection_->xcb())),
      size_(size) {
    const uint32_t off = 0;
    connection_->ignore_error(
        lib().xcb_create_gc_checked(connection_->xcb(), gc_, drawable_, XCB_GC_GRAPHICS_EXPOSURES, &off));
}

Target::~Target() {
    xcb_connection_t* xcb = connection_->xcb();
    if (!xcb) return;
    if (unanswered_) lib().xcb_discard_reply(xcb, unanswered_->sequence);
    connection_->ignore_error(lib().xcb_free_gc_checked(xcb, gc_));
}

gl::Visual Target::adapt(gl::Visual visual) const {
    for (const Format& format : {formats::kBgra8, formats::kBgrx8}) {
        const auto same_bits = [](const Channel& a, const Channel& b) { return a.bits == b.bits; };
        if (is_native(format) && std::ranges::equal(format.channels, visual.color.channels, same_bits))
            visual.color = format;
    }
    return visual;
}

bool Target::exists() const { return connection_->xcb() && geometry_of(connection_->xcb(), drawable_); }

ImagePointer Target::make_image(const Format& format, Size size) {
    if (!is_native(format)) return nullptr;
    const auto frame = std::make_shared<Frame>(connection_, format, size);
    std::erase_if(lent_, [](const auto& lent) { return lent.expired(); });
    lent_.push_back(frame);
    return image_of(frame);
}

void Target::show(const ImagePointer& image, engine::Renderer& renderer) {
    if (!connection_->xcb()) return;
    const std::shared_ptr<Frame> frame = frame_holding(image, renderer);
    renderer.read({image_of(frame)}, image->bounds());
    frame->put(drawable_, gc_, visual_.depth);
    ask_geometry();
}

void Target::finish() {
    xcb_connection_t* xcb = connection_->xcb();
    const auto request = std::exchange(unanswered_, std::nullopt);
    if (!xcb || !request) return;
    if (const auto geometry = wait_for(lib().xcb_get_geometry_reply, xcb, *request)) size_ = size_of(*geometry);
}

void Target::fetch(const ImagePointer& image, engine::Renderer& renderer) {
    xcb_connection_t* xcb = connection_->xcb();
    if (!xcb) return;
    const int width = image->width(), height = image->height();
    const auto reply =
        wait_for(lib().xcb_get_image_reply, xcb,
                 lib().xcb_get_image(xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, drawable_, 0, 0, width, height, ~0U));
    if (!reply) return;
    auto* top = reinterpret_cast<std::byte*>(lib().xcb_get_image_data(reply.get()));
    const ptrdiff_t pitch = wire_pitch(visual_.format, width);
    engine::convert_pixels({top + (height - 1) * pitch, -pitch, visual_.format},
                           renderer.overwrite({image}, image->bounds()), width, height);
}

std::optional<Size> Target::size(Age age) {
    if (connection_->xcb() && (age == Age::now || Clock::now() - last_asked_ > kRecent)) {
        ask_geometry();
        finish();
    }
    return size_;
}

// The server ignores the bits that its visual lacks, so an alpha channel may live there.
bool Target::is_native(const Format& format) const {
    Format seen = format;
    if (visual_.format.channels[3].bits == 0) seen.channels[3] = {};
    return seen == visual_.format;
}

std::shared_ptr<Frame> Target::frame_holding(const ImagePointer& image, engine::Renderer& renderer) {
    for (const std::weak_ptr<Frame>& lent : lent_)
        if (auto frame = lent.lock(); frame && &frame->image() == image.get()) return frame;
    std::shared_ptr<Frame> frame = next_staging_frame(*image);
    const Rect area = image->bounds();
    if (is_native(image->format()) && image->samples() > 1) {
        renderer.resolve({image}, area, {image_of(frame)}, 0, 0, engine::Renderer::Resolve::mean);
    } else {
        const engine::PixelRows rows = renderer.read({resolved(image, renderer)}, area);
        engine::convert_pixels(rows, renderer.overwrite({image_of(frame)}, area), area.width(), area.height());
    }
    return frame;
}

std::shared_ptr<Frame> Target::next_staging_frame(const engine::Image& like) {
    std::swap(staging_[0], staging_[1]);
    if (!staging_[0] || staging_[0]->image().bounds() != like.bounds())
        staging_[0] = std::make_shared<Frame>(connection_, is_native(like.format()) ? like.format() : visual_.format,
                                              Size{like.width(), like.height()});
    return staging_[0];
}

ImagePointer Target::resolved(const ImagePointer& image, engine::Renderer& renderer) {
    if (image->samples() == 1) return image;
    if (!resolved_ || resolved_->bounds() != image->bounds())
        resolved_ = std::make_shared<engine::Image>(image->format(), image->width(), image->height());
    renderer.resolve({image}, image->bounds(), {resolved_}, 0, 0, engine::Renderer::Resolve::mean);
    return resolved_;
}

// Sends the new request before it waits for the previous one, so that the server always has work.
void Target::ask_geometry() {
    const xcb_get_geometry_cookie_t request = lib().xcb_get_geometry(connection_->xcb(), drawable_);
    lib().xcb_flush(connection_->xcb());
    finish();
    unanswered_ = request;
    last_asked_ = Clock::now();
}

}  // namespace rastrum::winsys::x11

#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "gl/embedding.h"
#include "winsys/presenter.h"
#include "winsys/x11/frame.h"

namespace rastrum::winsys::x11 {

// An X window or pixmap. If it is destroyed, or its display closed, pictures are quietly not shown.
//
// Each put is followed by a request for the drawable's geometry, whose reply is collected one put later. It tells us
// that the server has finished reading the frame, and how large the window now is, without a wait for either.
class Target : public Presenter {
public:
    enum class Kind { window, pixmap };

    // Null if `drawable` is not of that kind, or has a visual that we cannot write.
    static std::shared_ptr<Target> open(const std::shared_ptr<Connection>& connection, XID drawable, Kind kind);

    Target(std::shared_ptr<Connection> connection, XID drawable, const VisualType& visual, Size size);
    ~Target() override;

    // `visual`, with its colour channels in the server's order if they have the server's sizes.
    gl::Visual adapt(gl::Visual visual) const;

    XID id() const { return drawable_; }
    Size last_size() const { return size_; }
    bool exists() const;

    ImagePointer make_image(const Format& format, Size size) override;
    void show(const ImagePointer& image, engine::Renderer& renderer) override;
    void finish() override;
    void fetch(const ImagePointer& image, engine::Renderer& renderer) override;
    std::optional<Size> size(Age age) override;

private:
    using Clock = std::chrono::steady_clock;

    bool is_native(const Format& format) const;
    std::shared_ptr<Frame> frame_holding(const ImagePointer& image, engine::Renderer& renderer);
    std::shared_ptr<Frame> next_staging_frame(const engine::Image& like);
    ImagePointer resolved(const ImagePointer& image, engine::Renderer& renderer);
    void ask_geometry();

    const std::shared_ptr<Connection> connection_;
    const xcb_drawable_t drawable_;
    const VisualType visual_;
    xcb_gcontext_t gc_;

    Size size_;
    std::optional<xcb_get_geometry_cookie_t> unanswered_;
    Clock::time_point last_asked_;

    std::vector<std::weak_ptr<Frame>> lent_;         // Frames that are a surface's colour buffers.
    std::array<std::shared_ptr<Frame>, 2> staging_;  // For pictures that need a resolve or a conversion.
    ImagePointer resolved_;                          // For those that need both.
};

}  // namespace rastrum::winsys::x11

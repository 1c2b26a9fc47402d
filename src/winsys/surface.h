#pragma once

#include <atomic>
#include <memory>

#include "base/fork_safe_mutex.h"
#include "gl/embedding.h"
#include "winsys/presenter.h"

namespace rastrum::winsys {

// The buffers of a window, pixmap, pbuffer or block of memory. Each is made when it is first needed.
class Surface : public gl::Drawable {
public:
    // With no presenter, nothing is ever shown.
    Surface(const gl::Visual& visual, Size size, std::shared_ptr<Presenter> presenter = nullptr);

    // Makes "front" and "back" two names of one buffer. Call it before any use.
    void merge_color_buffers() { has_one_color_buffer_ = true; }

    const gl::Visual& visual() const override { return visual_; }
    Rect bounds() const override;
    ImagePointer color(gl::ColorBuffer buffer) override;
    ImagePointer depth() override;
    ImagePointer stencil() override;
    ImagePointer accumulation() override;
    unsigned generation() override;
    void update_size(engine::Renderer& renderer) override;
    void present_front(engine::Renderer& renderer) override;

    // Exchanges the colour buffers and shows the new front one. It does nothing if there is only one.
    void swap(engine::Renderer& renderer);

    // The size that the window has now, which the buffers will take. Any thread may ask.
    Size native_size();

    // Takes in what the window system has drawn on the target.
    void fetch_front(engine::Renderer& renderer);

private:
    enum Buffer { front_color, back_color, depth_buffer, stencil_buffer, accumulation_buffer, buffer_count };

    Format format_of(Buffer buffer) const;
    const ImagePointer& image(Buffer buffer);
    ImagePointer locked_image(Buffer buffer);
    void follow_target(Presenter::Age age, engine::Renderer& renderer);
    void resize(Size size);

    const gl::Visual visual_;
    const std::shared_ptr<Presenter> presenter_;
    bool has_one_color_buffer_ = false;
    std::atomic<unsigned> generation_ = 1;
    std::atomic<bool> is_between_frames_ = false;

    // GLX lets several threads have one drawable current.
    mutable ForkSafeMutex mutex_;
    Size size_;
    std::array<ImagePointer, buffer_count> images_;
};

}  // namespace rastrum::winsys

#include "winsys/surface.h"

#include <mutex>
#include <utility>

#include "engine/convert.h"

namespace rastrum::winsys {
namespace {

void copy_overlap(const ImagePointer& source, const ImagePointer& target, engine::Renderer& renderer) {
    const Rect area = intersect(source->bounds(), target->bounds());
    const engine::PixelRows rows = renderer.read({source}, area);
    engine::convert_pixels(rows, renderer.overwrite({target}, area), area.width(), area.height());
}

}  // namespace

Surface::Surface(const gl::Visual& visual, Size size, std::shared_ptr<Presenter> presenter)
    : visual_(visual), presenter_(std::move(presenter)), size_(size) {}

Rect Surface::bounds() const {
    const std::lock_guard lock(mutex_);
    return {0, 0, size_.width, size_.height};
}

ImagePointer Surface::color(gl::ColorBuffer buffer) {
    if (buffer == gl::ColorBuffer::back && !has_one_color_buffer_) return locked_image(back_color);
    const std::lock_guard lock(mutex_);
    if (presenter_) presenter_->finish();  // The caller may draw on it.
    return image(front_color);
}

ImagePointer Surface::depth() { return locked_image(depth_buffer); }

ImagePointer Surface::stencil() { return locked_image(stencil_buffer); }

ImagePointer Surface::accumulation() { return locked_image(accumulation_buffer); }

// The first use after a swap is the moment to follow the window's size: no buffer holds anything of the new frame yet.
unsigned Surface::generation() {
    if (is_between_frames_) {
        const std::lock_guard lock(mutex_);
        is_between_frames_ = false;
        resize(presenter_->size(Presenter::Age::recent).value_or(size_));
    }
    return generation_;
}

void Surface::update_size(engine::Renderer& renderer) {
    if (!presenter_) return;
    const std::lock_guard lock(mutex_);
    follow_target(Presenter::Age::now, renderer);
}

void Surface::present_front(engine::Renderer& renderer) {
    if (!presenter_) return;
    const std::lock_guard lock(mutex_);
    presenter_->show(image(front_color), renderer);
    presenter_->finish();  // The context goes on drawing into the same image.
    if (!visual_.double_buffered) follow_target(Presenter::Age::recent, renderer);
}

void Surface::swap(engine::Renderer& renderer) {
    if (!visual_.double_buffered || has_one_color_buffer_) return;
    const std::lock_guard lock(mutex_);
    if (presenter_) presenter_->show(image(back_color), renderer);
    std::swap(images_[front_color], images_[back_color]);
    is_between_frames_ = presenter_ != nullptr;
    ++generation_;
}

Size Surface::native_size() {
    const std::lock_guard lock(mutex_);
    return presenter_ ? presenter_->size(Presenter::Age::now).value_or(size_) : size_;
}

void Surface::fetch_front(engine::Renderer& renderer) {
    if (!presenter_ || visual_.double_buffered || visual_.samples > 1) return;
    const std::lock_guard lock(mutex_);
    presenter_->fetch(image(front_color), renderer);
}

Format Surface::format_of(Buffer buffer) const {
    switch (buffer) {
        case front_color: return visual_.color;
        case back_color: return visual_.double_buffered ? visual_.color : Format{};
        case depth_buffer: return visual_.depth;
        case stencil_buffer: return visual_.stencil ? formats::kStencil8 : Format{};
        default: return visual_.accumulation ? formats::kRgba32f : Format{};
    }
}

const ImagePointer& Surface::image(Buffer buffer) {
    ImagePointer& image = images_[buffer];
    const Format format = format_of(buffer);
    if (image || format.bytes == 0) return image;
    const int samples = buffer == accumulation_buffer ? 1 : visual_.samples;
    if (presenter_ && buffer <= back_color && samples == 1) image = presenter_->make_image(format, size_);
    if (!image) image = std::make_shared<engine::Image>(format, size_.width, size_.height, 1, samples);
    image->become_target();  // Now, under the lock: two threads may make their first draws together.
    return image;
}

ImagePointer Surface::locked_image(Buffer buffer) {
    const std::lock_guard lock(mutex_);
    return image(buffer);
}

// In the middle of a frame, what has been drawn is kept where it can be.
void Surface::follow_target(Presenter::Age age, engine::Renderer& renderer) {
    const Size size = presenter_->size(age).value_or(size_);
    if (size == size_) return;
    const auto old_images = images_;
    resize(size);
    if (is_between_frames_) return;
    for (int buffer = 0; buffer < buffer_count; ++buffer)
        if (const ImagePointer& old = old_images[buffer]; old && old->samples() == 1)
            copy_overlap(old, image(Buffer(buffer)), renderer);
}

void Surface::resize(Size size) {
    if (std::exchange(size_, size) == size) return;
    images_ = {};
    ++generation_;
}

}  // namespace rastrum::winsys

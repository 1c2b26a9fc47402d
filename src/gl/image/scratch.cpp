#include "gl/image/scratch.h"

#include "engine/texture.h"

namespace rastrum::gl {

engine::Surface ScratchImages::take(const Format& format, int width, int height) {
    constexpr size_t kSmallestKept = size_t{64} << 10, kLargestKept = size_t{40} << 20;
    for (const auto& image : kept_) {
        if (image.use_count() == 1 && image->format() == format && image->bounds() == Rect{0, 0, width, height})
            return {image};
    }
    auto image = std::make_shared<engine::Image>(format, width, height);
    if (image->bytes() >= kSmallestKept && image->bytes() <= kLargestKept) kept_[next_++ % kept_.size()] = image;
    return {std::move(image)};
}

PlaneSurfaces ScratchImages::take_planes(PixelKind kind, const Format& values_format, const Rect& area) {
    PlaneSurfaces planes;
    if (kind != PixelKind::stencil) planes.values = take(values_format, area.width(), area.height());
    if (has_stencil(kind)) planes.stencil = take(formats::kStencil8, area.width(), area.height());
    return planes;
}

std::shared_ptr<const engine::Texture> rectangle_texture(const engine::Surface& surface, stages::Filter filter) {
    if (!surface) return nullptr;
    engine::SamplerState sampler;
    sampler.mode.wrap.fill(stages::Wrap::clamp_to_edge);
    sampler.mode.magnify = sampler.mode.minify = filter;
    return std::make_shared<engine::Texture>(stages::TextureShape::rectangle, std::vector{surface.image}, sampler);
}

}  // namespace rastrum::gl

#include "gl/image/planes.h"

#include "engine/renderer.h"

namespace rastrum::gl {
namespace {

Planes access_planes(engine::Renderer& renderer, decltype(&engine::Renderer::read) access,
                     const PlaneSurfaces& surfaces, const Rect& area) {
    const auto rows = [&](const engine::Surface& surface) {
        if (!surface) return engine::PixelRows{};
        engine::PixelRows result = (renderer.*access)(surface, area).from(area.x0, area.y0);
        if (result.format.type == ChannelType::srgb) result.format.type = ChannelType::unorm;
        return result;
    };
    return {rows(surfaces.values), rows(surfaces.stencil)};
}

}  // namespace

Planes read_planes(engine::Renderer& renderer, const PlaneSurfaces& surfaces, const Rect& area) {
    return access_planes(renderer, &engine::Renderer::read, surfaces, area);
}

Planes overwrite_planes(engine::Renderer& renderer, const PlaneSurfaces& surfaces, const Rect& area) {
    return access_planes(renderer, &engine::Renderer::overwrite, surfaces, area);
}

}  // namespace rastrum::gl

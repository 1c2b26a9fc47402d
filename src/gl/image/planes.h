// Colour or depth is kept in one image, and stencil in another. These are the "values" and the "stencil" planes.
#pragma once

#include <memory>

#include "engine/image.h"

namespace rastrum::engine {
class Renderer;
}

namespace rastrum::gl {

// Rows without data are absent.
struct Planes {
    engine::PixelRows values, stencil;
};

struct PlaneSurfaces {
    engine::Surface values, stencil;
};

// The pixels of `area` in single-sampled surfaces, from its corner. The rows last as Renderer::read's do.
// Pixel transfers know nothing of sRGB, so its values are given as they are encoded.
Planes read_planes(engine::Renderer& renderer, const PlaneSurfaces& surfaces, const Rect& area);
Planes overwrite_planes(engine::Renderer& renderer, const PlaneSurfaces& surfaces, const Rect& area);

}  // namespace rastrum::gl

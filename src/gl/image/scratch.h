// Images that carry pixels through one command.
#pragma once

#include <array>
#include <memory>

#include "gl/image/format/client_format.h"
#include "gl/image/planes.h"
#include "stages/sampler.h"

namespace rastrum::engine {
class Texture;
}

namespace rastrum::gl {

// Keeps the last few large images, since programs repeat such commands each frame, and fresh pages cost more than the
// copy into them.
class ScratchImages {
public:
    // Nothing else holds the image, and its contents are arbitrary.
    engine::Surface take(const Format& format, int width, int height);
    // The planes that pixels of a kind need, with the size of `area`.
    PlaneSurfaces take_planes(PixelKind kind, const Format& values_format, const Rect& area);

private:
    std::array<std::shared_ptr<engine::Image>, 4> kept_;
    size_t next_ = 0;
};

// The image, addressed in texels and clamped to its edges. Null for an absent surface.
std::shared_ptr<const engine::Texture> rectangle_texture(const engine::Surface& surface,
                                                         stages::Filter filter = stages::Filter::nearest);

}  // namespace rastrum::gl

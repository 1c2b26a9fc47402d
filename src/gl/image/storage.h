#pragma once

#include <memory>

#include "gl/image/extent.h"
#include "gl/image/format/internal_format.h"
#include "gl/image/planes.h"

namespace rastrum::gl {

// The fewest samples on offer that are no fewer than those asked for. 0 asks for a plain image, which has one.
constexpr int supported_samples(int asked) { return asked == 0 ? 1 : asked <= 2 ? 2 : asked <= 4 ? 4 : 8; }

// The pixels of a renderbuffer, or of one level and face of a texture.
struct Storage {
    // Zeroed, and costing no memory until it is touched. Throws std::bad_alloc.
    static Storage allocate(const InternalFormat& format, const Extent& size, int samples);

    bool has_shape(const InternalFormat& other_format, const Extent& other_size, int other_samples) const {
        return format == &other_format && size == other_size && samples == other_samples;
    }
    PlaneSurfaces surfaces(int layer, bool with_stencil) const {
        return {{values, layer}, {with_stencil ? stencil : nullptr, layer}};
    }

    const InternalFormat* format = nullptr;  // Null until it is specified.
    Extent size{0, 0, 0};
    int samples = 1;
    std::shared_ptr<engine::Image> values, stencil;  // Null if the size is empty, or the format lacks the plane.
};

}  // namespace rastrum::gl

#include "gl/image/storage.h"

namespace rastrum::gl {

Storage Storage::allocate(const InternalFormat& format, const Extent& size, int samples) {
    Storage storage{&format, size, samples};
    if (size.empty()) return storage;
    const auto plane = [&](const Format& plane_format) {
        return std::make_shared<engine::Image>(plane_format, size.width, size.height, size.depth, samples);
    };
    if (format.base != BaseFormat::stencil) storage.values = plane(format.storage);
    if (format.has_stencil()) storage.stencil = plane(formats::kStencil8);
    return storage;
}

}  // namespace rastrum::gl

#include "gl/image/pixel/captured_pixels.h"

#include <cstring>

namespace rastrum::gl {

CapturedPixels::CapturedPixels(const ClientPixels& original) : description_(original.without_data()) {
    description_.earlier_error = original.check();
    if (description_.earlier_error) return;
    const ClientImage image = original.for_reading();
    if (!image) return;

    const Extent& size = original.size;
    const int first_bit = original.layout().first_bit;
    description_.store = {.swap_bytes = original.store.swap_bytes,
                          .lsb_first = original.store.lsb_first,
                          .row_length = Rect::from_size(first_bit, 0, size.width, 0).x1,
                          .skip_pixels = first_bit,
                          .alignment = 1};
    const ClientLayout layout = description_.layout();
    bytes_.resize(layout.end);
    for (int z = 0; z < size.depth; ++z)
        for (int y = 0; y < size.height; ++y)
            std::memcpy(&bytes_.at(z * layout.layer_pitch + y * layout.pitch), image.from(0, y, z).data(),
                        layout.pitch);
}

ClientPixels CapturedPixels::pixels() const {
    ClientPixels result = description_;
    result.arguments.data = bytes_.empty() ? nullptr : bytes_.data();
    return result;
}

}  // namespace rastrum::gl

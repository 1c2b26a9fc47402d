// Texture images in display lists. A request whose size is wrong is not trusted to say how much there is to copy.
#pragma once

#include "gl/image/pixel/captured_pixels.h"
#include "gl/image/texture/definition.h"

namespace rastrum::gl {

template <class Define>
void record_definition(Context& context, const ImageRequest& request, const ClientPixels& pixels, Define define) {
    if (is_proxy(request)) {  // GL 2.1 §5.4: these are never compiled.
        check(context, context.inside_begin() ? kInsideBeginError : define(context, request, pixels));
        return;
    }
    const InternalFormat* format = nullptr;
    const bool sound = !check_image(context, request, GL_INVALID_ENUM, format);
    record_with_pixels(context, sound ? pixels : pixels.without_data(),
                       [=](Context& caller, const ClientPixels& copy) { return define(caller, request, copy); });
}

template <class Update>
void record_update(Context& context, const RegionRequest& request, const ClientPixels& pixels, Update update) {
    const Extent& size = request.box.size;
    const bool sound = std::max({size.width, size.height, size.depth}) <= engine::kMaxImageSize + 2;
    record_with_pixels(context, sound ? pixels : pixels.without_data(),
                       [=](Context& caller, const ClientPixels& copy) { return update(caller, request, copy); });
}

}  // namespace rastrum::gl

#include "gl/image/image_state.h"

#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/private.h"
#include "gl/image/texture/object.h"

namespace rastrum::gl {

ImageState::ImageState(const ImageState* share)
    : shared(share ? share->shared : std::make_shared<SharedImages>()),
      window_framebuffer(std::make_shared<Framebuffer>(0)),
      draw_framebuffer(window_framebuffer),
      read_framebuffer(window_framebuffer),
      own(std::make_unique<Private>()) {
    if (share) shared->was_ever_shared = true;
    for (int target = 0; target < kTextureTargetCount; ++target) {
        default_textures[target] = std::make_shared<TextureObject>(0, TextureTarget(target));
        proxy_textures[target] = std::make_shared<TextureObject>(0, TextureTarget(target));
    }
    units.fill(default_textures);
}

ImageState::~ImageState() = default;

}  // namespace rastrum::gl

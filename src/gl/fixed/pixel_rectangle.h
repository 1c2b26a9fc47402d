// The fragments of glDrawPixels, glCopyPixels and glBitmap.
#pragma once

#include <array>
#include <memory>

#include "gl/api.h"

namespace rastrum::engine {
class Texture;
}

namespace rastrum::gl {

class Context;

// Each texture has the shape `rectangle` and is sampled at level 0. Any may be null.
struct PixelRectangle {
    // Two opposite corners in window coordinates, in any order, and the texel coordinates there.
    std::array<float, 2> from{}, to{};
    std::array<float, 2> texel_from{}, texel_to{};

    std::shared_ptr<const engine::Texture> color;     // Replaces the raster colour.
    std::shared_ptr<const engine::Texture> depth;     // Its red replaces the raster position's depth.
    std::shared_ptr<const engine::Texture> coverage;  // There is no fragment where its red is 0.
};

// Sets the members of a shader's key that say which textures the rectangle has.
template <class Key>
void note_rectangle(Key& key, const PixelRectangle& rectangle) {
    key.rectangle_color = rectangle.color != nullptr;
    key.rectangle_depth = rectangle.depth != nullptr;
    key.rectangle_coverage = rectangle.coverage != nullptr;
}

// Makes a fragment for each pixel whose centre is in the rectangle, with the raster position's values. They go through
// texturing, fog and all the per-fragment operations. The draw framebuffer must be complete. Throws std::bad_alloc.
void draw_pixel_rectangle(Context& context, const PixelRectangle& rectangle);

// Call once for each pixel command whose raster position is valid, with GL_BITMAP_TOKEN, GL_DRAW_PIXEL_TOKEN or
// GL_COPY_PIXEL_TOKEN. In selection and feedback it does all that the command should, and returns false: draw nothing.
bool pixels_are_rendered(Context& context, GLenum feedback_token);

}  // namespace rastrum::gl

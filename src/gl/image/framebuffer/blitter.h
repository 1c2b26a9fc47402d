// Draws that stretch an image over part of the draw framebuffer, and pass none of the application's tests.
#pragma once

#include <array>
#include <memory>

#include "engine/image.h"
#include "gl/image/axis_map.h"
#include "stages/blend_mode.h"
#include "stages/sampler.h"

namespace rastrum::engine {
class FragmentProgram;
class VertexProgram;
}  // namespace rastrum::engine

namespace rastrum::gl {

class Context;

// Each is made on first use.
struct BlitPrograms {
    std::shared_ptr<engine::VertexProgram> vertex;
    std::shared_ptr<engine::FragmentProgram> color, scaled_color, depth, stencil;
};

struct Blit {
    Rect area;     // The pixels to write. They are inside the framebuffer.
    AxisMap x, y;  // From window coordinates to the source's texels.
};

struct ColorWrite {
    stages::Filter filter = stages::Filter::nearest;
    float factor = 1;
    stages::BlendMode mode;
};

// The draw framebuffer must have been applied. The source is single-sampled, has one layer, and is not drawn to.
void blit_color(Context& context, const Blit& blit, const engine::Surface& source, const ColorWrite& write);
void blit_depth(Context& context, const Blit& blit, const engine::Surface& source);
void blit_stencil(Context& context, const Blit& blit, const engine::Surface& source, uint8_t write_mask);

}  // namespace rastrum::gl

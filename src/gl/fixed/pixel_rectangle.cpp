#include "gl/fixed/pixel_rectangle.h"

#include <algorithm>
#include <cmath>

#include "gl/context.h"
#include "gl/draw/pipeline.h"
#include "gl/program/assembly/assembly_state.h"

namespace rastrum::gl {
namespace {

// The first pixel whose centre is not before `edge`, kept within 0 and `limit`.
int first_pixel(float edge, int limit) { return edge > 0 ? int(std::ceil(std::min(edge, float(limit)) - 0.5F)) : 0; }

Rect covered_pixels(const PixelRectangle& rectangle, const Rect& bounds) {
    const auto [left, right] = std::minmax(rectangle.from[0], rectangle.to[0]);
    const auto [bottom, top] = std::minmax(rectangle.from[1], rectangle.to[1]);
    return {first_pixel(left, bounds.x1), first_pixel(bottom, bounds.y1), first_pixel(right, bounds.x1),
            first_pixel(top, bounds.y1)};
}

// Texels come from the pixel's own position, not from interpolation, whose error could choose a neighbour.
Vec4 pixel_mapping(const PixelRectangle& rectangle) {
    Vec4 mapping;
    for (int axis = 0; axis < 2; ++axis) {
        const double scale = double(rectangle.texel_to[axis] - rectangle.texel_from[axis]) /
                             (double(rectangle.to[axis]) - rectangle.from[axis]);
        mapping[axis] = float(rectangle.from[axis] - rectangle.texel_from[axis] / scale);
        mapping[2 + axis] = float(scale);
    }
    return mapping;
}

// The viewport that the whole of clip space fills, at one depth.
engine::Viewport viewport_over(const Rect& area, float depth) {
    const float half_width = float(area.width()) / 2, half_height = float(area.height()) / 2;
    return {{half_width, half_height, 0}, {float(area.x0) + half_width, float(area.y0) + half_height, depth}};
}

// Their rounding is far below that of the rasteriser, which so puts them back on the corners of pixels.
std::array<float, 8> clip_corners(const Rect& area, const Rect& bounds) {
    const auto x = [&](int edge) { return float(2.0 * edge / bounds.x1 - 1); };
    const auto y = [&](int edge) { return float(2.0 * edge / bounds.y1 - 1); };
    return {x(area.x0), y(area.y0), x(area.x1), y(area.y0), x(area.x1), y(area.y1), x(area.x0), y(area.y1)};
}

void set_rectangle_textures(engine::Renderer& renderer, const PixelRectangle& rectangle) {
    renderer.set_texture(kRectangleColor, rectangle.color);
    renderer.set_texture(kRectangleDepth, rectangle.depth);
}

}  // namespace

void draw_pixel_rectangle(Context& context, const PixelRectangle& rectangle) {
    const FramebufferInfo* const framebuffer = apply_draw_framebuffer(context);
    const Rect area = framebuffer ? covered_pixels(rectangle, framebuffer->bounds) : Rect{};
    if (!check(context, check_assembly_loaded(context, glsl::Stage::fragment)) || area.empty()) return;
    context.pixel_mapping = pixel_mapping(rectangle);
    context.pipeline->prepare_pixel_rectangle(context, rectangle, *framebuffer);

    engine::Renderer& renderer = context.renderer();
    renderer.set_viewport(viewport_over(framebuffer->bounds, context.raster_position.window[2]));
    set_rectangle_textures(renderer, rectangle);
    const std::array<float, 8> corners = clip_corners(area, framebuffer->bounds);
    const Format format = array_format(ChannelType::floating, 32, 2);
    context.pipeline->set_input(renderer, kPosition, {format, nullptr, uintptr_t(corners.data()), format.bytes});
    renderer.draw({engine::Topology::quads, 0, 4});
    set_rectangle_textures(renderer, {});
}

}  // namespace rastrum::gl

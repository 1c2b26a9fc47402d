// glDrawPixels, glCopyPixels and glBitmap: GL 2.1 §3.6.4, §3.7 and §4.3.3. Each puts its pixels into images, and draws
// a rectangle that is textured with them, unless a copy gives the same.
#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/fixed/pixel_rectangle.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/framebuffer/read_source.h"
#include "gl/image/pixel/captured_pixels.h"
#include "gl/image/pixel/direct.h"
#include "gl/image/pixel/modes.h"
#include "gl/image/private.h"

namespace rastrum::gl {
namespace {

// Where an image lands in the window: its pixel (0, 0) starts at `origin`, and each is `zoom` in size.
struct Placement {
    AxisMap x, y;
};

// With a whole zoom, moving the origin to the nearest pixel corner covers the same pixels. It keeps their centres
// away from the edges of texels, where rounding would decide.
AxisMap zoomed_axis(float origin, float zoom) {
    return {zoom == std::floor(zoom) ? std::ceil(origin - 0.5) : origin, zoom};
}

Placement zoomed_placement(const Context& context) {
    const Vec4& position = context.raster_position.window;
    const PixelTransfer& transfer = context.images.transfer;
    return {zoomed_axis(position[0], transfer.zoom_x), zoomed_axis(position[1], transfer.zoom_y)};
}

// Calls `draw` for the parts of `pixels` that can reach the framebuffer, each small enough to be one image.
void for_each_visible_part(Context& context, const Placement& placement, const Rect& pixels,
                           FunctionRef<void(const Rect& part)> draw) {
    if (!placement.x.is_invertible() || !placement.y.is_invertible()) return;
    const Rect window = drawing_area(context);
    if (window.empty()) return;
    const Rect visible = intersect(pixels, pixels_touched(placement.x.inverse(), placement.y.inverse(), window));
    for (int64_t y = visible.y0; y < visible.y1; y += engine::kMaxImageSize)
        for (int64_t x = visible.x0; x < visible.x1; x += engine::kMaxImageSize)
            draw(intersect(visible, Rect::from_size(int(x), int(y), engine::kMaxImageSize, engine::kMaxImageSize)));
}

PixelRectangle placed_rectangle(const Placement& placement, const Rect& part) {
    return {{float(placement.x(part.x0)), float(placement.y(part.y0))},
            {float(placement.x(part.x1)), float(placement.y(part.y1))},
            {0, 0},
            {float(part.width()), float(part.height())}};
}

// Stencil indices, and the depth that comes with them, meet only the scissor test and the write masks: GL 3.0 §4.3.1.
void write_stencil_part(Context& context, const Placement& placement, const Rect& part, const PlaneSurfaces& images) {
    const Rect area = intersect(drawing_area(context), centres_covered(placement.x, placement.y, part));
    const Blit blit{area, placement.x.inverse().moved(-part.x0), placement.y.inverse().moved(-part.y0)};
    if (images.values && context.depth.write_mask) blit_depth(context, blit, images.values);
    blit_stencil(context, blit, images.stencil, uint8_t(context.stencil.sides[0].write_mask));
}

// `fill` is given images of a part's size, to put its pixels in.
void draw_zoomed(Context& context, PixelKind kind, const Format& values_format, const Rect& pixels,
                 FunctionRef<void(const Rect& part, const PlaneSurfaces& images)> fill) {
    const Placement placement = zoomed_placement(context);
    for_each_visible_part(context, placement, pixels, [&](const Rect& part) {
        const PlaneSurfaces images = context.images.own->scratch.take_planes(kind, values_format, part);
        fill(part, images);
        if (images.stencil) return write_stencil_part(context, placement, part, images);
        PixelRectangle rectangle = placed_rectangle(placement, part);
        (kind == PixelKind::depth ? rectangle.depth : rectangle.color) = rectangle_texture(images.values);
        draw_pixel_rectangle(context, rectangle);
    });
}

bool moves_bytes(PixelKind kind, const Format& source, const Transfer& transfer) {
    return kind == PixelKind::color && holds_unorm_bytes(source) && !transfer.changes_color();
}

// Pixels that can be copied into the framebuffer, and where they land.
struct DirectCopy {
    engine::Surface target;
    Rect from, to;
    bool flipped;
};

std::optional<DirectCopy> plan_direct_copy(Context& context, const Rect& pixels) {
    const auto [x, y] = zoomed_placement(context);
    if (x.scale != 1 || std::abs(y.scale) != 1 || !x.is_invertible() || !y.is_invertible()) return std::nullopt;
    const engine::Surface target = target_of_untouched_fragments(context);
    const Rect to = intersect(drawing_area(context), centres_covered(x, y, pixels));
    if (!target || to.empty()) return std::nullopt;
    return DirectCopy{target, centres_covered(x.inverse(), y.inverse(), to), to, y.scale < 0};
}

// A copy ends the pass, which a small image is not worth.
bool copy_client_pixels(Context& context, const ClientImage& source, const Rect& pixels) {
    constexpr int kLeastShare = 8;
    const std::optional<DirectCopy> copy = plan_direct_copy(context, pixels);
    if (!copy) return false;
    const int width = copy->to.width(), height = copy->to.height();
    if (width * height < copy->target.image->width() * copy->target.image->height() / kLeastShare) return false;
    const ClientImage part = source.from(copy->from.x0, copy->from.y0);
    (copy->flipped ? part.upside_down(height) : part)
        .unpack(Transfer(), overwrite_planes(context.renderer(), {copy->target}, copy->to), width, height);
    return true;
}

// The smallest that loses nothing which the framebuffer could show.
Format format_to_draw(Context& context, PixelKind kind, const Format& source, const Transfer& transfer) {
    if (has_depth(kind)) return formats::kDepth32f;
    if (moves_bytes(kind, source, transfer)) return formats::kRgba8;
    const auto shows_any_value = [](const engine::Surface& surface) {
        return surface && component_type(surface.image->format()) != GL_UNSIGNED_NORMALIZED;
    };
    const auto& colors = bound_buffers(context, Role::draw).surfaces.colors;
    return std::any_of(colors.begin(), colors.end(), shows_any_value) ? formats::kRgba32f : formats::kRgba16;
}

Error check_can_draw(Context& context, PixelKind kind) {
    const FramebufferInfo* info = apply_draw_framebuffer(context);
    if (!info) return kIncompleteFramebuffer;
    if (has_depth(kind) && info->depth.bytes == 0) return kNoDepthBuffer;
    return has_stencil(kind) && info->stencil_bits == 0 ? kNoStencilBuffer : Error{};
}

bool makes_fragments(Context& context, GLenum feedback_token) {
    return context.raster_position.valid && pixels_are_rendered(context, feedback_token);
}

Error draw_client_pixels(Context& context, const ClientPixels& pixels) {
    if (is_integer_pixel_format(pixels.arguments.format))
        return {GL_INVALID_OPERATION, "integers cannot be drawn as pixels"};
    if (const Error error = pixels.check()) return error;
    const ClientFormat format = pixels.described();
    if (const Error error = check_can_draw(context, format.kind)) return error;
    const ClientImage source = pixels.for_reading();
    if (!makes_fragments(context, GL_DRAW_PIXEL_TOKEN) || !source) return {};

    const Transfer transfer = current_transfer(context);
    const Rect whole{0, 0, pixels.size.width, pixels.size.height};
    if (moves_bytes(format.kind, format.values, transfer) && copy_client_pixels(context, source, whole)) return {};
    draw_zoomed(context, format.kind, format_to_draw(context, format.kind, format.values, transfer), whole,
                [&](const Rect& part, const PlaneSurfaces& images) {
                    const Planes target = overwrite_planes(context.renderer(), images, part.moved(-part.x0, -part.y0));
                    source.from(part.x0, part.y0).unpack(transfer, target, part.width(), part.height());
                });
    return {};
}

std::optional<PixelKind> kind_to_copy(GLenum type) {
    switch (type) {
        case GL_COLOR: return PixelKind::color;
        case GL_DEPTH: return PixelKind::depth;
        case GL_STENCIL: return PixelKind::stencil;
        case GL_DEPTH_STENCIL: return PixelKind::depth_stencil;
        default: return std::nullopt;
    }
}

void draw_bitmap_part(Context& context, const Placement& placement, const Rect& part, const ClientImage& bits) {
    GlyphSheet::Room room = context.images.own->glyphs.take(part.width(), part.height());
    bits.from(part.x0, part.y0).expand_bits(room.rows, part.width(), part.height());
    PixelRectangle rectangle = placed_rectangle(placement, part);
    rectangle.texel_from[1] += room.first_row;
    rectangle.texel_to[1] += room.first_row;
    rectangle.coverage = std::move(room.texture);
    draw_pixel_rectangle(context, rectangle);
}

struct Glyph {
    float x_origin, y_origin, x_move, y_move;
};

Error draw_bitmap(Context& context, const Glyph& glyph, const ClientPixels& pixels) {
    // A raster position that was meant to be whole often leaves the transformation a hair below.
    constexpr double kRoundingSlack = 1.0 / 1024;
    if (const Error error = pixels.check()) return error;
    if (const Error error = check_can_draw(context, PixelKind::color)) return error;
    Vec4& position = context.raster_position.window;
    const ClientImage bits = pixels.for_reading();
    if (makes_fragments(context, GL_BITMAP_TOKEN) && bits) {
        const Placement placement{{std::floor(position[0] + kRoundingSlack - glyph.x_origin)},
                                  {std::floor(position[1] + kRoundingSlack - glyph.y_origin)}};
        for_each_visible_part(context, placement, {0, 0, pixels.size.width, pixels.size.height},
                              [&](const Rect& part) { draw_bitmap_part(context, placement, part, bits); });
    }
    if (context.raster_position.valid) {
        position[0] += glyph.x_move;
        position[1] += glyph.y_move;
    }
    return {};
}

}  // namespace

Error apply_draw_pixels(Context& context, GLsizei width, GLsizei height, GLenum format, GLenum type, const void* data) {
    return draw_client_pixels(context, pixels_to_unpack(context, {format, type, data}, {width, height}));
}

void compile_draw_pixels(Context& context, GLsizei width, GLsizei height, GLenum format, GLenum type,
                         const void* data) {
    record_with_pixels(context, pixels_to_unpack(context, {format, type, data}, {width, height}), draw_client_pixels);
}

Error apply_copy_pixels(Context& context, GLint x, GLint y, GLsizei width, GLsizei height, GLenum type) {
    if (width < 0 || height < 0) return {GL_INVALID_VALUE, "the size is negative"};
    const std::optional<PixelKind> kind = kind_to_copy(type);
    if (!kind) return {GL_INVALID_ENUM, "type must be COLOR, DEPTH, STENCIL or DEPTH_STENCIL"};
    if (const Error error = check_can_draw(context, *kind)) return error;
    ReadSource source;
    if (const Error error = find_read_source(context, *kind, source)) return error;
    const Rect area = intersect(Rect::from_size(x, y, width, height), source.bounds);
    if (!makes_fragments(context, GL_COPY_PIXEL_TOKEN) || area.empty()) return {};

    const Transfer transfer = current_transfer(context);
    const Format read = source.surfaces.values ? source.surfaces.values.image->format() : Format{};
    const auto direct =
        moves_bytes(*kind, read, transfer) ? plan_direct_copy(context, area.moved(-x, -y)) : std::nullopt;
    if (direct && !direct->flipped) {
        source.copy(context, transfer, direct->from.moved(x, y), {direct->target}, direct->to);
        return {};
    }
    draw_zoomed(context, *kind, format_to_draw(context, *kind, read, transfer), area.moved(-x, -y),
                [&](const Rect& part, const PlaneSurfaces& images) {
                    source.copy(context, transfer, part.moved(x, y), images, part.moved(-part.x0, -part.y0));
                });
    return {};
}

Error apply_bitmap(Context& context, GLsizei width, GLsizei height, GLfloat x_origin, GLfloat y_origin, GLfloat x_move,
                   GLfloat y_move, const GLubyte* bits) {
    return draw_bitmap(context, {x_origin, y_origin, x_move, y_move},
                       pixels_to_unpack(context, {GL_COLOR_INDEX, GL_BITMAP, bits}, {width, height}));
}

void compile_bitmap(Context& context, GLsizei width, GLsizei height, GLfloat x_origin, GLfloat y_origin, GLfloat x_move,
                    GLfloat y_move, const GLubyte* bits) {
    record_with_pixels(context, pixels_to_unpack(context, {GL_COLOR_INDEX, GL_BITMAP, bits}, {width, height}),
                       [glyph = Glyph{x_origin, y_origin, x_move, y_move}](Context& caller, const ClientPixels& copy) {
                           return draw_bitmap(caller, glyph, copy);
                       });
}

}  // namespace rastrum::gl

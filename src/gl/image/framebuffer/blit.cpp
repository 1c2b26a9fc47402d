// glBlitFramebuffer: GL 3.3 §4.3.2 and ES 3.0 §4.3.3.
#include <algorithm>
#include <cmath>
#include <span>

#include "engine/convert.h"
#include "engine/record/stages.h"
#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/framebuffer/read_source.h"
#include "gl/image/private.h"

namespace rastrum::gl {
namespace {

// The corners of these rectangles come in any order.
struct BlitRequest {
    Rect source, target;
    GLbitfield mask;
    GLenum filter;
};

AxisMap stretch(double from0, double from1, double to0, double to1) {
    const double scale = (to1 - to0) / (from1 - from0);
    return {to0 - from0 * scale, scale};
}

bool have_equal_sizes(const Rect& a, const Rect& b) {
    const auto length = [](int from, int to) { return std::abs(int64_t{to} - from); };
    return length(a.x0, a.x1) == length(b.x0, b.x1) && length(a.y0, a.y1) == length(b.y0, b.y1);
}

Error check_blit_arguments(const BlitRequest& request) {
    constexpr GLbitfield kDepthStencil = GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    if (request.mask & ~(GL_COLOR_BUFFER_BIT | kDepthStencil)) return {GL_INVALID_VALUE, "mask has an unknown bit"};
    if (request.filter != GL_NEAREST && request.filter != GL_LINEAR)
        return {GL_INVALID_ENUM, "filter must be NEAREST or LINEAR"};
    return require(request.filter == GL_NEAREST || !(request.mask & kDepthStencil), GL_INVALID_OPERATION,
                   "depth and stencil cannot be filtered");
}

bool is_same_layer(const engine::Surface& a, const engine::Surface& b) {
    return a && a.image == b.image && a.layer == b.layer;
}

Error check_blit_colors(const engine::Surface& source, const engine::Surface& target, GLenum filter) {
    if (!source || !target) return {};
    const Format &from = source.image->format(), &to = target.image->format();
    if ((from.is_integer() || to.is_integer()) && from.type != to.type)
        return {GL_INVALID_OPERATION, "integers can only be copied to and from integers of the same signedness"};
    return require(!from.is_integer() || filter == GL_NEAREST, GL_INVALID_OPERATION, "integers cannot be filtered");
}

// The order of channels is no part of a format as the application knows it.
bool have_like_channels(const Format& a, const Format& b) {
    return a.type == b.type && std::equal(a.channels.begin(), a.channels.end(), b.channels.begin(),
                                          [](Channel x, Channel y) { return x.bits == y.bits; });
}

Error check_es_blit(const BlitRequest& request, const Buffers& read, const Buffers& draw) {
    constexpr Error kSameBuffer{GL_INVALID_OPERATION, "the source and the target are the same buffer"};
    const engine::Framebuffer &from = read.surfaces, &to = draw.surfaces;
    const bool resolves = read.info.samples > 1;
    if (draw.info.samples > 1) return {GL_INVALID_OPERATION, "the draw framebuffer is multisampled"};
    if (resolves && request.source != request.target)
        return {GL_INVALID_OPERATION, "a resolve needs the same rectangle on both sides"};
    if ((request.mask & GL_DEPTH_BUFFER_BIT) && is_same_layer(from.depth, to.depth)) return kSameBuffer;
    if ((request.mask & GL_STENCIL_BUFFER_BIT) && is_same_layer(from.stencil, to.stencil)) return kSameBuffer;
    if (!(request.mask & GL_COLOR_BUFFER_BIT) || !from.colors[0]) return {};
    for (const engine::Surface& target : to.colors) {
        if (is_same_layer(from.colors[0], target)) return kSameBuffer;
        if (resolves && target && !have_like_channels(from.colors[0].format(), target.format()))
            return {GL_INVALID_OPERATION, "a resolve needs the same format on both sides"};
    }
    return {};
}

Error check_blit_buffers(const BlitRequest& request, const Buffers& read, const Buffers& draw) {
    if (!read.complete() || !draw.complete()) return kIncompleteFramebuffer;
    if (request.mask & GL_COLOR_BUFFER_BIT) {
        for (const engine::Surface& target : draw.surfaces.colors)
            if (const Error error = check_blit_colors(read.surfaces.colors[0], target, request.filter)) return error;
    }
    const FramebufferInfo &from = read.info, &to = draw.info;
    if ((request.mask & GL_DEPTH_BUFFER_BIT) && from.depth.bytes != 0 && to.depth.bytes != 0 && from.depth != to.depth)
        return {GL_INVALID_OPERATION, "the depth buffers have different formats"};
    if (from.samples > 1 && to.samples > 1 && from.samples != to.samples)
        return {GL_INVALID_OPERATION, "the framebuffers have different numbers of samples"};
    return require((from.samples == 1 && to.samples == 1) || have_equal_sizes(request.source, request.target),
                   GL_INVALID_OPERATION, "a multisampled framebuffer cannot be stretched");
}

// Moves one buffer at a time, by the cheapest way that suits it.
class BufferBlit {
public:
    BufferBlit(Context& context, const Blit& blit, const Rect& source_bounds, GLenum filter)
        : context_(context),
          blit_(blit),
          source_bounds_(source_bounds),
          filter_(filter == GL_LINEAR ? stages::Filter::linear : stages::Filter::nearest) {}

    void run(PixelKind kind, const engine::Surface& source, std::span<const engine::Surface> targets) const {
        if (!source) return;
        const auto is_direct = [&](const engine::Surface& target) { return !target || can_copy(source, target); };
        if (!std::all_of(targets.begin(), targets.end(), is_direct)) return draw(kind, source);
        for (const engine::Surface& target : targets)
            if (target)
                copy(kind, source, centres_covered(blit_.x, blit_.y, blit_.area), target, blit_.area,
                     blit_.y.scale < 0);
    }

private:
    bool keeps_bits(const engine::Surface& source, const engine::Surface& target) const {
        return format_as_blitted(source) == format_as_blitted(target);
    }

    bool can_copy(const engine::Surface& source, const engine::Surface& target) const {
        if (blit_.x.scale != 1 || is_same_layer(source, target)) return false;
        if (target.image->samples() == 1) return std::abs(blit_.y.scale) == 1;
        return blit_.y.scale == 1 && source.image->samples() > 1 && keeps_bits(source, target);
    }

    void copy(PixelKind kind, const engine::Surface& source, const Rect& from, const engine::Surface& target,
              const Rect& to, bool flipped) const {
        if (target.image->samples() > 1) return context_.renderer().copy_samples(source, from, target, to.x0, to.y0);
        if (source.image->samples() > 1 && keeps_bits(source, target) && !flipped)
            return resolve_samples(context_, kind, source, from, target, to.x0, to.y0);
        const SourcePixels pixels = ReadSource{kind, {source}}.read(context_, from);
        engine::PixelRows rows = pixels.planes.values;
        if (flipped) rows = {rows.at(0, from.height() - 1), -rows.pitch, rows.format};
        engine::PixelRows target_rows = overwrite_planes(context_.renderer(), {target}, to).values;
        rows.format = format_as_blitted(source);
        target_rows.format = format_as_blitted(target);
        engine::convert_pixels(rows, target_rows, to.width(), to.height());
    }

    Format format_as_blitted(const engine::Surface& surface) const {
        return engine::as_written(surface.format(), context_.enabled[Capability::framebuffer_srgb]);
    }

    // From a copy, which is single-sampled, has one layer, and cannot overlap the target.
    void draw(PixelKind kind, const engine::Surface& source) const {
        const Rect from = intersect(source_bounds_, pixels_touched(blit_.x, blit_.y, blit_.area));
        const engine::Surface image =
            context_.images.own->scratch.take(format_as_blitted(source), from.width(), from.height());
        copy(kind, source, from, image, image.image->bounds(), false);
        const Blit blit{blit_.area, blit_.x.moved(-from.x0), blit_.y.moved(-from.y0)};
        if (kind == PixelKind::color) blit_color(context_, blit, image, {filter_});
        if (kind == PixelKind::depth) blit_depth(context_, blit, image);
        if (kind == PixelKind::stencil) blit_stencil(context_, blit, image, 0xff);
    }

    Context& context_;
    Blit blit_;
    Rect source_bounds_;
    stages::Filter filter_;
};

// Pixels whose source is outside the read framebuffer are left alone.
Blit plan_blit(Context& context, const BlitRequest& request, const Rect& source_bounds) {
    const Rect &from = request.source, &to = request.target;
    const AxisMap x = stretch(to.x0, to.x1, from.x0, from.x1), y = stretch(to.y0, to.y1, from.y0, from.y1);
    if (!x.is_invertible() || !y.is_invertible()) return {};
    const Rect sourced = centres_covered(x.inverse(), y.inverse(), source_bounds);
    return {intersect(intersect(centres_covered({}, {}, to), sourced), drawing_area(context)), x, y};
}

}  // namespace

Error apply_blit_framebuffer(Context& context, GLint source_x0, GLint source_y0, GLint source_x1, GLint source_y1,
                             GLint target_x0, GLint target_y0, GLint target_x1, GLint target_y1, GLbitfield mask,
                             GLenum filter) {
    const BlitRequest request{
        {source_x0, source_y0, source_x1, source_y1}, {target_x0, target_y0, target_x1, target_y1}, mask, filter};
    if (const Error error = check_blit_arguments(request)) return error;
    const Buffers& read = bound_buffers(context, Role::read);
    const Buffers& draw = bound_buffers(context, Role::draw);
    if (const Error error = check_blit_buffers(request, read, draw)) return error;
    if (const Error error = context.profile.is_es() ? check_es_blit(request, read, draw) : Error{}) return error;
    const Blit blit = plan_blit(context, request, read.info.bounds);
    if (blit.area.empty() || context.condition_fails) return {};

    apply_draw_framebuffer(context);
    const BufferBlit buffers(context, blit, read.info.bounds, filter);
    const engine::Framebuffer &from = read.surfaces, &to = draw.surfaces;
    if (mask & GL_COLOR_BUFFER_BIT) buffers.run(PixelKind::color, from.colors[0], to.colors);
    if (mask & GL_DEPTH_BUFFER_BIT) buffers.run(PixelKind::depth, from.depth, {&to.depth, 1});
    if (mask & GL_STENCIL_BUFFER_BIT) buffers.run(PixelKind::stencil, from.stencil, {&to.stencil, 1});
    return {};
}

}  // namespace rastrum::gl

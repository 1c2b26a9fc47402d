#include "gl/image/framebuffer/read_source.h"

#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/private.h"

namespace rastrum::gl {

void resolve_samples(Context& context, PixelKind kind, const engine::Surface& source, const Rect& area,
                     const engine::Surface& target, int x, int y) {
    using Resolve = engine::Renderer::Resolve;
    const bool averages = kind == PixelKind::color && !source.image->format().is_integer();
    context.renderer().resolve(source, area, target, x, y, averages ? Resolve::mean : Resolve::first_sample);
}

SourcePixels ReadSource::read(Context& context, const Rect& area) const {
    const engine::Surface& any = surfaces.values ? surfaces.values : surfaces.stencil;
    if (any.image->samples() == 1) return {read_planes(context.renderer(), surfaces, area)};

    const auto resolve = [&](const engine::Surface& source) {
        if (!source) return engine::Surface{};
        engine::Surface target = context.images.own->scratch.take(source.image->format(), area.width(), area.height());
        resolve_samples(context, kind, source, area, target, 0, 0);
        return target;
    };
    const PlaneSurfaces resolved{resolve(surfaces.values), resolve(surfaces.stencil)};
    return {read_planes(context.renderer(), resolved, area.moved(-area.x0, -area.y0)), resolved};
}

void ReadSource::copy(Context& context, const Transfer& transfer, const Rect& area, const PlaneSurfaces& target,
                      const Rect& target_area) const {
    if (target.values && target.values == surfaces.values && !intersect(area, target_area).empty()) {
        const Rect whole = area.moved(-area.x0, -area.y0);
        ScratchImages& scratch = context.images.own->scratch;
        const PlaneSurfaces between = scratch.take_planes(kind, target.values.image->format(), whole);
        copy(context, transfer, area, between, whole);
        return ReadSource{kind, between, whole}.copy(context, Transfer(), whole, target, target_area);
    }
    const SourcePixels from = read(context, area);
    const Planes to = overwrite_planes(context.renderer(), target, target_area);
    if (kind == PixelKind::color) transfer.colors(from.planes.values, to.values, area.width(), area.height());
    if (has_depth(kind)) transfer.depths(from.planes.values, to.values, area.width(), area.height());
    if (has_stencil(kind)) transfer.stencils(from.planes.stencil, to.stencil, area.width(), area.height());
}

Error find_read_source(Context& context, PixelKind kind, ReadSource& source) {
    const Buffers& buffers = bound_buffers(context, Role::read);
    if (!buffers.complete()) return kIncompleteFramebuffer;
    if (buffers.info.samples > 1 && !bound_drawable(context, Role::read))
        return {GL_INVALID_OPERATION, "a multisampled framebuffer object must be resolved with glBlitFramebuffer"};
    if (kind == PixelKind::color_index) return {GL_INVALID_OPERATION, "the framebuffer does not hold colour indices"};
    const engine::Framebuffer& all = buffers.surfaces;
    if (kind == PixelKind::color && !all.colors[0]) return {GL_INVALID_OPERATION, "there is no read buffer"};
    if (has_depth(kind) && !all.depth) return kNoDepthBuffer;
    if (has_stencil(kind) && !all.stencil) return kNoStencilBuffer;

    source = {kind, {}, buffers.info.bounds};
    if (kind != PixelKind::stencil) source.surfaces.values = has_depth(kind) ? all.depth : all.colors[0];
    if (has_stencil(kind)) source.surfaces.stencil = all.stencil;
    return {};
}

}  // namespace rastrum::gl

#include "engine/record/clears.h"

#include <optional>

#include "engine/convert.h"
#include "engine/record/stages.h"
#include "engine/tile_layout.h"
#include "stages/blend.h"

namespace rastrum::engine {
namespace {

std::optional<SurfaceClear> clear_of_surface(const Clear& clear, int index, const Format& format, const Rect& area) {
    SurfaceClear result{index, area};
    if (index == kDepthSurface) {
        if (!clear.depth) return std::nullopt;
        result.value[0] = stored_depth_bits(format, *clear.depth);
    } else if (index == kStencilSurface) {
        result.value[0] = clear.stencil;
        if (clear.stencil_mask != 0xff) result.bits = {clear.stencil_mask};
    } else {
        if (clear.color_masks[index] == 0) return std::nullopt;
        result.value = pack_texel(as_written(format, clear.converts_srgb), clear.color);
        result.bits = stages::written_bits(format, clear.color_masks[index]);
    }
    return result.bits == Texel{} ? std::nullopt : std::optional(result);
}

void clear_whole_layer(Image& image, int layer, const Texel& value) {
    image.become_target();
    const Rect tiles = tiles_touching(image.bounds());
    for (int y = 0; y < tiles.y1; ++y)
        for (int x = 0; x < tiles.x1; ++x) image.tile_state(layer, x, y).clear(value);
}

}  // namespace

void record_clear(const Clear& clear, Pass& pass) {
    const Rect bounds = shared_bounds(pass.framebuffer()), area = intersect(bounds, clear.scissor.value_or(bounds));
    if (area.empty()) return;
    for (int i = 0; i < kSurfaces; ++i) {
        const Surface& surface = surface_at(pass.framebuffer(), i);
        const std::optional<SurfaceClear> part =
            surface ? clear_of_surface(clear, i, surface.format(), area) : std::nullopt;
        if (!part) continue;
        if (!pass.empty() || part->bits != kAllBits || area != surface.image->bounds()) {
            pass.add({.clear = pass.arena().copy(*part)});
            continue;
        }
        for (int layer = 0; layer < pass.framebuffer().layers; ++layer)
            clear_whole_layer(surface.image_of_layer(layer), surface.layer_in_image(layer), part->value);
    }
}

}  // namespace rastrum::engine

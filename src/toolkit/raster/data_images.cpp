#include "toolkit/raster/data_images.h"

#include <limits>

#include "toolkit/raster/gl/state.h"
#include "toolkit/raster/tiling.h"

namespace rastrum::raster {
namespace {

void render_data_tile(const Stage& stage, const Tile& tile, RenderResult& result) {
    const Viewpoint view = Viewpoint::of(stage.frame().camera).cropped(tile.rendered);
    const GlTexture geometry = GlTexture::flat(GL_RGBA32F, view.size), numbers = GlTexture::flat(GL_R32F, view.size);
    const GlTexture depth = GlTexture::depth(view.size);
    const Framebuffer target(geometry, depth, numbers);
    start_opaque_pass(view.whole());
    clear_color({0, 0, 0, std::numeric_limits<float>::infinity()}, 0);
    clear_color(Float4(0), 1);
    Items seen = stage.cull(view);
    std::erase_if(seen, std::mem_fn(&Item::is_volume));
    stage.draw_data(DrawList(seen), view);

    const Rect& kept = tile.kept;
    const Rect area = kept.moved(-tile.rendered.x0, -tile.rendered.y0);
    if (result.normals) target.read(0, area, GL_RGB, &(*result.normals)(kept.x0, kept.y0).x, result.normals->width());
    if (!result.depth && !result.object_ids) return;
    std::vector<Float4> surfaces(kept.width());
    std::vector<float> instances(kept.width());
    for (int y = 0; y < kept.height(); ++y) {
        const Rect row{area.x0, area.y0 + y, area.x1, area.y0 + y + 1};
        if (result.depth) target.read(0, row, GL_RGBA, &surfaces[0].x, 0);
        if (result.object_ids) target.read(1, row, GL_RED, instances.data(), 0);
        for (int x = 0; x < kept.width(); ++x) {
            if (result.depth) (*result.depth)(kept.x0 + x, kept.y0 + y) = surfaces[x].w;
            if (instances[x] > 0)
                (*result.object_ids)(kept.x0 + x, kept.y0 + y) =
                    stage.frame().instances[size_t(instances[x]) - 1].object_id;
        }
    }
}

}  // namespace

void render_data_images(const Stage& stage, RenderResult& result) {
    const RenderSettings& settings = stage.settings();
    const int width = result.color.width(), height = result.color.height();
    if (settings.depth) result.depth.emplace(width, height);
    if (settings.normals) result.normals.emplace(width, height);
    if (settings.object_ids) result.object_ids.emplace(width, height);
    if (!result.depth && !result.normals && !result.object_ids) return;
    for (const Tile& tile : cut_into_tiles({0, 0, width, height}, stage.margin()))
        render_data_tile(stage, tile, result);
}

}  // namespace rastrum::raster

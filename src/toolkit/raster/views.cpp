#include "toolkit/raster/views.h"

#include <algorithm>
#include <bit>
#include <glm/ext/matrix_clip_space.hpp>

#include "toolkit/raster/gl/state.h"
#include "toolkit/raster/highlights.h"
#include "toolkit/raster/layers.h"

namespace rastrum::raster {
namespace {

constexpr int kMostMirrorBounces = 2;

bool fills_faces(DrawStyle style) { return style == DrawStyle::shaded || style == DrawStyle::edges; }

bool is_layer(const Item& item, const Captures& captures, DrawStyle style) {
    if (item.has_triangles() && !fills_faces(style)) return false;
    if (item.is_volume() || item.blends()) return true;
    return item.transmits() && !(item.is_solid_glass && captures.contains(&item));
}

// A capture leaves the environment out, for the surface that shows it to blur as it needs.
bool shows_environment(const Frame& frame, bool is_camera) {
    return is_camera && frame.backdrop.environment && !frame.transparent && !frame.fog;
}

bool shows_fog(const Frame& frame, bool is_camera) { return frame.fog && !(is_camera && frame.transparent); }

}  // namespace

ViewRenderer::ViewRenderer(const Stage& stage, int samples) : stage_(stage), samples_(samples) {
    for (const Item& item : stage.items())
        if (item.capture == Capture::cube) cubes_.emplace(&item, render_cube(item));
}

// A ball shows half of all that is around it across its width.
Captured ViewRenderer::render_cube(const Item& item) const {
    const Box3& box = item.instance->bounds;
    const Rect area = Viewpoint::of(stage_.frame().camera).area_of(box);
    const int side = std::clamp(int(std::bit_ceil(unsigned(std::max(area.width(), area.height())))), 64, 512);
    const auto cube = std::make_shared<GlTexture>(GlTexture::cube(GL_RGBA16F, side));
    Target target(glm::ivec2(side), samples_);
    for (int face = 0; face < 6; ++face) {
        const Viewpoint view{glm::frustum(-1.0, 1.0, -1.0, 1.0, 1.0, 2.0) * cube_face_view(box.center(), face),
                             target.size};
        render(view.holding(stage_.frame().bounds), target, &item, {}, kMostMirrorBounces);
        scissor(view.whole());
        target.finished.copy_to(Framebuffer(Attachment(*cube, face)));
    }
    cube->make_mipmaps();
    return {cube};
}

void ViewRenderer::add_mirror(const Item& item, const Viewpoint& view, int bounces, Captures& captures) const {
    const Rect area = view.area_of(item.instance->bounds, stage_.margin());
    if (area.empty()) return;
    const Vec4 plane = facing_plane(item, view.eye());
    Viewpoint reflected = view.cropped(area).mirrored(plane).holding(stage_.frame().bounds);
    // What lies flat on the mirror, or in its plane, must not hide the reflection.
    reflected.clip_plane = plane - Vec4(0, 0, 0, 1e-5);
    Target target(reflected.size, samples_);
    render(reflected, target, &item, cubes_, bounces + 1);
    target.picture->make_mipmaps();
    captures[&item] = {target.picture, reflected.clip_from_frame, Vec3(plane)};
}

void ViewRenderer::render(const Viewpoint& view, Target& target, const Item* viewer, Captures captures,
                          int bounces) const {
    const DrawStyle style = stage_.settings().style;
    const Items seen = those(stage_.cull(view), [&](const Item& item) { return &item != viewer; });
    for (const Item* item : seen)
        if (item->capture == Capture::mirror && bounces < kMostMirrorBounces)
            add_mirror(*item, view, bounces, captures);
    const Items layers = those(seen, [&](const Item& item) { return is_layer(item, captures, style); });

    // Edges must win over their own faces, and a transparent surface over an opaque one that it lies on.
    const double slack = style != DrawStyle::shaded ? stage_.settings().line_width + 0.5
                         : layers.empty()           ? 0
                                                    : kLeastSlack;
    target.opaque.bind();
    start_opaque_pass(view.whole(), float(slack));
    draw_background(view, !viewer);
    draw_opaque(those(seen, [&](const Item& item) { return !is_layer(item, captures, style); }), view, captures);
    if (style != DrawStyle::shaded) draw_edges(those(seen, std::mem_fn(&Item::has_triangles)), view);

    target.opaque.copy_to(target.finished);
    if (!layers.empty()) draw_layers(stage_, layers, view, captures, target);
}

std::vector<Tile> ViewRenderer::tiles(const Viewpoint& view) const {
    constexpr int kGrain = 16;  // While a scene moves a little, its target keeps its size.
    constexpr size_t kPrimitivesPerDraw = 200;
    const Items seen = stage_.cull(view);
    const bool is_filled = shows_environment(stage_.frame(), true) || shows_fog(stage_.frame(), true);
    Rect area = is_filled ? view.whole() : Rect{};
    size_t primitives = 0;
    for (const Item* item : seen) {
        area = hull(area, view.area_of(item->instance->bounds, stage_.margin()));
        primitives += item->mesh().element_count() + kPrimitivesPerDraw;
    }
    const auto up = [](int end) { return (end + kGrain - 1) / kGrain * kGrain; };
    area = intersect({area.x0 / kGrain * kGrain, area.y0 / kGrain * kGrain, up(area.x1), up(area.y1)}, view.whole());
    // A rough mirror's blur would end at each band.
    const bool has_mirror =
        std::ranges::any_of(seen, [](const Item* item) { return item->capture == Capture::mirror; });
    return cut_into_tiles(area, stage_.margin(), has_mirror ? 1 : quickest_band_count(area, primitives));
}

void ViewRenderer::draw_background(const Viewpoint& view, bool is_camera) const {
    const Frame& frame = stage_.frame();
    clear_color(shows_fog(frame, is_camera) ? Float4(squeeze(frame.fog->color, stage_.white()), 1) : Float4(0));
    if (shows_environment(frame, is_camera)) stage_.draw_environment(view);
}

void ViewRenderer::draw_opaque(const Items& items, const Viewpoint& view, const Captures& captures) const {
    const DrawStyle style = stage_.settings().style;
    if (style == DrawStyle::hidden_line) {
        gl->ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        stage_.draw_depth(DrawList(those(items, std::mem_fn(&Item::has_triangles))), view, false);
        gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    const Items shaded = those(items, [&](const Item& item) { return fills_faces(style) || !item.has_triangles(); });
    stage_.draw_shaded(DrawList(shaded), view, captures,
                       samples_ > 1 ? Stage::Output::many_samples : Stage::Output::one_sample);
}

void ViewRenderer::draw_edges(const Items& items, const Viewpoint& view) const {
    blend(GL_ONE_MINUS_SRC_ALPHA);
    stage_.draw_edges(DrawList(items), view);
}

}  // namespace rastrum::raster

#include "engine/tile/tile_worker.h"

#include <algorithm>
#include <cstring>
#include <functional>

#include "engine/fragment_kernels.h"

namespace rastrum::engine {

void TileWorker::render(const TileWork& work, uint32_t tile) {
    const int layer = int(tile / work.scene.tiles_in_layer()), place = int(tile % work.scene.tiles_in_layer());
    const int tile_x = place % work.scene.tiles_across(), tile_y = place / work.scene.tiles_across();
    const auto for_each_surface = [&](auto visit) {
        for (int i = 0; i < kSurfaces; ++i)
            if (const Surface& surface = surface_at(work.framebuffer, i)) visit(surfaces_[i], surface);
    };
    for_each_surface([&](TileSurface& own, const Surface& surface) { own.begin(surface, layer, tile_x, tile_y); });
    job_.scene = work.scene.data();
    job_.tile_x = tile_x * kTileSize;
    job_.tile_y = tile_y * kTileSize;
    job_.store = &store_;
    job_.depth_bounds = &depth_bounds_;
    depth_bounds_.blocks_filled = 0;
    depth_bounds_.direction = 0;
    groups_.clear();

    work.scene.collect_runs(tile, work.end_chunk, runs_);
    list_triangles(work);
    const uint32_t* first = triangles_.data();
    for (const Stretch& stretch : stretches_) {
        const Command& command = work.commands[stretch.command];
        if (command.draw) {
            const PixelStage* stage = command.draw->pixel;
            draw(*command.draw, stretch.are_opaque ? *stage->opaque : *stage, {first, stretch.triangles});
            first += stretch.triangles;
            continue;
        }
        if (command.clear->surface < kMaxColorTargets) shade_pending();
        if (command.clear->surface == kDepthSurface) depth_bounds_.direction = 0;
        surfaces_[command.clear->surface].clear(*command.clear);
    }
    shade_pending();
    for_each_surface([&](TileSurface& own, const Surface&) { own.end(work.streams); });
}

// All are listed first, so that the rasteriser can fetch ahead from one draw into the next.
void TileWorker::list_triangles(const TileWork& work) {
    stretches_.clear();
    size_t count = 0;
    for (const Scene::RunKey key : runs_) {
        const Run& run = work.scene.run(key);
        if (stretches_.empty() || stretches_.back().command != run.command ||
            stretches_.back().are_opaque != run.are_opaque)
            stretches_.push_back({0, run.command, run.are_opaque});
        const Draw* draw = work.commands[run.command].draw;
        if (!draw) continue;
        if (triangles_.size() < count + kRunTriangles + kTrianglesFetchedAhead)
            triangles_.resize(2 * count + kRunTriangles + kTrianglesFetchedAhead);
        const uint32_t stride = draw->pixel->triangle_stride, first = run.first_triangle;
        const size_t before = count;
        for (uint64_t left = run.triangles; left != 0; left &= left - 1)
            triangles_[count++] = first + std::countr_zero(left) * stride;
        stretches_.back().triangles += uint32_t(count - before);
    }
    for (size_t i = 0; i < std::min(count, kTrianglesFetchedAhead); ++i) prefetch_triangle(job_.scene + triangles_[i]);
}

void TileWorker::draw(const Draw& draw, const PixelStage& stage, std::span<const uint32_t> triangles) {
    for (;;) {
        begin_draw(draw, stage);
        triangles = triangles.subspan(kernels_.rasterize(job_, triangles));
        end_draw(stage);
        if (triangles.empty()) return;
        shade_pending();
    }
}

void TileWorker::begin_draw(const Draw& draw, const PixelStage& stage) {
    // A draw that tests late is shaded before the next begins, so all that came before it must be shaded too.
    if (stage.tests_late) shade_pending();
    job_.raster = draw.raster;
    limit_area(intersect(draw.raster->bounds.moved(-job_.tile_x, -job_.tile_y), {0, 0, kTileSize, kTileSize}));
    use_test(stage.early_test);
    job_.output = groups_.empty() ? 0 : groups_.back().range.end;
    job_.keeps_fragments = stage.shade != nullptr;
    job_.counts_samples = stage.counter != nullptr;
    if (stage.shade) groups_.push_back({&draw, &stage, {job_.output, job_.output}});
}

void TileWorker::end_draw(const PixelStage& stage) {
    if (stage.shade) {
        groups_.back().range.end = job_.output;
        if (groups_.back().range.empty()) groups_.pop_back();
    }
    if (stage.tests_late) {
        use_test(stage.late_test);
        shade_pending();
    }
    // Relaxed: it is read only after the parallel job has ended.
    if (stage.counter) stage.counter->fetch_add(job_.samples_passed, std::memory_order_relaxed);
}

void TileWorker::use_test(const DepthStencilTest& test) {
    job_.test = &test;
    job_.samples_passed = 0;
    if (test.writes_depth && test.direction != depth_bounds_.direction) depth_bounds_.direction = 0;
    if (test.uses_depth) job_.depth = surfaces_[kDepthSurface].use(test.writes_depth);
    if (test.uses_stencil) job_.stencil = surfaces_[kStencilSurface].use(test.writes_stencil);
}

void TileWorker::limit_area(const Rect& area) {
    if (area == area_) return;
    area_ = area;
    job_.whole_columns = job_.whole_rows = 0;
    for (int i = 0; i < kBlocksPerRow; ++i) {
        job_.column_masks[i] = pixels_between(kColumnsBefore, i, area.x0, area.x1);
        job_.row_masks[i] = pixels_between(kRowsBefore, i, area.y0, area.y1);
        job_.whole_columns |= uint32_t{job_.column_masks[i] == kWholeBlock} << i;
        job_.whole_rows |= uint32_t{job_.row_masks[i] == kWholeBlock} << i;
    }
}

void TileWorker::shade_pending() {
    const auto any_group = [&](auto holds) { return std::any_of(groups_.begin(), groups_.end(), holds); };
    const bool covers_tile = any_group([](const FragmentGroup& group) { return group.stage->hides; }) &&
                             kernels_.remove_hidden(&store_, groups_, groups_[0].draw->raster->samples);
    const std::span colors = std::span(surfaces_).first(kMaxColorTargets);
    const bool overwrites = covers_tile && !groups_.back().stage->tests_late &&
                            std::none_of(colors.begin(), colors.end(), std::mem_fn(&TileSurface::is_resident));
    if (overwrites)
        for (TileSurface& surface : colors) surface.expect_overwrite();
    shade_groups();
    // A draw that was given up has left holes, so the tile is begun again from its old pixels.
    if (overwrites && any_group([](const FragmentGroup& group) { return !group.draw->goes_on(); })) {
        for (TileSurface& surface : colors) surface.forget();
        shade_groups();
    }
    groups_.clear();
}

void TileWorker::shade_groups() {
    for (const FragmentGroup& group : groups_) shade(*group.draw, *group.stage, group.range);
}

// Once for each pixel, however many samples it has.
void TileWorker::shade(const Draw& draw, const PixelStage& stage, FragmentRange fragments) {
    if (fragments.empty()) return;
    stages::FragmentArguments arguments{draw.resources_of(Stage::fragment),
                                        job_.scene,
                                        &list_.quads,
                                        stage.alpha_reference,
                                        {job_.tile_x, job_.tile_y}};
    arguments.blend_constant = stage.blend_constant;
    arguments.depth_range = {stage.late_test.least_depth, stage.late_test.most_depth};
    arguments.depths = job_.depth.plane(0);
    for (int target = 0; stage.merging != Merging::later && target < kMaxColorTargets; ++target)
        if (stage.colors[target].enabled) arguments.targets[target] = surfaces_[target].write().plane(0);

    for (; !fragments.empty() && draw.goes_on(); fragments.begin = list_.fragments.end) {
        kernels_.list_quads(job_, fragments, stage.merging, list_);
        if (draw.raster->samples > 1) prefetch_targets(stage);
        if (!shade_single_pixels(draw, stage, arguments))
            draw.run_shader(choose_kernel(draw, stage, arguments), &arguments, 4 * list_.quad_count);
        if (stage.merging == Merging::later && draw.goes_on()) merge_listed(stage);
    }
}

// With several samples, most of a dense mesh's triangles touch a pixel, and few touch more than one of a quad. Returns
// false if the list is better shaded as quads.
bool TileWorker::shade_single_pixels(const Draw& draw, const PixelStage& stage,
                                     const stages::FragmentArguments& arguments) {
    constexpr uint32_t kFewestQuads = 64;
    // A list has at least as many quads as fragments, and many more if its triangles are not tiny.
    if (stage.merging != Merging::later || stage.kill_positions != 0 || stage.shader_writes_depth ||
        list_.quad_count < kFewestQuads || 2 * list_.quad_count > 3 * list_.fragments.size())
        return false;
    const jit::Routine* kernel = stage.shade->for_single_pixels();
    if (!kernel) return false;
    const uint32_t pixels = kernels_.list_pixels(store_, list_);
    if (pixels > 2 * list_.quad_count) return false;
    draw.run_shader(*kernel, &arguments, pixels);

    // No place is less than its number, so from the back the colours can spread out where they lie.
    const uint32_t* places = list_.quads.places[0].data();
    for (int target = 0; target < kMaxColorTargets; ++target) {
        for (int word = 0; word < stage.colors[target].listed_words; ++word) {
            uint32_t* column = list_.quads.colors[target][word][0].data();
            for (uint32_t i = pixels; i-- > 0;) column[places[i]] = column[i];
        }
    }
    return true;
}

const jit::Routine& TileWorker::choose_kernel(const Draw& draw, const PixelStage& stage,
                                              stages::FragmentArguments& arguments) const {
    if (!list_.has_one_triangle) return stage.shade->for_many_triangles();
    arguments.triangle = job_.scene + store_.fragments[list_.fragments.begin].triangle;
    const auto& triangle = *reinterpret_cast<const stages::Triangle*>(arguments.triangle);
    for (int i = 0; i < 3; ++i) arguments.vertices[i] = job_.scene + triangle.vertices[i];
    return stage.shade->for_one(triangle, arguments.vertices, draw.vertex->vertex_bytes);
}

// A multisampled tile is rendered where it lies in memory, so its samples are fetched while the list is shaded.
void TileWorker::prefetch_targets(const PixelStage& stage) {
    for (int target = 0; target < kMaxColorTargets; ++target)
        if (stage.colors[target].enabled)
            kernels_.prefetch_samples(&store_, list_.fragments, surfaces_[target].write());
}

void TileWorker::merge_listed(const PixelStage& stage) {
    if (stage.kill_positions != 0) kernels_.apply_kills(job_, list_, stage.kill_positions);
    if (stage.tests_late) test_late(stage);
    for (int target = 0; target < kMaxColorTargets; ++target)
        if (stage.colors[target].enabled) merge(stage, target);
}

void TileWorker::test_late(const PixelStage& stage) {
    for (size_t i = 0; stage.shader_writes_depth && i < list_.fragments.size(); ++i)
        for (int quad = 0; quad < kBlockQuads; ++quad)
            std::memcpy(&depths_[i][4 * quad], &list_.quads.depths[list_.placements[i].index_of(quad)],
                        sizeof(stages::Quad));
    kernels_.test_late(job_, list_.fragments, stage.shader_writes_depth ? depths_.data() : nullptr);
}

void TileWorker::merge(const PixelStage& stage, int target) {
    const TilePlanes& tile = surfaces_[target].write();
    if (!stage.colors[target].blend) return kernels_.replace(&store_, list_, target, tile);
    transfers_.begin(*stage.colors[target].blend, &list_.quads.colors[target], tile.plane(0), stage.blend_constant);
    kernels_.blend(&store_, list_, tile, transfers_);
}

}  // namespace rastrum::engine

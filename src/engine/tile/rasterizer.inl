// Takes a run of triangles through coverage and the tests, in order.

template <class Sampling>
class Rasterizer {
public:
    explicit Rasterizer(RasterJob& job)
        : job_(job),
          loops_(choose_loops<Sampling>(kind_of(*job.test), job.keeps_fragments || job.counts_samples)),
          can_fill_(DrawableArea<Sampling>(job).can_fill()) {}

    uint64_t run(uint32_t first_triangle, uint64_t triangles) {
        for (; triangles != 0 && has_room(); triangles &= triangles - 1) {
            const uint32_t offset = first_triangle + std::countr_zero(triangles) * job_.triangle_stride;
            const stages::Triangle& triangle = triangle_at(job_.scene, offset);
            const Rect blocks = blocks_of(triangle);
            if (blocks.width() * blocks.height() <= SmallTriangles<Sampling>::kMaxBlocks &&
                (triangle.flags & stages::triangle_flag::kCompact))
                small_.add(job_, offset, blocks);
            else
                draw_large(offset, blocks);
        }
        draw_small();
        return triangles;
    }

private:
    bool has_room() const { return job_.output + small_.block_count() + kTileBlocks < FragmentStore::kCapacity; }

    HWY_INLINE Rect blocks_of(const stages::Triangle& triangle) const {
        const auto first = [](int pixel) { return std::max(pixel, 0) >> 2; };
        const auto end = [](int pixel) { return (std::min(pixel, kTileSize) + 3) >> 2; };
        return {first(triangle.first_x - job_.tile_x), first(triangle.first_y - job_.tile_y),
                end(triangle.end_x - job_.tile_x), end(triangle.end_y - job_.tile_y)};
    }

    HWY_INLINE void draw_small() {
        if (small_.block_count() == 0) return;
        const FragmentRange covered{job_.output, uint32_t(small_.cover(job_, job_.output))};
        accept(loops_.fragments(job_, covered, false, nullptr));
    }

    HWY_NOINLINE void draw_large(uint32_t offset, const Rect& blocks) {
        draw_small();
        const LargeTriangle<Sampling::kPositions> triangle(job_, triangle_at(job_.scene, offset), blocks, can_fill_);
        accept(loops_.large(job_, offset, triangle));
    }

    HWY_INLINE void accept(size_t end) {
        count_samples<Sampling>(job_, {job_.output, uint32_t(end)});
        if (job_.keeps_fragments) job_.output = uint32_t(end);
    }

    RasterJob& job_;
    const TestLoops<Sampling> loops_;
    const bool can_fill_;
    SmallTriangles<Sampling> small_;
};

uint64_t rasterize(RasterJob& job, uint32_t first_triangle, uint64_t triangles) {
    return with_sampling(job, [&](auto sampling) HWY_ATTR {
        return Rasterizer<decltype(sampling)>(job).run(first_triangle, triangles);
    });
}

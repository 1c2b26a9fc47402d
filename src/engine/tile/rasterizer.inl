// Takes triangles through coverage and the tests, in order.

template <class Sampling>
class Rasterizer {
public:
    explicit Rasterizer(RasterJob& job)
        : job_(job),
          loops_(choose_loops<Sampling>(kind_of(*job.test), job.keeps_fragments || job.counts_samples)),
          area_(job),
          can_fill_(area_.can_fill()) {}

    size_t run(std::span<const uint32_t> offsets) {
        const uint32_t *next = offsets.data(), *end = next + offsets.size();
        for (; next != end && has_room(); ++next) {
            prefetch_triangle(job_.scene + next[kTrianglesFetchedAhead]);
            const uint32_t offset = *next;
            if (is_parallelogram(triangle_at(job_.scene, offset)))
                add(offset, parallelograms_, triangles_);
            else
                add(offset, triangles_, parallelograms_);
        }
        draw_small(triangles_);
        draw_small(parallelograms_);
        return next - offsets.data();
    }

private:
    bool has_room() const {
        const size_t pending = triangles_.block_count() + parallelograms_.block_count();
        return job_.output + pending + kTileBlocks < FragmentStore::kCapacity;
    }

    template <int Edges, class Others>
    HWY_INLINE void add(uint32_t offset, SmallTriangles<Sampling, Edges>& alike, Others& others) {
        draw_small(others);
        if (alike.is_full()) draw_small(alike);
        const stages::Triangle& triangle = triangle_at(job_.scene, offset);
        const Rect blocks = blocks_of(triangle);
        if (blocks.width() * blocks.height() <= kMaxSmallBlocks<Sampling> &&
            (triangle.flags & stages::triangle_flag::kCompact))
            return alike.add(job_, offset, blocks);
        draw_small(alike);
        draw_large<Edges>(offset, blocks);
    }

    HWY_INLINE Rect blocks_of(const stages::Triangle& triangle) const {
        const auto first = [](int pixel) { return std::max(pixel, 0) >> 2; };
        const auto end = [](int pixel) { return (std::min(pixel, kTileSize) + 3) >> 2; };
        return {first(triangle.first_x - job_.tile_x), first(triangle.first_y - job_.tile_y),
                end(triangle.end_x - job_.tile_x), end(triangle.end_y - job_.tile_y)};
    }

    template <class Small>
    HWY_INLINE void draw_small(Small& small) {
        if (small.block_count() != 0) test_covered(small.cover(job_, job_.output));
    }

    template <int Edges>
    HWY_NOINLINE void draw_large(uint32_t offset, const Rect& blocks) {
        const stages::Triangle& triangle = triangle_at(job_.scene, offset);
        LargeTriangle<Sampling::kPositions> large(job_, triangle);
        large.template sort_blocks<Edges>(job_, triangle, blocks, can_fill_);
        if (Sampling::kMultisampled || Edges != 3 || !area_.has_every_pixel()) {
            const Fragments<Sampling::kMultisampled> fragments(job_.store);
            size_t end = job_.output;
            for (const int block : large.cut.span()) {
                const auto at_sample = [&](int e, int sample) HWY_ATTR { return large.at_sample(block, e, sample); };
                const Coverage covered = area_.cover(offset, block, large.template edges_in<Edges>(block), at_sample);
                end += fragments.put(end, offset, block, covered);
            }
            test_covered(end);
            large.cut.count = 0;
        }
        if (large.cut.count + large.filled.count != 0) accept(loops_.large(job_, offset, large));
    }

    HWY_INLINE void test_covered(size_t end) {
        if (end != job_.output) accept(loops_.fragments(job_, {job_.output, uint32_t(end)}, false, nullptr));
    }

    HWY_INLINE void accept(size_t end) {
        count_samples<Sampling>(job_, {job_.output, uint32_t(end)});
        if (job_.keeps_fragments) job_.output = uint32_t(end);
    }

    RasterJob& job_;
    const TestLoops<Sampling> loops_;
    const DrawableArea<Sampling> area_;
    const bool can_fill_;
    SmallTriangles<Sampling, 3> triangles_;
    SmallTriangles<Sampling, 4> parallelograms_;
};

size_t rasterize(RasterJob& job, std::span<const uint32_t> triangles) {
    return with_sampling(job,
                         [&](auto sampling) HWY_ATTR { return Rasterizer<decltype(sampling)>(job).run(triangles); });
}

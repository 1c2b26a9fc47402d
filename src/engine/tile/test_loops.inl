// The loops that take covered blocks through the tests. Each is small and does one thing, so that it stays in
// registers.

// For each row of blocks, a bit for each that a triangle covers whole.
struct FilledBlocks {
    std::array<uint16_t, kBlocksPerRow> rows;
    int first_row, last_row;
};

HWY_INLINE const stages::Triangle& triangle_at(const std::byte* scene, uint32_t offset) {
    return *reinterpret_cast<const stages::Triangle*>(scene + offset);
}

// Writes a fragment at `output`, and returns the place for the next, which is the same if this one is empty.
HWY_INLINE Fragment* emit(Fragment* output, uint32_t triangle, int block, const Coverage& coverage) {
    *output = {triangle, uint16_t(block), coverage.pixels, coverage.samples};
    return output + (coverage.pixels != 0);
}

// Tests fragments where they lie, and returns their new end. After shading, those that fail keep their places.
template <int Positions, TestKind Kind>
Fragment* test_fragments(const RasterJob& job, std::span<Fragment> fragments, bool is_late,
                         const BlockDepths* written) {
    if (Kind == TestKind::none) return fragments.data() + fragments.size();
    BlockTester<Positions, Kind> tester(job);
    const std::byte* scene = job.scene;
    const int tile_x = job.tile_x, tile_y = job.tile_y;
    Fragment* output = fragments.data();
    for (const Fragment fragment : fragments) {
        const stages::Triangle& triangle = triangle_at(scene, fragment.triangle);
        tester.face(triangle);
        DepthPlane<Positions> plane(triangle, tile_x, tile_y);
        plane.enter_row(fragment.block / kBlocksPerRow);
        plane.enter_column(fragment.block % kBlocksPerRow);
        const Coverage passed = tester.test(fragment.block, fragment.samples, [&](int sample, int vector) HWY_ATTR {
            if (Kind == TestKind::general && written)
                return hn::BitCast(Floats(), load_vector(written->data(), vector));
            return plane(sample, vector);
        });
        Fragment* next = emit(output, fragment.triangle, fragment.block, passed);
        output = is_late ? output + 1 : next;
        if (Kind == TestKind::general && written) ++written;
    }
    return output;
}

template <int Positions, TestKind Kind, bool Emits>
Fragment* test_filled(const RasterJob& job, uint32_t triangle, const FilledBlocks& filled, Fragment* output) {
    BlockTester<Positions, Kind> tester(job);
    tester.face(triangle_at(job.scene, triangle));
    DepthPlane<Positions> plane(triangle_at(job.scene, triangle), job.tile_x, job.tile_y);
    for (int row = filled.first_row; row <= filled.last_row; ++row) {
        // A triangle is convex, so the blocks are next to each other.
        const uint32_t columns = filled.rows[row];
        const int end = std::bit_width(columns);
        plane.enter_row(row);
        for (int column = std::countr_zero(columns); column < end; ++column) {
            const int block = row * kBlocksPerRow + column;
            plane.enter_column(column);
            const Coverage passed = tester.test(block, WholeBlock(), plane);
            if (Emits) output = emit(output, triangle, block, passed);
        }
    }
    return output;
}

struct TestLoops {
    decltype(&test_fragments<1, TestKind::none>) fragments;
    decltype(&test_filled<1, TestKind::none, true>) filled;
};

template <int Positions, TestKind Kind>
TestLoops loops_of(bool emits) {
    constexpr bool kOftenDepthOnly = Positions == 1 && (Kind == TestKind::write_unorm || Kind == TestKind::write_float);
    return {test_fragments<Positions, Kind>,
            emits ? test_filled<Positions, Kind, true> : test_filled<Positions, Kind, !kOftenDepthOnly>};
}

template <int Positions>
TestLoops choose_loops(TestKind kind, bool emits) {
    // The portable target has the general loops only, so every comparison with it tests the special ones.
    if constexpr (HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3) {
        switch (kind) {
            case TestKind::none: return loops_of<Positions, TestKind::none>(emits);
            case TestKind::read_unorm: return loops_of<Positions, TestKind::read_unorm>(emits);
            case TestKind::write_unorm: return loops_of<Positions, TestKind::write_unorm>(emits);
            case TestKind::read_float: return loops_of<Positions, TestKind::read_float>(emits);
            case TestKind::write_float: return loops_of<Positions, TestKind::write_float>(emits);
            case TestKind::general: break;
        }
    }
    return loops_of<Positions, TestKind::general>(emits);
}

// Calls `function` with the job's number of positions as a constant.
template <class Function>
HWY_INLINE auto with_positions(const RasterJob& job, Function function) {
    switch (job.raster->positions) {
        case 1: return function(std::integral_constant<int, 1>());
        case 2: return function(std::integral_constant<int, 2>());
        case 4: return function(std::integral_constant<int, 4>());
        default: return function(std::integral_constant<int, 8>());
    }
}

HWY_INLINE void count_samples(RasterJob& job, std::span<const Fragment> fragments) {
    if (!job.counts_samples) return;
    for (const Fragment& fragment : fragments) job.samples_passed += fragment.samples.count();
}

void test_late(RasterJob& job, std::span<Fragment> fragments, const BlockDepths* depths) {
    const TestKind kind = depths ? TestKind::general : kind_of(*job.test);
    const TestLoops loops =
        with_positions(job, [&](auto positions) HWY_ATTR { return choose_loops<positions()>(kind, true); });
    loops.fragments(job, fragments, true, depths);
    count_samples(job, fragments);
}

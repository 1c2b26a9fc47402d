// The loops that take covered blocks through the tests. Each is small and does one thing, so that it stays in
// registers.

// Tests fragments where they lie, and returns their new end. After shading, those that fail keep their places.
template <class Sampling, TestKind Kind>
HWY_NOINLINE size_t test_fragments(const RasterJob& job, FragmentRange range, bool is_late,
                                   const BlockDepths* written) {
    if (Kind == TestKind::none) return range.end;
    BlockTester<Sampling, Kind> tester(job);
    const Fragments<Sampling::kMultisampled> fragments(job.store);
    const std::byte* scene = job.scene;
    const int tile_x = job.tile_x, tile_y = job.tile_y;
    size_t output = range.begin;
    for (size_t i = range.begin; i < range.end; ++i) {
        const Fragment& fragment = fragments[i];
        const stages::Triangle& triangle = triangle_at(scene, fragment.triangle);
        tester.face(triangle);
        DepthPlane<Sampling::kPositions> plane(triangle, tile_x, tile_y);
        plane.enter(fragment.block);
        const Coverage passed =
            tester.test(fragment.block, fragments.coverage(i), [&](int sample, int vector) HWY_ATTR {
                if (Kind == TestKind::general && written) return load_floats(written[i - range.begin].data(), vector);
                return plane(sample, vector);
            });
        output += fragments.put(output, fragment.triangle, fragment.block, passed) | size_t{is_late};
    }
    return output;
}

// Tests a large triangle's filled blocks, and returns the end of their fragments. With one sample and three edges it
// takes the cut blocks too, whose coverage then stays in vectors on its way into the tests.
template <class Sampling, TestKind Kind, bool Emits>
size_t test_large(const RasterJob& job, uint32_t offset, const LargeTriangle<Sampling::kPositions>& large) {
    const Fragments<Sampling::kMultisampled> fragments(job.store);
    size_t output = job.output;
    BlockTester<Sampling, Kind> tester(job);
    tester.face(triangle_at(job.scene, offset));
    DepthPlane<Sampling::kPositions> plane(triangle_at(job.scene, offset), job.tile_x, job.tile_y);
    const auto test = [&](int block, const auto& covered) HWY_ATTR __attribute__((always_inline)) {
        plane.enter(large.depths[block]);
        const Coverage passed = tester.test(block, covered, plane);
        if (Emits) output += fragments.put(output, offset, block, passed);
    };
    if constexpr (!Sampling::kMultisampled) {
        for (const int block : large.cut.span()) {
            const auto at_sample = [&](int e, int sample) HWY_ATTR { return large.at_sample(block, e, sample); };
            SignsOutside outside{};
#pragma GCC unroll 2
            for (int v = 0; v < kVectors; ++v)
                outside.signs[v] = large.template edges_in<3>(block).signs(at_sample, 0, v);
            test(block, outside);
        }
    }
    for (const int block : large.filled.span()) test(block, WholeBlock());
    return output;
}

template <class Sampling>
struct TestLoops {
    decltype(&test_fragments<Sampling, TestKind::general>) fragments;
    decltype(&test_large<Sampling, TestKind::general, true>) large;
};

template <class Sampling, TestKind Kind>
TestLoops<Sampling> loops_of(bool emits) {
    constexpr bool kOftenDepthOnly =
        !Sampling::kMultisampled && (Kind == TestKind::write_unorm || Kind == TestKind::write_float);
    return {test_fragments<Sampling, Kind>,
            emits ? test_large<Sampling, Kind, true> : test_large<Sampling, Kind, !kOftenDepthOnly>};
}

template <class Sampling>
TestLoops<Sampling> choose_loops(TestKind kind, bool emits) {
    // The portable target has the general loops only, so every comparison with it tests the special ones.
    if constexpr (HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3) {
        switch (kind) {
            case TestKind::none: return loops_of<Sampling, TestKind::none>(emits);
            case TestKind::read_unorm: return loops_of<Sampling, TestKind::read_unorm>(emits);
            case TestKind::write_unorm: return loops_of<Sampling, TestKind::write_unorm>(emits);
            case TestKind::read_float: return loops_of<Sampling, TestKind::read_float>(emits);
            case TestKind::write_float: return loops_of<Sampling, TestKind::write_float>(emits);
            case TestKind::general: break;
        }
    }
    return loops_of<Sampling, TestKind::general>(emits);
}

template <class Sampling>
HWY_INLINE void count_samples(RasterJob& job, FragmentRange range) {
    if (!job.counts_samples) return;
    const Fragments<Sampling::kMultisampled> fragments(job.store);
    for (size_t i = range.begin; i < range.end; ++i) job.samples_passed += fragments.coverage(i).samples.count();
}

void test_late(RasterJob& job, FragmentRange range, const BlockDepths* depths) {
    with_sampling(job, [&](auto sampling) HWY_ATTR {
        using Sampling = decltype(sampling);
        choose_loops<Sampling>(depths ? TestKind::general : kind_of(*job.test), true)
            .fragments(job, range, true, depths);
        count_samples<Sampling>(job, range);
    });
}

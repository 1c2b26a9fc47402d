// From the results that a fragment kernel has listed to the tile.

// For each set of quads, Placement::index_of from 0.
inline constexpr auto kQuadIndices = make_table<16>([](int quads) {
    return make_table<kBlockQuads>([quads](int quad) { return uint8_t(Placement{0, uint8_t(quads)}.index_of(quad)); });
});

// Calls `visit(index in the store, fragment, its coverage, its placement)`.
template <bool Multisampled, class Visit>
HWY_INLINE void for_each_listed(FragmentStore* store, const ShadedList& list, Visit visit) {
    const Fragments<Multisampled> fragments(store);
    const FragmentRange range = list.fragments;
    for (size_t i = range.begin; i < range.end; ++i)
        visit(i, Fragment(fragments[i]), fragments.coverage(i), list.placements[i - range.begin]);
}

template <bool Multisampled>
void kill_samples(FragmentStore* store, const ShadedList& list, int positions) {
    const auto kill = [&](size_t index, Fragment fragment, const Coverage& covered, Placement placement) HWY_ATTR {
        const auto living = [&](int sample) HWY_ATTR {
            uint32_t pixels = 0;
#pragma GCC unroll 4
            for (int quad = 0; quad < kBlockQuads; ++quad) {
                const uint32_t samples = list.quads.samples[placement.first + kQuadIndices[placement.quads][quad]][0];
                pixels |= (samples >> 4 * sample & 0xf) << 4 * quad;
            }
            return PixelMask(pixels);
        };
        const bool by_sample = Multisampled && positions > 1;
        SampleMasks alive = by_sample ? SampleMasks() : SampleMasks::repeat(living(0));
        for (int sample = 0; by_sample && sample < positions; ++sample) alive.add(sample, living(sample));
        Fragments<Multisampled>(store).put(index, fragment.triangle, fragment.block,
                                           coverage_of(covered.samples & alive));
    };
    for_each_listed<Multisampled>(store, list, kill);
}

void apply_kills(const RasterJob& job, const ShadedList& list, int positions) {
    (job.raster->samples > 1 ? kill_samples<true> : kill_samples<false>)(job.store, list, positions);
}

// The pixels that have some samples but not all.
HWY_INLINE PixelMask partly_covered(const Coverage& covered, SampleMasks every_sample) {
    return covered.pixels & every_sample.without(covered.samples).pixels_with_any();
}

void prefetch_samples(FragmentStore* store, FragmentRange range, const TilePlanes& tile) {
    const SampleMasks every_sample = all_samples(tile.samples());
    for (size_t i = range.begin; i < range.end; ++i) {
        const int block = store->fragments[i].block;
        // A block that is split already has been fetched.
        if (tile.split()[block] != 0 || partly_covered(Fragments<true>(store).coverage(i), every_sample) == 0) continue;
        for (int plane = tile.words(); plane < tile.words() * tile.samples(); ++plane)
            __builtin_prefetch(tile.block(0, block, plane), 1, 2);
    }
}

// The lanes from `first` of a block whose quads are packed in a column. Those of a missing quad hold anything.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_listed(Tag tag, const stages::QuadColumn& column, Placement placement, int first) {
    constexpr int kCount = int(hn::MaxLanes(Tag()));
    if constexpr (kCount <= 4) {
        const stages::Quad& quad = column[placement.first + kQuadIndices[placement.quads][first / 4]];
        return hn::Load(tag, reinterpret_cast<const int32_t*>(quad.data()) + first % 4);
    } else {
        const hn::Half<Tag> half;
        return Combine(tag, load_listed(half, column, placement, first + kCount / 2),
                       load_listed(half, column, placement, first));
    }
}

HWY_INLINE void copy_block(const stages::QuadColumn& column, Placement placement, PixelMask pixels, uint32_t* block) {
#pragma GCC unroll 2
    for (int v = 0; v < kVectors; ++v) {
        const IntVector shaded = load_listed(Ints(), column, placement, v * kLanes);
        store_vector(hn::IfThenElse(mask_of(pixels, v), shaded, load_vector(block, v)), block, v);
    }
}

// Gives every sample of a vector's pixels storage of its own, and passes each through `change(sample, value)`.
template <int Samples, class Change>
HWY_INLINE void change_samples(const TilePlanes& tile, int block, int word, int v, Change change) {
    const IntMask is_split = mask_of(tile.split()[block], v);
    uint32_t* place = tile.block(0, block, word);
    const IntVector first = load_vector(place, v);
    store_vector(change(0, first), place, v);
#pragma GCC unroll 8
    for (int sample = 1; sample < Samples; ++sample) {
        place += tile.words() * kPlaneWords;
        store_vector(change(sample, hn::IfThenElse(is_split, load_vector(place, v), first)), place, v);
    }
}

template <int Samples>
HWY_FLATTEN void replace_samples(FragmentStore* store, const ShadedList& list, int target, const TilePlanes& planes) {
    const TilePlanes tile = planes;
    const auto copy = [&](size_t, Fragment fragment, const Coverage& covered, Placement placement) HWY_ATTR {
        const PixelMask partial = Samples > 1 ? partly_covered(covered, all_samples(Samples)) : 0;
        for (int word = 0; word < tile.words(); ++word) {
            const stages::QuadColumn& column = list.quads.colors[target][word];
            if (partial == 0) {
                copy_block(column, placement, covered.pixels, tile.block(0, fragment.block, word));
                continue;
            }
            for_each_vector_with(covered.pixels, [&](int v) HWY_ATTR {
                const IntVector shaded = load_listed(Ints(), column, placement, v * kLanes);
                change_samples<Samples>(tile, fragment.block, word, v, [&](int sample, IntVector old) HWY_ATTR {
                    return hn::IfThenElse(mask_of(covered.samples[sample], v), shaded, old);
                });
            });
        }
        if (Samples > 1) tile.split()[fragment.block] = (tile.split()[fragment.block] & ~covered.pixels) | partial;
    };
    for_each_listed<(Samples > 1)>(store, list, copy);
}

template <int Samples>
HWY_FLATTEN void blend_samples(FragmentStore* store, const ShadedList& list, const TilePlanes& planes,
                               TransferList& transfers) {
    const TilePlanes tile = planes;
    const auto split = [&](size_t, Fragment fragment, const Coverage& covered, Placement) HWY_ATTR {
        const PixelMask unsplit = partly_covered(covered, all_samples(Samples)) & ~tile.split()[fragment.block];
        if (unsplit == 0) return;
        for (int word = 0; word < tile.words(); ++word)
            for_each_vector_with(unsplit, [&](int v) HWY_ATTR {
                change_samples<Samples>(tile, fragment.block, word, v, [](int, IntVector old) HWY_ATTR { return old; });
            });
        tile.split()[fragment.block] |= unsplit;
    };
    // Every pixel is split first, since the list is blended only later.
    if (Samples > 1) for_each_listed<true>(store, list, split);

    const uint32_t sample_bytes = tile.words() * kPlaneBytes;
    const auto add = [&](size_t, Fragment fragment, const Coverage& covered, Placement placement) HWY_ATTR {
        if (fragment.pixels == 0) return;
        const uint32_t source = placement.first * sizeof(stages::Quad), target = fragment.block * kBlockBytes;
        transfers.keep_apart(fragment.block, fragment.pixels);
        transfers.add_packed(placement.quads, covered.samples[0], source, target);
        const PixelMask own = Samples > 1 ? tile.split()[fragment.block] & fragment.pixels : 0;
        for (int sample = 1; own != 0 && sample < Samples; ++sample)
            transfers.add_packed(placement.quads, covered.samples[sample] & own, source,
                                 target + sample * sample_bytes);
        transfers.note_block(fragment.block);
    };
    for_each_listed<(Samples > 1)>(store, list, add);
    transfers.finish();
}

void replace(FragmentStore* store, const ShadedList& list, int target, const TilePlanes& tile) {
    constexpr std::array kLoops{replace_samples<1>, replace_samples<2>, replace_samples<4>, replace_samples<8>};
    kLoops[std::countr_zero(0U + tile.samples())](store, list, target, tile);
}

void blend(FragmentStore* store, const ShadedList& list, const TilePlanes& tile, TransferList& transfers) {
    constexpr std::array kLoops{blend_samples<1>, blend_samples<2>, blend_samples<4>, blend_samples<8>};
    kLoops[std::countr_zero(0U + tile.samples())](store, list, tile, transfers);
}

// From tested fragments to the fragment kernel's list, and from its results to the tile.

// Walks back from the last fragment, gathering the samples that opaque ones will replace.
template <bool Multisampled>
void remove_hidden_samples(std::span<FragmentGroup> groups) {
    std::array<std::conditional_t<Multisampled, SampleMasks, PixelMask>, kTileBlocks> hidden{};
    for (FragmentGroup* group = groups.data() + groups.size(); group != groups.data();) {
        --group;
        const PixelMask hides = group->draw->pixel->hides ? kWholeBlock : 0;
        Fragment* kept = group->end;
        for (const Fragment *next = group->end, *begin = group->begin; next != begin;) {
            const Fragment& fragment = *--next;
            auto& under = hidden[fragment.block];
            Coverage seen;
            if constexpr (Multisampled) {
                seen = coverage_of(fragment.samples.without(under));
                under = under | (seen.samples & SampleMasks::repeat(hides));
            } else {
                seen = coverage_of(all_samples(1), fragment.pixels & ~under);
                under |= seen.pixels & hides;
            }
            emit(kept - 1, fragment.triangle, fragment.block, seen);
            kept -= seen.pixels != 0;
        }
        group->begin = kept;
    }
}

void remove_hidden(std::span<FragmentGroup> groups, int samples) {
    samples > 1 ? remove_hidden_samples<true>(groups) : remove_hidden_samples<false>(groups);
}

constexpr int32_t pack_pixel(int x, int y) { return x | y << 16; }

// For each set of quads, their pixels from the block's corner.
alignas(64) inline constexpr auto kListedPixels = make_table<16 * kBlockPixels>([](int i) {
    const int pixel = 4 * nth_quad(i / kBlockPixels, i / 4 % kBlockQuads) + i % 4;
    return pack_pixel(x_in_block(pixel), y_in_block(pixel));
});
inline constexpr auto kBlockCorners = make_table<kTileBlocks>(
    [](int block) { return kBlockSize * pack_pixel(block % kBlocksPerRow, block / kBlocksPerRow); });

// For each set of quads, Placement::index_of from 0.
inline constexpr auto kQuadIndices = make_table<16>([](int quads) {
    return make_table<kBlockQuads>([quads](int quad) { return uint8_t(Placement{0, uint8_t(quads)}.index_of(quad)); });
});

HWY_INLINE IntVector in_each_quad(const int32_t* four, int vector) {
    return kLanes >= 4 ? hn::LoadDup128(Ints(), four) : splat(four[vector % 4]);
}

// Four quads are written for each fragment, and the next overwrites those that it did not need.
void list_quads(const RasterJob& job, std::span<Fragment> fragments, ShadedList& list) {
    constexpr uint32_t kGroup = ir::kLaneGroup / 4;
    const std::byte* vertices = job.scene + offsetof(stages::Triangle, vertices);
    const int32_t tile_corner = pack_pixel(job.tile_x, job.tile_y);
    auto* triangles = reinterpret_cast<int32_t*>(list.quads.triangles.data());
    auto* pixels = reinterpret_cast<int32_t*>(list.quads.pixels.data());
    size_t count = 0, taken = 0;
    for (; taken < fragments.size() && count + kBlockQuads < stages::kListQuads; ++taken) {
        const Fragment& fragment = fragments[taken];
        const uint32_t quads = quads_with_any(fragment.pixels);
        const auto* triangle = reinterpret_cast<const int32_t*>(vertices + fragment.triangle);
        const IntVector corner = splat(tile_corner + kBlockCorners[fragment.block]);
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) {
            hn::StoreU(in_each_quad(triangle, v), Ints(), triangles + 4 * count + v * kLanes);
            hn::StoreU(hn::Add(load_vector(&kListedPixels[quads * kBlockPixels], v), corner), Ints(),
                       pixels + 4 * count + v * kLanes);
        }
        list.placements[taken] = {uint8_t(count), uint8_t(quads)};
        count += std::popcount(quads);
    }
    list.fragments = fragments.first(taken);
    list.quad_count = uint32_t(count);
    for (; count % kGroup != 0; ++count) {
        list.quads.triangles[count] = list.quads.triangles[0];
        list.quads.pixels[count] = list.quads.pixels[0];
    }
}

void apply_kills(ShadedList& list, int positions) {
    for (size_t i = 0; i < list.fragments.size(); ++i) {
        const Placement placement = list.placements[i];
        const auto living = [&](int sample) HWY_ATTR {
            uint32_t pixels = 0;
#pragma GCC unroll 4
            for (int quad = 0; quad < kBlockQuads; ++quad) {
                const uint32_t samples = list.quads.samples[placement.first + kQuadIndices[placement.quads][quad]][0];
                pixels |= (samples >> 4 * sample & 0xf) << 4 * quad;
            }
            return PixelMask(pixels);
        };
        SampleMasks alive = positions == 1 ? SampleMasks::repeat(living(0)) : SampleMasks();
        for (int sample = 0; positions > 1 && sample < positions; ++sample) alive.add(sample, living(sample));
        Fragment& fragment = list.fragments[i];
        emit(&fragment, fragment.triangle, fragment.block, coverage_of(fragment.samples & alive));
    }
}

// The pixels of a fragment that have some samples but not all.
HWY_INLINE PixelMask partly_covered(const Fragment& fragment, SampleMasks every_sample) {
    return fragment.pixels & every_sample.without(fragment.samples).pixels_with_any();
}

HWY_INLINE void copy_block(const stages::QuadColumn& column, Placement placement, PixelMask pixels, uint32_t* block) {
    const stages::Quad* quads = &column[placement.first];
    if (pixels != kWholeBlock) {
        const auto& indices = kQuadIndices[placement.quads];
        return write_block(block, pixels, [&](int quad) { return load_quad(quads[indices[quad]].data()); });
    }
#pragma GCC unroll 2
    for (int v = 0; v < kVectors; ++v)
        store_vector(hn::LoadU(Ints(), reinterpret_cast<const int32_t*>(quads) + v * kLanes), block, v);
}

void replace_samples(const ShadedList& list, int target, const TilePlanes& planes) {
    const TilePlanes tile = planes;
    const SampleMasks every_sample = all_samples(tile.samples());
    const Placement* placement = list.placements.data();
    for (const Fragment fragment : list.fragments) {
        const PixelMask partial = partly_covered(fragment, every_sample);
        if (partial != 0) split_pixels(tile, fragment.block, partial);
        tile.split()[fragment.block] &= ~fragment.pixels | partial;
        for (int sample = 0; sample < (partial != 0 ? tile.samples() : 1); ++sample)
            for (int word = 0; word < tile.words(); ++word)
                copy_block(list.quads.colors[target][word], *placement, fragment.samples[sample],
                           tile.block(sample, fragment.block, word));
        ++placement;
    }
}

void replace(const ShadedList& list, int target, const TilePlanes& tile) {
    if (tile.samples() > 1) return replace_samples(list, target, tile);
    for (int word = 0; word < tile.words(); ++word) {
        uint32_t* plane = tile.plane(0, word);
        const stages::QuadColumn& column = list.quads.colors[target][word];
        const Placement* placement = list.placements.data();
        for (const Fragment& fragment : list.fragments)
            copy_block(column, *placement++, fragment.pixels, plane + fragment.block * kBlockPixels);
    }
}

void blend(const ShadedList& list, const TilePlanes& planes, TransferList& transfers) {
    constexpr uint32_t kBlockBytes = kBlockQuads * sizeof(QuadVector);
    const TilePlanes tile = planes;
    // Every pixel is split first, since the list is blended only later.
    if (tile.samples() > 1) {
        const SampleMasks every_sample = all_samples(tile.samples());
        for (const Fragment& fragment : list.fragments)
            split_pixels(tile, fragment.block, partly_covered(fragment, every_sample));
    }
    const uint32_t sample_bytes = tile.words() * kPlaneBytes;
    const Placement* placement = list.placements.data();
    for (const Fragment& fragment : list.fragments) {
        const auto [first, quads] = *placement++;
        if (fragment.pixels == 0) continue;
        const uint32_t source = first * sizeof(stages::Quad), target = fragment.block * kBlockBytes;
        transfers.keep_apart(fragment.block, fragment.pixels);
        transfers.add_packed(quads, fragment.samples[0], source, target);
        const PixelMask split = tile.samples() > 1 ? tile.split()[fragment.block] & fragment.pixels : 0;
        for (int sample = 1; split != 0 && sample < tile.samples(); ++sample)
            transfers.add_packed(quads, fragment.samples[sample] & split, source, target + sample * sample_bytes);
        transfers.note_block(fragment.block);
    }
    transfers.finish();
}

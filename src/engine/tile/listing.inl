// From tested fragments to the fragment kernel's list.

// Walks back from the last fragment, gathering the samples that opaque ones will replace.
template <bool Multisampled>
bool remove_hidden_samples(FragmentStore* store, std::span<FragmentGroup> groups) {
    const Fragments<Multisampled> fragments(store);
    std::array<std::conditional_t<Multisampled, SampleMasks, PixelMask>, kTileBlocks> hidden{};
    for (FragmentGroup* group = groups.data() + groups.size(); group != groups.data();) {
        --group;
        const PixelMask hides = group->stage->hides ? kWholeBlock : 0;
        size_t kept = group->range.end;
        for (size_t next = kept, begin = group->range.begin; next != begin;) {
            const Fragment fragment = fragments[--next];
            auto& under = hidden[fragment.block];
            Coverage seen;
            if constexpr (Multisampled) {
                seen = coverage_of(fragments.coverage(next).samples.without(under));
                under = under | (seen.samples & SampleMasks::repeat(hides));
            } else {
                seen = coverage_of(all_samples(1), fragment.pixels & ~under);
                under |= seen.pixels & hides;
            }
            kept -= fragments.put(kept - 1, fragment.triangle, fragment.block, seen);
        }
        group->range.begin = uint32_t(kept);
    }
    if constexpr (Multisampled)
        return false;
    else
        return std::reduce(hidden.begin(), hidden.end(), kWholeBlock, std::bit_and<PixelMask>()) == kWholeBlock;
}

bool remove_hidden(FragmentStore* store, std::span<FragmentGroup> groups, int samples) {
    return samples > 1 ? remove_hidden_samples<true>(store, groups) : remove_hidden_samples<false>(store, groups);
}

// For each set of quads, something of each of their pixels.
template <class Function>
constexpr auto for_listed_pixels(Function of_pixel) {
    return make_table<16 * kBlockPixels>(
        [=](int i) { return int32_t(of_pixel(4 * nth_quad(i / kBlockPixels, i / 4 % kBlockQuads) + i % 4)); });
}

alignas(64) inline constexpr auto kListedPixels = for_listed_pixels([](int i) {
    return x_in_block(i) | y_in_block(i) << 8;
});
alignas(64) inline constexpr auto kListedPlaces = for_listed_pixels([](int i) { return i * sizeof(uint32_t); });
alignas(64) inline constexpr auto kListedShifts = for_listed_pixels([](int i) { return 31 - i; });
inline constexpr auto kBlockCorners = make_table<kTileBlocks>(
    [](int block) { return kBlockSize * (block % kBlocksPerRow | block / kBlocksPerRow << 8); });

HWY_INLINE IntVector in_each_quad(const int32_t* four, int vector) {
    return kLanes >= 4 ? hn::LoadDup128(Ints(), four) : splat(four[vector % 4]);
}

template <bool OneTriangle, Merging Merge>
class QuadLister {
public:
    QuadLister(const RasterJob& job, ShadedList& list) : scene_(job.scene), list_(list) {}

    HWY_INLINE bool has_room() const { return count_ + kBlockQuads + kGroupQuads <= stages::kListQuads; }

    HWY_INLINE void add(Fragment fragment, size_t index) {
        if (kKeepsApart && list_.groups.clashes(fragment.block, fragment.pixels, count_)) pad();
        // A large triangle's filled blocks come together, so there this branch is easy to predict.
        if (OneTriangle && fragment.pixels == kWholeBlock) return add_quads(fragment, index, true);
        add_quads(fragment, index, false);
    }

    HWY_INLINE void finish(FragmentRange taken) {
        list_.quad_count = uint32_t(count_);
        pad();
        if (kKeepsApart) list_.groups.restart(count_);
        list_.fragments = taken;
        list_.has_one_triangle = OneTriangle;
    }

private:
    static constexpr bool kKeepsApart = !OneTriangle && Merge == Merging::blends;

    const int32_t* vertices_of(Fragment fragment) const {
        return reinterpret_cast<const int32_t*>(scene_ + fragment.triangle + offsetof(stages::Triangle, vertices));
    }

    // Four quads are written for each fragment, and the next overwrites those that it did not need.
    HWY_INLINE void add_quads(Fragment fragment, size_t index, bool is_whole) {
        const uint32_t quads = is_whole ? 0xf : quads_with_any(fragment.pixels);
        const auto put = [&](stages::QuadColumn& column, int v, IntVector value) HWY_ATTR {
            hn::StoreU(value, Ints(), reinterpret_cast<int32_t*>(&column[count_]) + v * kLanes);
        };
#pragma GCC unroll 2
        for (int v = 0; v < kVectors; ++v) {
            const auto listed = [&](const auto& table)
                                    HWY_ATTR { return load_vector(&table[quads * kBlockPixels], v); };
            IntVector pixels = hn::Add(listed(kListedPixels), splat(kBlockCorners[fragment.block]));
            if (Merge != Merging::later) {
                const IntVector covered =
                    is_whole ? splat(-1) : hn::Shl(splat(int32_t{fragment.pixels}), listed(kListedShifts));
                pixels = hn::OrAnd(pixels, covered, hn::SignBit(Ints()));
                put(list_.quads.places, v, hn::Add(listed(kListedPlaces), splat(fragment.block * kBlockBytes)));
            }
            put(list_.quads.pixels, v, pixels);
            if (!OneTriangle) put(list_.quads.triangles, v, in_each_quad(vertices_of(fragment), v));
        }
        if (!OneTriangle) __builtin_prefetch(scene_ + vertices_of(fragment)[0]);
        if (Merge == Merging::later) list_.placements[index] = {uint8_t(count_), uint8_t(quads)};
        count_ += std::popcount(quads);
        if (kKeepsApart) list_.groups.note_block(fragment.block, count_);
    }

    // Fills the lane group with a real quad's inputs, which keep the shader as tame as it is there. They cover nothing.
    HWY_INLINE void pad() {
        stages::QuadList& quads = list_.quads;
        const QuadVector triangle = load_quad(quads.triangles[0].data());
        const QuadVector pixels = load_quad(quads.pixels[0].data()) & 0xffff;
#pragma GCC unroll 3
        for (size_t i = count_; i < count_ + kGroupQuads - 1; ++i) {
            if (!OneTriangle) store_quad(quads.triangles[i].data(), triangle);
            store_quad(quads.pixels[i].data(), pixels);
            if (Merge != Merging::later)
                store_quad(quads.places[i].data(), QuadVector{} + uint32_t{stages::kSpareBlocksOffset});
        }
        count_ = round_up<size_t>(count_, kGroupQuads);
    }

    const std::byte* scene_;
    ShadedList& list_;
    size_t count_ = 0;
};

// With fewer fragments than this, a list of its own costs a triangle more than it saves.
inline constexpr size_t kFragmentsWorthAList = 8;

HWY_INLINE bool starts_long_run(const Fragment* fragments, size_t index, size_t end) {
    const size_t last = index + kFragmentsWorthAList - 1;
    return last < end && fragments[last].triangle == fragments[index].triangle;
}

template <bool OneTriangle, Merging Merge>
void list_some(const RasterJob& job, FragmentRange range, ShadedList& list) {
    const Fragment* fragments = job.store->fragments.data();
    const uint32_t first_triangle = fragments[range.begin].triangle;
    QuadLister<OneTriangle, Merge> lister(job, list);
    size_t next = range.begin;
    do {
        lister.add(fragments[next], next - range.begin);
        ++next;
    } while (next < range.end && lister.has_room() &&
             (OneTriangle ? fragments[next].triangle == first_triangle : !starts_long_run(fragments, next, range.end)));
    lister.finish({range.begin, uint32_t(next)});
}

void list_quads(const RasterJob& job, FragmentRange range, Merging merging, ShadedList& list) {
    if (starts_long_run(job.store->fragments.data(), range.begin, range.end)) {
        if (merging == Merging::later) return list_some<true, Merging::later>(job, range, list);
        return list_some<true, Merging::replaces>(job, range, list);
    }
    switch (merging) {
        case Merging::later: return list_some<false, Merging::later>(job, range, list);
        case Merging::replaces: return list_some<false, Merging::replaces>(job, range, list);
        case Merging::blends: return list_some<false, Merging::blends>(job, range, list);
    }
}

uint32_t list_pixels(const FragmentStore& store, ShadedList& list) {
    alignas(64) static constexpr auto kLanesOfSetBits =
        make_table<64>([](int i) { return uint32_t(nth_quad(i / 4, i % 4)); });
    uint32_t* places = list.quads.places[0].data();
    size_t count = 0;
    uint32_t first = 0;
    for (const Fragment fragment : std::span(store.fragments).subspan(list.fragments.begin, list.fragments.size())) {
#pragma GCC unroll 4
        for (int quad = 0; quad < kBlockQuads; ++quad) {
            const uint32_t pixels = pixels_of_quad(fragment.pixels, quad);
            store_quad(places + count, load_quad(&kLanesOfSetBits[4 * pixels]) + first);
            count += std::popcount(pixels);
            first += pixels != 0 ? 4 : 0;
        }
    }
    std::fill(places + count, places + round_up<size_t>(count, ir::kLaneGroup), places[0]);
    return uint32_t(count);
}

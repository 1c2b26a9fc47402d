// What the rasteriser leaves for shading.
#pragma once

#include <array>
#include <cstdint>

#include "engine/commands.h"
#include "engine/tile_layout.h"

namespace rastrum::engine {

// The samples of one block that one triangle covers and that have passed the tests so far. Those of one triangle are
// next to each other.
struct Fragment {
    uint32_t triangle;
    uint16_t block;
    PixelMask pixels;  // Those with any sample.
};

struct FragmentStore {
    static constexpr uint32_t kCapacity = 4096;

    std::array<Fragment, kCapacity> fragments;
    std::array<SampleMasks, kCapacity> samples;  // Only for a multisampled framebuffer.
};

// Places in a FragmentStore.
struct FragmentRange {
    uint32_t begin = 0, end = 0;

    uint32_t size() const { return end - begin; }
    bool empty() const { return begin == end; }
};

// The fragments that one draw made.
struct FragmentGroup {
    const Draw* draw;
    const PixelStage* stage;
    FragmentRange range;
};

struct Coverage {
    SampleMasks samples;
    PixelMask pixels;  // Those with any sample.
};

constexpr Coverage coverage_of(SampleMasks samples) { return {samples, samples.pixels_with_any()}; }
constexpr Coverage coverage_of(SampleMasks enabled, PixelMask pixels) { return {enabled.with_pixels(pixels), pixels}; }

// A store as the loops see it. With one sample, the work on SampleMasks compiles to nothing.
template <bool Multisampled>
class Fragments {
public:
    explicit Fragments(FragmentStore* store) : store_(store) {}

    const Fragment& operator[](size_t index) const { return store_->fragments[index]; }

    [[gnu::always_inline]] Coverage coverage(size_t index) const {
        const PixelMask pixels = store_->fragments[index].pixels;
        return Multisampled ? Coverage{store_->samples[index], pixels} : coverage_of(all_samples(1), pixels);
    }

    // Returns 1, or 0 if nothing is covered, so that the next can take its place.
    [[gnu::always_inline]] size_t put(size_t index, uint32_t triangle, int block, const Coverage& coverage) const {
        store_->fragments[index] = {triangle, uint16_t(block), coverage.pixels};
        if (Multisampled) coverage.samples.store_in(store_->samples[index]);
        return coverage.pixels != 0;
    }

private:
    FragmentStore* store_;
};

}  // namespace rastrum::engine

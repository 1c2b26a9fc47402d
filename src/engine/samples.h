// Which of a block's samples something covers.
#pragma once

#include <bit>
#include <cstdint>

#include "engine/tile_layout.h"
#include "stages/sample_positions.h"

namespace rastrum::engine {

using stages::sample_position;
using stages::SamplePosition;

// A PixelMask for each of eight samples.
class SampleMasks {
public:
    SampleMasks() = default;

    static constexpr SampleMasks repeat(PixelMask pixels) { return {pixels * kEachSample, pixels * kEachSample}; }

    // Every pixel, for the samples whose bit is set.
    static constexpr SampleMasks of_samples(uint32_t samples) {
        SampleMasks masks;
        for (int i = 0; i < 8; ++i) masks.add(i, samples >> i & 1 ? kWholeBlock : 0);
        return masks;
    }

    constexpr PixelMask operator[](int sample) const {
        return PixelMask((sample < 4 ? low_ : high_) >> sample % 4 * 16);
    }
    constexpr void add(int sample, PixelMask pixels) {
        (sample < 4 ? low_ : high_) |= uint64_t{pixels} << sample % 4 * 16;
    }

    constexpr PixelMask pixels_with_any() const {
        const uint64_t four = low_ | high_, two = four | four >> 32;
        return PixelMask(two | two >> 16);
    }
    // `pixels` in each sample that this has, where this has all of a sample or none of it.
    constexpr SampleMasks with_pixels(PixelMask pixels) const {
        return {pixels * (low_ & kEachSample), pixels * (high_ & kEachSample)};
    }
    // Each pixel's bit goes to the pixel that many places on, which must be in the block.
    constexpr SampleMasks moved_up(int pixels) const { return {low_ << pixels, high_ << pixels}; }
    constexpr int count() const { return std::popcount(low_) + std::popcount(high_); }

    constexpr SampleMasks operator&(SampleMasks other) const { return {low_ & other.low_, high_ & other.high_}; }
    constexpr SampleMasks operator|(SampleMasks other) const { return {low_ | other.low_, high_ | other.high_}; }
    constexpr SampleMasks without(SampleMasks other) const { return {low_ & ~other.low_, high_ & ~other.high_}; }
    // Assignment would go through the stack in halves and come back whole, which stalls.
    void store_in(SampleMasks& target) const {
        target.low_ = low_;
        target.high_ = high_;
    }
    bool operator==(const SampleMasks&) const = default;

private:
    static constexpr uint64_t kEachSample = 0x0001000100010001;

    constexpr SampleMasks(uint64_t low, uint64_t high) : low_(low), high_(high) {}

    uint64_t low_ = 0, high_ = 0;
};

constexpr SampleMasks all_samples(int count) { return SampleMasks::of_samples((1U << count) - 1); }

}  // namespace rastrum::engine

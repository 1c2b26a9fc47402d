// STL's facets repeat their corners, so equal ones are joined, within blocks that threads take alone.
#pragma once

#include <bit>
#include <cstring>

#include "rastrum/geometry.h"
#include "toolkit/support/array.h"

namespace rastrum::model {

// The bits of a position and a colour, in two words that stay in registers.
struct StlCorner {
    uint64_t xy = 0, z_and_color = 0;

    static StlCorner at(const void* position, uint32_t color) {
        StlCorner corner;
        uint32_t z = 0;
        std::memcpy(&corner.xy, position, sizeof corner.xy);
        std::memcpy(&z, static_cast<const char*>(position) + sizeof corner.xy, sizeof z);
        corner.z_and_color = z | uint64_t{color} << 32;
        return corner;
    }

    uint32_t color() const { return z_and_color >> 32; }
    bool operator==(const StlCorner&) const = default;
};

// Joins a corner to an equal one that it still remembers. One that it has forgotten only costs a second vertex.
class alignas(64) Welder {
public:
    // The first block must be the largest.
    void begin(size_t corner_count) {
        if (corners_.empty()) corners_ = Array<StlCorner>(corner_count);
        recent_.assign(size_t{1} << kSlotBits, 0);
        count_ = 0;
    }

    [[gnu::always_inline]] uint32_t add(StlCorner corner) {
        const uint64_t hash = (std::rotl(corner.xy * kGoldenRatio, 29) ^ corner.z_and_color) * kGoldenRatio;
        uint32_t& recent = recent_[hash >> (64 - kSlotBits)];
        if (count_ == 0 || corners_[recent] != corner) {
            recent = uint32_t(count_++);
            corners_[recent] = corner;
        }
        return recent;
    }

    std::span<const StlCorner> corners() const { return corners_.values().first(count_); }
    bool has_color() const { return std::ranges::any_of(corners(), &StlCorner::color); }

private:
    static constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    static constexpr int kSlotBits = 15;

    std::vector<uint32_t> recent_;
    Array<StlCorner> corners_;
    size_t count_ = 0;
};

// Adds a range of facets to the welder, and writes the numbers that it gives.
using WeldRange = FunctionRef<void(size_t first, size_t end, Welder& welder, uint32_t* indices)>;

// Corners with a colour of 0 get `plain_color`, if any other has one.
PackedMesh weld_facets(size_t count, Rgba8 plain_color, WeldRange weld);

}  // namespace rastrum::model

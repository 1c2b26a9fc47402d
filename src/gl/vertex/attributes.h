// The values that a vertex can carry, numbered as the engine's vertex inputs.
#pragma once

#include <bit>
#include <cstdint>

namespace rastrum::gl {

inline constexpr int kMaxTextureUnits = 8;

// Those with a generic twin have the number that ARB_vertex_program gives it.
enum Attribute : uint8_t {
    kPosition = 0,
    kColorIndex = 1,
    kNormal = 2,
    kColor = 3,
    kSecondaryColor = 4,
    kFogCoordinate = 5,
    kEdgeFlag = 6,
    kTexCoord0 = 8,
    kArrayCount = kTexCoord0 + kMaxTextureUnits,
    // glMaterial may change these at each vertex. There are kMaterialParts for the front, then as many for the back.
    kMaterial0 = kArrayCount,
    kAttributeCount = kMaterial0 + 10,
};

// Bit i stands for attribute i.
using AttributeMask = uint32_t;

constexpr AttributeMask bit(int index) { return AttributeMask{1} << index; }
constexpr bool has_bit(uint32_t mask, int index) { return (mask & bit(index)) != 0; }
constexpr uint32_t with_bit(uint32_t mask, int index, bool on) { return on ? mask | bit(index) : mask & ~bit(index); }

// Where an attribute is in a vertex that has those of `layout`, in order.
constexpr int place_in_vertex(AttributeMask layout, int attribute) {
    return std::popcount(layout & (bit(attribute) - 1));
}

// Calls `function` with the index of each set bit, from the lowest.
template <class Function>
void for_each_bit(uint32_t mask, Function function) {
    for (; mask != 0; mask &= mask - 1) function(std::countr_zero(mask));
}

}  // namespace rastrum::gl

// The values that a vertex can carry. All but the materials are numbered as the engine's vertex inputs.
#pragma once

#include <bit>
#include <cstdint>

namespace rastrum::gl {

inline constexpr int kMaxTextureUnits = 8;
inline constexpr int kMaxGenericAttributes = 16;

// Those with a generic twin have the number that ARB_vertex_program gives it.
enum Attribute : uint8_t {
    kPosition = 0,
    kColorIndex = 1,
    kNormal = 2,
    kColor = 3,
    kSecondaryColor = 4,
    kFogCoordinate = 5,
    kEdgeFlag = 6,
    kPointSize = 7,  // Only as an array, in OpenGL ES 1.
    kTexCoord0 = 8,
    // Draws give the first of these and the position the same values, so a shader may read either.
    kGenericAttribute = kTexCoord0 + kMaxTextureUnits,
    kArrayCount = kGenericAttribute + kMaxGenericAttributes,
    // glMaterial may change these at each vertex. There are kMaterialParts for the front, then as many for the back.
    kMaterial0 = kArrayCount,
    kAttributeCount = kMaterial0 + 10,
};

// Bit i stands for attribute i.
using AttributeMask = uint64_t;

// Materials borrow the engine's slots of the generic attributes, which fixed function never reads.
constexpr int engine_slot(int attribute) {
    return attribute < kMaterial0 ? attribute : attribute - kMaxGenericAttributes;
}
constexpr AttributeMask attributes_of_fixed_function(AttributeMask slots) {
    const AttributeMask borrowed = slots >> kGenericAttribute;
    return (slots ^ borrowed << kGenericAttribute) | borrowed << kMaterial0;
}

constexpr AttributeMask bit(int index) { return AttributeMask{1} << index; }
constexpr bool has_bit(uint64_t mask, int index) { return (mask & bit(index)) != 0; }
constexpr uint64_t with_bit(uint64_t mask, int index, bool on) { return on ? mask | bit(index) : mask & ~bit(index); }

inline constexpr AttributeMask kPositionAttributes = bit(kPosition) | bit(kGenericAttribute);

// The attribute of a vertex that gives a shader's input.
constexpr int stored_attribute(int input) { return input == kGenericAttribute ? kPosition : input; }

// Where an attribute is in a vertex that has those of `layout`, in order.
constexpr int place_in_vertex(AttributeMask layout, int attribute) {
    return std::popcount(layout & (bit(attribute) - 1));
}

// Calls `function` with the index of each set bit, from the lowest.
template <class Function>
void for_each_bit(uint64_t mask, Function function) {
    for (; mask != 0; mask &= mask - 1) function(std::countr_zero(mask));
}

}  // namespace rastrum::gl

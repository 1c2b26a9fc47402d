// Sixteen lanes, which are a block's pixels or a row's blocks, in vectors of any width. No kernel uses MulAdd, which
// is fused on some targets only.

using Ints = hn::CappedTag<int32_t, kBlockPixels>;
using Floats = hn::Rebind<float, Ints>;
using IntVector = hn::Vec<Ints>;
using FloatVector = hn::Vec<Floats>;
using IntMask = hn::Mask<Ints>;

inline constexpr int kLanes = int(hn::MaxLanes(Ints()));
inline constexpr int kVectors = kBlockPixels / kLanes;

template <class Function>
constexpr std::array<int32_t, kBlockPixels> for_each_lane(Function function) {
    std::array<int32_t, kBlockPixels> table{};
    for (int i = 0; i < kBlockPixels; ++i) table[i] = function(i);
    return table;
}

alignas(64) inline constexpr auto kLaneX = for_each_lane(x_in_block);
alignas(64) inline constexpr auto kLaneY = for_each_lane(y_in_block);

HWY_INLINE IntVector splat(int32_t value) { return hn::Set(Ints(), value); }
HWY_INLINE FloatVector splat(float value) { return hn::Set(Floats(), value); }

HWY_INLINE IntVector load_vector(const void* block, int vector) {
    return hn::Load(Ints(), static_cast<const int32_t*>(block) + vector * kLanes);
}
HWY_INLINE void store_vector(IntVector value, void* block, int vector) {
    hn::Store(value, Ints(), static_cast<int32_t*>(block) + vector * kLanes);
}

// A vector's share of a 16-bit mask, and back.
HWY_INLINE uint32_t bits_of(IntMask mask, int vector) {
    std::array<uint8_t, 8> bytes{};
    hn::StoreMaskBits(Ints(), mask, bytes.data());
    return (bytes[0] | uint32_t{bytes[1]} << 8) << vector * kLanes;
}
HWY_INLINE IntMask mask_of(uint32_t bits, int vector) {
    return hn::TestBit(splat(int32_t(bits)), load_vector(kPixelBits.data(), vector));
}

// Only the sign bits are looked at, which needs no comparison on x86.
HWY_INLINE uint32_t negative_bits(IntVector value, int vector) {
#if HWY_TARGET == HWY_AVX2
    return bits_of(hn::MaskFromVec(value), vector);
#else
    return bits_of(hn::Lt(value, hn::Zero(Ints())), vector);
#endif
}

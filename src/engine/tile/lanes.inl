// Sixteen lanes, which are a block's pixels or a row's blocks, in vectors of any width. No kernel uses MulAdd, which
// is fused on some targets only.

using Ints = hn::CappedTag<int32_t, kBlockPixels>;
using Floats = hn::Rebind<float, Ints>;
using IntVector = hn::Vec<Ints>;
using FloatVector = hn::Vec<Floats>;
using IntMask = hn::Mask<Ints>;

inline constexpr int kLanes = int(hn::MaxLanes(Ints()));
inline constexpr int kVectors = kBlockPixels / kLanes;

using LaneTable = std::array<int32_t, kBlockPixels>;

alignas(64) inline constexpr LaneTable kLaneIndex = make_table<kBlockPixels>([](int i) { return i; });

// Where a block's pixels are, and their centres in subpixels.
alignas(64) inline constexpr LaneTable kLaneX = make_table<kBlockPixels>(x_in_block);
alignas(64) inline constexpr LaneTable kLaneY = make_table<kBlockPixels>(y_in_block);
alignas(64) inline constexpr LaneTable kCentreX = make_table<kBlockPixels>([](int i) {
    return (2 * x_in_block(i) + 1) * stages::kSubpixels / 2;
});
alignas(64) inline constexpr LaneTable kCentreY = make_table<kBlockPixels>([](int i) {
    return (2 * y_in_block(i) + 1) * stages::kSubpixels / 2;
});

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
    return (bytes[0] | (kLanes > 8 ? uint32_t{bytes[1]} << 8 : 0)) << vector * kLanes;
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

// For values that are known to fit. On x86, Highway's own spends four more instructions on those that do not.
HWY_INLINE IntVector nearest_int(FloatVector value) {
#if HWY_TARGET == HWY_AVX2
    return {_mm256_cvtps_epi32(value.raw)};
#elif HWY_TARGET == HWY_AVX3
    return {_mm512_cvtps_epi32(value.raw)};
#else
    return hn::NearestInt(value);
#endif
}

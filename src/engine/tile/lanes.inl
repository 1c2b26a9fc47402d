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

// Where a block's pixels are, in pixels and in subpixels, and where a row's blocks are.
alignas(64) inline constexpr LaneTable kLaneX = make_table<kBlockPixels>(x_in_block);
alignas(64) inline constexpr LaneTable kLaneY = make_table<kBlockPixels>(y_in_block);
alignas(64) inline constexpr auto kSubpixelX = make_table<kBlockPixels>([](int i) {
    return float(x_in_block(i) * stages::kSubpixels);
});
alignas(64) inline constexpr auto kSubpixelY = make_table<kBlockPixels>([](int i) {
    return float(y_in_block(i) * stages::kSubpixels);
});
alignas(64) inline constexpr LaneTable kBlockSubpixels = make_table<kBlocksPerRow>([](int i) {
    return i * kBlockSize * stages::kSubpixels;
});

HWY_INLINE IntVector splat(int32_t value) { return hn::Set(Ints(), value); }
HWY_INLINE FloatVector splat(float value) { return hn::Set(Floats(), value); }

HWY_INLINE IntVector load_vector(const void* block, int vector) {
    return hn::Load(Ints(), static_cast<const int32_t*>(block) + vector * kLanes);
}
HWY_INLINE FloatVector load_floats(const float* block, int vector) {
    return hn::Load(Floats(), block + vector * kLanes);
}
HWY_INLINE void store_vector(IntVector value, void* block, int vector) {
    hn::Store(value, Ints(), static_cast<int32_t*>(block) + vector * kLanes);
}

template <class Tag>
HWY_INLINE uint32_t mask_bits(Tag tag, hn::Mask<Tag> mask) {
#if HWY_TARGET == HWY_AVX3
    return mask.raw & ((1U << hn::MaxLanes(tag)) - 1);
#else
    std::array<uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, mask, bytes.data());
    return bytes[0];
#endif
}

// A vector's share of a 16-bit mask, and back.
HWY_INLINE uint32_t bits_of(IntMask mask, int vector) { return mask_bits(Ints(), mask) << vector * kLanes; }
HWY_INLINE IntMask mask_of(uint32_t bits, int vector) {
#if HWY_TARGET == HWY_AVX3
    return {PixelMask(bits >> vector * kLanes)};
#else
    return hn::TestBit(splat(int32_t(bits)), load_vector(kPixelBits.data(), vector));
#endif
}

// Only the sign bits are looked at, which needs no comparison on x86.
template <class Tag>
HWY_INLINE uint32_t sign_bits(Tag tag, hn::Vec<Tag> value) {
#if HWY_TARGET == HWY_AVX2
    return mask_bits(tag, hn::MaskFromVec(value));
#else
    return mask_bits(tag, hn::Lt(value, hn::Zero(tag)));
#endif
}
HWY_INLINE uint32_t negative_bits(IntVector value, int vector) { return sign_bits(Ints(), value) << vector * kLanes; }

// Visits the vectors from the first that has any of the pixels to the last.
template <class Visit>
HWY_INLINE void for_each_vector_with(PixelMask pixels, Visit visit) {
    const int end = kVectors == 1 ? 1 : (int(std::bit_width(uint32_t{pixels})) + kLanes - 1) / kLanes;
    for (int v = kVectors == 1 ? 0 : std::countr_zero(pixels) / kLanes; v < end; ++v) visit(v);
}

// Each word is two signed 16-bit numbers. Gives the sum of the two products.
HWY_INLINE IntVector multiply_pairs(IntVector a, IntVector b) {
#if HWY_TARGET == HWY_AVX2
    return {_mm256_madd_epi16(a.raw, b.raw)};
#elif HWY_TARGET == HWY_AVX3
    return {_mm512_madd_epi16(a.raw, b.raw)};
#else
    const auto low = [](IntVector pair) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(pair)); };
    return hn::Add(hn::Mul(low(a), low(b)), hn::Mul(hn::ShiftRight<16>(a), hn::ShiftRight<16>(b)));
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

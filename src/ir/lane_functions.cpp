#include "ir/lane_functions.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/settings.h"

namespace rastrum::ir {
namespace {

// The operands of one lane.
struct Lane {
    uint32_t a, b, c, immediate;

    float x() const { return std::bit_cast<float>(a); }
    float y() const { return std::bit_cast<float>(b); }
    int32_t i() const { return int32_t(a); }
    int32_t j() const { return int32_t(b); }
};

inline uint32_t to_word(float result) { return std::bit_cast<uint32_t>(result); }
inline uint32_t to_word(bool result) { return result ? kAllBits : 0; }
inline uint32_t to_word(int32_t result) { return uint32_t(result); }
inline uint32_t to_word(uint32_t result) { return result; }

template <class Function>
struct Lanewise {
    [[gnu::always_inline]] static void portable(uint32_t* __restrict out, const uint32_t* a, const uint32_t* b,
                                                const uint32_t* c, uint32_t immediate, size_t lanes) {
        for (size_t i = 0; i < lanes; ++i) out[i] = to_word(Function{}(Lane{a[i], b[i], c[i], immediate}));
    }

#if defined(__x86_64__)
    // Baseline x86-64 has no instruction that rounds or fuses.
    [[gnu::target("avx2,fma")]] static void avx2(uint32_t* __restrict out, const uint32_t* a, const uint32_t* b,
                                                 const uint32_t* c, uint32_t immediate, size_t lanes) {
        portable(out, a, b, c, immediate, lanes);
    }
#endif
};

template <class Function>
LaneFunction lanewise(Function /*stateless*/) {
#if defined(__x86_64__)
    if (supported_isa() != Isa::portable) return Lanewise<Function>::avx2;
#endif
    return Lanewise<Function>::portable;
}

inline int32_t convert_whole(float x) { return int32_t(std::abs(x) < 0x1p31F ? x : -0x1p31F); }

constexpr uint32_t kHalfInfinity = 0x7c00, kHalfQuietBit = 0x200, kHalfRebias = (127 - 15) << 23;

inline uint32_t widen_half(uint32_t half) {
    const uint32_t size = half & 0x7fff, sign = (half & 0x8000) << 16;
    if (size < 0x400) return sign | to_word(float(size) * 0x1p-24F);
    if (size < kHalfInfinity) return sign | ((size << 13) + kHalfRebias);
    return sign | kInfinityBits | (size == kHalfInfinity ? 0 : size | kHalfQuietBit) << 13;
}

inline uint32_t narrow_to_half(uint32_t bits) {
    const uint32_t size = bits & ~kSignBit, sign = bits >> 16 & 0x8000;
    const auto value = std::bit_cast<float>(size);
    if (size > kInfinityBits) return sign | kHalfQuietBit | (size >> 13 & 0x7fff);
    if (value < 0x1p-14F) return sign | uint32_t(std::nearbyint(value * 0x1p24F));
    return sign | std::min((size + (0xfff - kHalfRebias) + (size >> 13 & 1)) >> 13, kHalfInfinity);
}

// Applies `function` to each field of kBits bits.
template <uint32_t kBits, class Function>
uint32_t fieldwise(Lane lane, Function function) {
    constexpr uint32_t kField = (1U << kBits) - 1;
    uint32_t result = 0;
    for (uint32_t shift = 0; shift < 32; shift += kBits)
        result |= (function(lane.a >> shift & kField, lane.b >> shift & kField) & kField) << shift;
    return result;
}

inline float fused(Lane l) {
    const uint32_t factor = l.a ^ (l.immediate & kNegateProduct ? kSignBit : 0);
    const uint32_t addend = l.c ^ (l.immediate & kNegateAddend ? kSignBit : 0);
    return std::fma(std::bit_cast<float>(factor), l.y(), std::bit_cast<float>(addend));
}

inline uint32_t shuffled(Lane l) {
    uint32_t result = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const uint32_t source = l.immediate >> shift;
        result |= (l.a >> (source & 3) * 8 & (source & 0x80 ? 0 : 0xff)) << shift;
    }
    return result;
}

LaneFunction rounding_function(Rounding rounding) {
    switch (rounding) {
        case Rounding::down: return lanewise([](Lane l) { return std::floor(l.x()); });
        case Rounding::up: return lanewise([](Lane l) { return std::ceil(l.x()); });
        case Rounding::towards_zero: return lanewise([](Lane l) { return std::trunc(l.x()); });
        default: return lanewise([](Lane l) { return std::nearbyint(l.x()); });
    }
}

LaneFunction relation_function(Relation relation) {
    switch (relation) {
        case Relation::equal: return lanewise([](Lane l) { return l.x() == l.y(); });
        case Relation::not_equal: return lanewise([](Lane l) { return l.x() != l.y(); });
        case Relation::less: return lanewise([](Lane l) { return l.x() < l.y(); });
        default: return lanewise([](Lane l) { return l.x() <= l.y(); });
    }
}

LaneFunction packed_function(Op op) {
    using Field = uint32_t;
    switch (op) {
        case Op::multiply_low_16:
            return lanewise([](Lane l) { return fieldwise<16>(l, [](Field a, Field b) { return a * b; }); });
        case Op::multiply_high_16:
            return lanewise([](Lane l) { return fieldwise<16>(l, [](Field a, Field b) { return a * b >> 16; }); });
        case Op::shift_right_16:
            return lanewise([](Lane l) { return fieldwise<16>(l, [&](Field a, Field) { return a >> l.immediate; }); });
        case Op::add_saturated_8:
            return lanewise(
                [](Lane l) { return fieldwise<8>(l, [](Field a, Field b) { return std::min(a + b, 255U); }); });
        case Op::subtract_saturated_8:
            return lanewise(
                [](Lane l) { return fieldwise<8>(l, [](Field a, Field b) { return a - std::min(a, b); }); });
        case Op::min_8:
            return lanewise([](Lane l) { return fieldwise<8>(l, [](Field a, Field b) { return std::min(a, b); }); });
        case Op::max_8:
            return lanewise([](Lane l) { return fieldwise<8>(l, [](Field a, Field b) { return std::max(a, b); }); });
        default: return lanewise([](Lane l) { return shuffled(l); });
    }
}

}  // namespace

LaneFunction lane_function(const Instruction& instruction) {
    switch (instruction.op) {
        case Op::float_add: return lanewise([](Lane l) { return l.x() + l.y(); });
        case Op::float_subtract: return lanewise([](Lane l) { return l.x() - l.y(); });
        case Op::float_multiply: return lanewise([](Lane l) { return l.x() * l.y(); });
        case Op::float_divide: return lanewise([](Lane l) { return l.x() / l.y(); });
        case Op::float_fma: return lanewise([](Lane l) { return fused(l); });
        case Op::float_sqrt: return lanewise([](Lane l) { return std::sqrt(l.x()); });
        case Op::float_min: return lanewise([](Lane l) { return l.x() < l.y() ? l.a : l.b; });
        case Op::float_max: return lanewise([](Lane l) { return l.x() > l.y() ? l.a : l.b; });
        case Op::float_round: return rounding_function(Rounding(instruction.immediate));
        case Op::float_compare: return relation_function(Relation(instruction.immediate));
        case Op::canonical_nan: return lanewise([](Lane l) { return std::isnan(l.x()) ? kAllBits : l.a; });
        case Op::truncate_to_int: return lanewise([](Lane l) { return convert_whole(l.x()); });
        case Op::round_to_int: return lanewise([](Lane l) { return convert_whole(std::nearbyint(l.x())); });
        case Op::int_to_float: return lanewise([](Lane l) { return float(l.i()); });
        case Op::half_to_float: return lanewise([](Lane l) { return widen_half(l.a); });
        case Op::float_to_half: return lanewise([](Lane l) { return narrow_to_half(l.a); });
        case Op::add: return lanewise([](Lane l) { return l.a + l.b; });
        case Op::subtract: return lanewise([](Lane l) { return l.a - l.b; });
        case Op::multiply: return lanewise([](Lane l) { return l.a * l.b; });
        case Op::bit_and: return lanewise([](Lane l) { return l.a & l.b; });
        case Op::bit_or: return lanewise([](Lane l) { return l.a | l.b; });
        case Op::bit_xor: return lanewise([](Lane l) { return l.a ^ l.b; });
        case Op::bit_clear: return lanewise([](Lane l) { return ~l.a & l.b; });
        case Op::shift_left: return lanewise([](Lane l) { return l.a << l.b; });
        case Op::shift_right: return lanewise([](Lane l) { return l.a >> l.b; });
        case Op::shift_right_signed: return lanewise([](Lane l) { return l.i() >> l.b; });
        case Op::min_signed: return lanewise([](Lane l) { return std::min(l.i(), l.j()); });
        case Op::max_signed: return lanewise([](Lane l) { return std::max(l.i(), l.j()); });
        case Op::min_unsigned: return lanewise([](Lane l) { return std::min(l.a, l.b); });
        case Op::max_unsigned: return lanewise([](Lane l) { return std::max(l.a, l.b); });
        case Op::absolute: return lanewise([](Lane l) { return l.i() < 0 ? 0 - l.a : l.a; });
        case Op::equal: return lanewise([](Lane l) { return l.a == l.b; });
        case Op::greater: return lanewise([](Lane l) { return l.i() > l.j(); });
        case Op::select: return lanewise([](Lane l) { return (l.a & l.b) | (~l.a & l.c); });
        default: return packed_function(instruction.op);
    }
}

}  // namespace rastrum::ir

#include "ir/values.h"

#include <bit>
#include <limits>

#include "ir/builder.h"
#include "ir/math.h"

namespace rastrum::ir {
namespace {

ValueId constant_value(Type type, uint32_t bits) {
    return ValueId(Builder::current().append(with_immediate(make(Op::constant, type), bits)));
}

template <class... Floats>
F32 arithmetic(Op op, uint32_t immediate, Floats... operands) {
    return F32(
        ValueId(Builder::current().append(with_immediate(make(op, Type::word, operands.id...), immediate), true)));
}

// For operations that pass on an operand's NaN without looking at its bits.
template <class... Values>
ValueId passing(Op op, uint32_t immediate, Values... operands) {
    Builder& builder = Builder::current();
    const bool loose = (builder.is_loose(operands.id) || ...);
    return ValueId(builder.append(with_immediate(make(op, Type::word, operands.id...), immediate), loose));
}

// For operations that treat all NaNs alike.
template <class... Floats>
ValueId consuming(Op op, Type type, uint32_t immediate, Floats... operands) {
    return ValueId(Builder::current().append(with_immediate(make(op, type, operands.id...), immediate)));
}

template <class... Values>
ValueId on_bits(Op op, Type type, uint32_t immediate, Values... operands) {
    Builder& builder = Builder::current();
    Instruction instruction = with_immediate(make(op, type, operands.id...), immediate);
    for (Id& operand : instruction.operands()) operand = builder.exact(ValueId(operand));
    return ValueId(builder.append(instruction));
}

template <class T>
T integer(Op op, T a, T b) {
    return T(on_bits(op, Type::word, 0, a, b));
}

Bool predicate(Op op, I32 a, I32 b) { return Bool(on_bits(op, Type::mask, 0, a, b)); }
Bool logic(Op op, Bool a, Bool b) { return Bool(on_bits(op, Type::mask, 0, a, b)); }
Bool relate(Relation relation, F32 a, F32 b) {
    return Bool(consuming(Op::float_compare, Type::mask, uint32_t(relation), a, b));
}

// Signed comparison of the results orders the arguments as unsigned.
I32 biased(U32 a) { return as<I32>(a ^ kSignBit); }

// No CPU divides vectors of integers. The reciprocal errs low by less than 2^-20, so two estimates leave the quotient
// at most one short. `b` is not zero.
U32 quotient(U32 a, U32 b) {
    const F32 reciprocal = F32(1.0F - 0x1p-21F) / to_float(b);
    const U32 first = truncate_to_uint(to_float(a) * reciprocal);
    const U32 second = first + as<U32>(truncate_to_int(to_float(a - first * b) * reciprocal));
    return select(a - second * b < b, second, second + 1U);
}

std::optional<uint32_t> power_of_two(U32 a) {
    const std::optional<uint32_t> bits = Builder::current().constant_of(a.id);
    return bits && std::has_single_bit(*bits) ? bits : std::nullopt;
}

U32 magnitude(I32 a) {
    const std::optional<uint32_t> bits = Builder::current().constant_of(a.id);
    return bits && *bits < kSignBit ? as<U32>(a) : as<U32>(abs(a));
}

// The same for operands of at most 2^31, where signed conversions are enough.
U32 quotient_of_magnitudes(U32 a, U32 b) {
    if (power_of_two(b)) return a / b;
    const F32 reciprocal = F32(1.0F - 0x1p-21F) / abs(to_float(as<I32>(b)));
    const U32 first = as<U32>(truncate_to_int(abs(to_float(as<I32>(a))) * reciprocal));
    const U32 second = first + as<U32>(truncate_to_int(to_float(as<I32>(a - first * b)) * reciprocal));
    return select(a - second * b < b, second, second + 1U);
}

U32 remainder_of_magnitudes(U32 a, U32 b) { return power_of_two(b) ? a % b : a - quotient_of_magnitudes(a, b) * b; }

I32 with_sign_of(I32 sign, U32 size) { return select(sign < 0, -as<I32>(size), as<I32>(size)); }

}  // namespace

F32::F32(float constant) : id(constant_value(Type::word, std::bit_cast<uint32_t>(constant))) {}
I32::I32(int32_t constant) : id(constant_value(Type::word, uint32_t(constant))) {}
U32::U32(uint32_t constant) : id(constant_value(Type::word, constant)) {}
Bool::Bool(bool constant) : id(constant_value(Type::mask, constant ? kAllBits : 0)) {}

F32 operator+(F32 a, F32 b) { return arithmetic(Op::float_add, 0, a, b); }
F32 operator-(F32 a, F32 b) { return arithmetic(Op::float_subtract, 0, a, b); }
F32 operator*(F32 a, F32 b) { return arithmetic(Op::float_multiply, 0, a, b); }
F32 operator/(F32 a, F32 b) { return arithmetic(Op::float_divide, 0, a, b); }
F32 operator-(F32 a) { return F32(passing(Op::bit_xor, 0, a, U32(kSignBit))); }
F32 fma(F32 a, F32 b, F32 c) { return arithmetic(Op::float_fma, 0, a, b, c); }
F32 sqrt(F32 a) { return arithmetic(Op::float_sqrt, 0, a); }
F32 abs(F32 a) { return F32(passing(Op::bit_and, 0, a, U32(~kSignBit))); }
F32 min(F32 a, F32 b) { return F32(passing(Op::float_min, 0, a, b)); }
F32 max(F32 a, F32 b) { return F32(passing(Op::float_max, 0, a, b)); }
F32 floor(F32 a) { return arithmetic(Op::float_round, uint32_t(Rounding::down), a); }
F32 ceil(F32 a) { return arithmetic(Op::float_round, uint32_t(Rounding::up), a); }
F32 trunc(F32 a) { return arithmetic(Op::float_round, uint32_t(Rounding::towards_zero), a); }
F32 round_even(F32 a) { return arithmetic(Op::float_round, uint32_t(Rounding::nearest), a); }

I32 truncate_to_int(F32 a) { return I32(consuming(Op::truncate_to_int, Type::word, 0, a)); }
I32 round_to_int(F32 a) { return I32(consuming(Op::round_to_int, Type::word, 0, a)); }
F32 to_float(I32 a) { return F32(on_bits(Op::int_to_float, Type::word, 0, a)); }
F32 to_float(U32 a) { return fma(to_float(as<I32>(a >> 16U)), 65536.0F, to_float(as<I32>(a & 0xffffU))); }

F32 half_to_float(U32 half) { return F32(on_bits(Op::half_to_float, Type::word, 0, half)); }

U32 float_to_half(F32 x) {
    const F32 same = x;
    const F32 plain = select(x == same, x, F32(std::numeric_limits<float>::quiet_NaN()));
    return U32(consuming(Op::float_to_half, Type::word, 0, plain));
}

I32 operator+(I32 a, I32 b) { return integer(Op::add, a, b); }
I32 operator-(I32 a, I32 b) { return integer(Op::subtract, a, b); }
I32 operator*(I32 a, I32 b) { return integer(Op::multiply, a, b); }
I32 operator/(I32 a, I32 b) {
    return select(b == 0, I32(-1), with_sign_of(a ^ b, quotient_of_magnitudes(magnitude(a), magnitude(b))));
}
I32 operator%(I32 a, I32 b) {
    return select(b == 0, I32(-1), with_sign_of(a, remainder_of_magnitudes(magnitude(a), magnitude(b))));
}
I32 operator-(I32 a) { return I32(0) - a; }
I32 operator&(I32 a, I32 b) { return integer(Op::bit_and, a, b); }
I32 operator|(I32 a, I32 b) { return integer(Op::bit_or, a, b); }
I32 operator^(I32 a, I32 b) { return integer(Op::bit_xor, a, b); }
I32 operator~(I32 a) { return a ^ -1; }
I32 operator<<(I32 a, I32 count) { return integer(Op::shift_left, a, count & 31); }
I32 operator>>(I32 a, I32 count) { return integer(Op::shift_right_signed, a, count & 31); }
I32 min(I32 a, I32 b) { return integer(Op::min_signed, a, b); }
I32 max(I32 a, I32 b) { return integer(Op::max_signed, a, b); }
I32 abs(I32 a) { return I32(on_bits(Op::absolute, Type::word, 0, a)); }

U32 operator+(U32 a, U32 b) { return integer(Op::add, a, b); }
U32 operator-(U32 a, U32 b) { return integer(Op::subtract, a, b); }
U32 operator*(U32 a, U32 b) { return integer(Op::multiply, a, b); }
U32 operator&(U32 a, U32 b) { return integer(Op::bit_and, a, b); }
U32 operator|(U32 a, U32 b) { return integer(Op::bit_or, a, b); }
U32 operator^(U32 a, U32 b) { return integer(Op::bit_xor, a, b); }
U32 operator~(U32 a) { return a ^ kAllBits; }
U32 operator<<(U32 a, U32 count) { return integer(Op::shift_left, a, count & 31U); }
U32 operator>>(U32 a, U32 count) { return integer(Op::shift_right, a, count & 31U); }
U32 min(U32 a, U32 b) { return integer(Op::min_unsigned, a, b); }
U32 max(U32 a, U32 b) { return integer(Op::max_unsigned, a, b); }

U32 operator/(U32 a, U32 b) {
    if (const std::optional<uint32_t> divisor = power_of_two(b)) return a >> uint32_t(std::countr_zero(*divisor));
    return select(b == 0U, U32(kAllBits), quotient(a, b));
}

U32 operator%(U32 a, U32 b) {
    if (const std::optional<uint32_t> divisor = power_of_two(b)) return a & (*divisor - 1);
    return select(b == 0U, U32(kAllBits), a - quotient(a, b) * b);
}

U32 multiply_low_16x2(U32 a, U32 b) { return integer(Op::multiply_low_16, a, b); }
U32 multiply_high_16x2(U32 a, U32 b) { return integer(Op::multiply_high_16, a, b); }
U32 shift_right_16x2(U32 a, int count) { return U32(on_bits(Op::shift_right_16, Type::word, count & 31, a)); }
U32 add_saturated_8x4(U32 a, U32 b) { return integer(Op::add_saturated_8, a, b); }
U32 subtract_saturated_8x4(U32 a, U32 b) { return integer(Op::subtract_saturated_8, a, b); }
U32 min_8x4(U32 a, U32 b) { return integer(Op::min_8, a, b); }
U32 max_8x4(U32 a, U32 b) { return integer(Op::max_8, a, b); }

U32 shuffle_bytes(U32 a, std::array<int, 4> from) {
    uint32_t sources = 0;
    for (int i = 0; i < 4; ++i) sources |= (from[i] < 0 ? 0x80U : from[i] & 3U) << (8 * i);
    return U32(on_bits(Op::shuffle_bytes, Type::word, sources, a));
}

Bool operator==(F32 a, F32 b) { return relate(Relation::equal, a, b); }
Bool operator!=(F32 a, F32 b) { return relate(Relation::not_equal, a, b); }
Bool operator<(F32 a, F32 b) { return relate(Relation::less, a, b); }
Bool operator<=(F32 a, F32 b) { return relate(Relation::less_equal, a, b); }
Bool operator>(F32 a, F32 b) { return b < a; }
Bool operator>=(F32 a, F32 b) { return b <= a; }
Bool operator==(I32 a, I32 b) { return predicate(Op::equal, a, b); }
Bool operator!=(I32 a, I32 b) { return !predicate(Op::equal, a, b); }
Bool operator<(I32 a, I32 b) { return predicate(Op::greater, b, a); }
Bool operator<=(I32 a, I32 b) { return !predicate(Op::greater, a, b); }
Bool operator>(I32 a, I32 b) { return b < a; }
Bool operator>=(I32 a, I32 b) { return b <= a; }
Bool operator==(U32 a, U32 b) { return as<I32>(a) == as<I32>(b); }
Bool operator!=(U32 a, U32 b) { return as<I32>(a) != as<I32>(b); }
Bool operator<(U32 a, U32 b) { return biased(a) < biased(b); }
Bool operator<=(U32 a, U32 b) { return min(a, b) == a; }
Bool operator>(U32 a, U32 b) { return b < a; }
Bool operator>=(U32 a, U32 b) { return b <= a; }

Bool operator&(Bool a, Bool b) { return logic(Op::bit_and, a, b); }
Bool operator|(Bool a, Bool b) { return logic(Op::bit_or, a, b); }
Bool operator^(Bool a, Bool b) { return logic(Op::bit_xor, a, b); }
Bool operator!(Bool a) { return a ^ Bool(true); }

F32 select(Bool condition, F32 if_true, F32 if_false) {
    return F32(passing(Op::select, 0, condition, if_true, if_false));
}

I32 select(Bool condition, I32 if_true, I32 if_false) {
    return I32(on_bits(Op::select, Type::word, 0, condition, if_true, if_false));
}

U32 select(Bool condition, U32 if_true, U32 if_false) {
    return U32(on_bits(Op::select, Type::word, 0, condition, if_true, if_false));
}

Bool select(Bool condition, Bool if_true, Bool if_false) {
    return Bool(on_bits(Op::select, Type::mask, 0, condition, if_true, if_false));
}

U32 swizzle_quad(U32 a, std::array<int, 4> from) {
    if (const auto& across_quad = Builder::current().across_quad)
        if (const std::optional<U32> known = across_quad(a, from)) return *known;
    uint32_t sources = 0;
    for (int i = 0; i < 4; ++i) sources |= (from[i] & 3U) << (2 * i);
    return U32(passing(Op::swizzle, sources, a));
}

}  // namespace rastrum::ir

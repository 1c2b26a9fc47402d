// Values of a kernel, one per lane. Operators on them append instructions to the thread's current Builder, so a
// generator reads like the arithmetic it emits. Every result is defined to the bit, and is the same on every back end.
#pragma once

#include <array>
#include <cstdint>

namespace rastrum::ir {

enum class ValueId : uint32_t { none = 0xffffffff };

// A default-constructed value is a placeholder: assign to it before use. A C++ number converts to a constant.
struct F32 {
    F32() = default;
    F32(float constant);
    explicit F32(ValueId value) : id(value) {}
    ValueId id = ValueId::none;
};

struct I32 {
    I32() = default;
    I32(int32_t constant);
    explicit I32(ValueId value) : id(value) {}
    ValueId id = ValueId::none;
};

struct U32 {
    U32() = default;
    U32(uint32_t constant);
    explicit U32(ValueId value) : id(value) {}
    ValueId id = ValueId::none;
};

struct Bool {
    Bool() = default;
    explicit Bool(bool constant);
    explicit Bool(ValueId value) : id(value) {}
    ValueId id = ValueId::none;
};

// An address, the same in every lane.
struct Ptr {
    ValueId id = ValueId::none;
    uint32_t displacement = 0;
};

using Vec2 = std::array<F32, 2>;
using Vec3 = std::array<F32, 3>;
using Vec4 = std::array<F32, 4>;

// The same 32 bits under another of F32, I32 and U32. It costs nothing.
template <class To, class From>
To as(From value) {
    return To(value.id);
}

// IEEE 754, rounding to nearest even, denormals kept. Nothing is fused or reordered unless written so.
// A NaN that arithmetic makes or passes on has all bits set when it is stored or read as an integer.
F32 operator+(F32 a, F32 b);
F32 operator-(F32 a, F32 b);
F32 operator*(F32 a, F32 b);
F32 operator/(F32 a, F32 b);
F32 operator-(F32 a);
F32 fma(F32 a, F32 b, F32 c);  // a * b + c, rounded once
F32 sqrt(F32 a);
F32 abs(F32 a);
F32 min(F32 a, F32 b);  // a < b ? a : b, so b if either is NaN or both are zero
F32 max(F32 a, F32 b);  // a > b ? a : b
F32 floor(F32 a);
F32 ceil(F32 a);
F32 trunc(F32 a);
F32 round_even(F32 a);

// NaN and anything out of range give INT32_MIN.
I32 truncate_to_int(F32 a);
I32 round_to_int(F32 a);  // Ties go to even.
F32 to_float(I32 a);
F32 to_float(U32 a);  // Slower than the signed form.

// IEEE half precision, in the low 16 bits. A NaN widens to a quiet one, and narrows to 0x7e00.
F32 half_to_float(U32 half);
U32 float_to_half(F32 x);

// Sums and products wrap. Shift counts are taken modulo 32. x / 0 and x % 0 have all bits set.
I32 operator+(I32 a, I32 b);
I32 operator-(I32 a, I32 b);
I32 operator*(I32 a, I32 b);
I32 operator/(I32 a, I32 b);
I32 operator%(I32 a, I32 b);
I32 operator-(I32 a);
I32 operator&(I32 a, I32 b);
I32 operator|(I32 a, I32 b);
I32 operator^(I32 a, I32 b);
I32 operator~(I32 a);
I32 operator<<(I32 a, I32 count);
I32 operator>>(I32 a, I32 count);
I32 min(I32 a, I32 b);
I32 max(I32 a, I32 b);
I32 abs(I32 a);

U32 operator+(U32 a, U32 b);
U32 operator-(U32 a, U32 b);
U32 operator*(U32 a, U32 b);
U32 operator/(U32 a, U32 b);
U32 operator%(U32 a, U32 b);
U32 operator&(U32 a, U32 b);
U32 operator|(U32 a, U32 b);
U32 operator^(U32 a, U32 b);
U32 operator~(U32 a);
U32 operator<<(U32 a, U32 count);
U32 operator>>(U32 a, U32 count);
U32 min(U32 a, U32 b);
U32 max(U32 a, U32 b);

// A word as two unsigned 16-bit halves or four bytes, for filtering and blending 8-bit colour while it stays packed.
U32 multiply_low_16x2(U32 a, U32 b);
U32 multiply_high_16x2(U32 a, U32 b);
U32 shift_right_16x2(U32 a, int count);
U32 add_saturated_8x4(U32 a, U32 b);
U32 subtract_saturated_8x4(U32 a, U32 b);
U32 min_8x4(U32 a, U32 b);
U32 max_8x4(U32 a, U32 b);
// Byte i of the result is byte from[i] of `a`, or 0 where from[i] is negative.
U32 shuffle_bytes(U32 a, std::array<int, 4> from);

// A comparison with NaN is false, except for !=.
Bool operator==(F32 a, F32 b);
Bool operator!=(F32 a, F32 b);
Bool operator<(F32 a, F32 b);
Bool operator<=(F32 a, F32 b);
Bool operator>(F32 a, F32 b);
Bool operator>=(F32 a, F32 b);
Bool operator==(I32 a, I32 b);
Bool operator!=(I32 a, I32 b);
Bool operator<(I32 a, I32 b);
Bool operator<=(I32 a, I32 b);
Bool operator>(I32 a, I32 b);
Bool operator>=(I32 a, I32 b);
Bool operator==(U32 a, U32 b);
Bool operator!=(U32 a, U32 b);
Bool operator<(U32 a, U32 b);
Bool operator<=(U32 a, U32 b);
Bool operator>(U32 a, U32 b);
Bool operator>=(U32 a, U32 b);

Bool operator&(Bool a, Bool b);
Bool operator|(Bool a, Bool b);
Bool operator^(Bool a, Bool b);
Bool operator!(Bool a);

F32 select(Bool condition, F32 if_true, F32 if_false);
I32 select(Bool condition, I32 if_true, I32 if_false);
U32 select(Bool condition, U32 if_true, U32 if_false);
Bool select(Bool condition, Bool if_true, Bool if_false);

// Items 4n to 4n + 3 form a quad. Lane i of each quad takes the value of its lane from[i].
U32 swizzle_quad(U32 a, std::array<int, 4> from);

template <class T>
T broadcast_in_quad(T a, int lane) {
    return as<T>(swizzle_quad(as<U32>(a), {lane, lane, lane, lane}));
}

}  // namespace rastrum::ir

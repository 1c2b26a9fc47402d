#include "glsl/builtins/vector_math.h"

#include <bit>
#include <functional>

#include "glsl/builtins/scalar_math.h"

namespace rastrum::glsl::math {
namespace {

using ir::I32;
using ir::U32;

F32 at(const BuiltinCall& call, size_t argument, size_t i) { return call.get<F32>(argument, i); }

F32 length_of(Scalars v) { return v.size() == 1 ? abs(F32(v[0])) : sqrt(dot_product(v, v)); }

// The determinant of the rows and columns whose bits are set, along the first of those columns.
F32 minor_of(Scalars matrix, uint32_t size, uint32_t columns, uint32_t rows) {
    const auto element = [&](uint32_t remaining) {
        return F32(matrix[std::countr_zero(columns) * size + std::countr_zero(remaining)]);
    };
    if (std::has_single_bit(columns)) return element(rows);
    F32 sum;
    int position = 0;
    for (uint32_t remaining = rows; remaining != 0; remaining &= remaining - 1, ++position) {
        const F32 term =
            element(remaining) * minor_of(matrix, size, columns & (columns - 1), rows & ~(remaining & -remaining));
        sum = position == 0 ? term : position % 2 == 0 ? sum + term : sum - term;
    }
    return sum;
}

template <class Combine>
void reduce(const BuiltinCall& call, const Combine& combine) {
    ir::Bool result(call.arguments[0][0]);
    for (const ir::ValueId next : call.arguments[0].subspan(1)) result = combine(result, ir::Bool(next));
    call.result[0] = result.id;
}

// `encode` is given the greatest number that a field holds.
template <class Encode>
void pack(const BuiltinCall& call, const Encode& encode) {
    const uint32_t count = call.type.rows, bits = 32 / count, mask = (1U << bits) - 1;
    U32 word = 0U;
    for (uint32_t i = 0; i < count; ++i) word = word | ((encode(at(call, 0, i), mask) & mask) << (i * bits));
    call.result[0] = word.id;
}

// `decode` is given a field in the top bits of a word, and how many bits lie below it.
template <class Decode>
void unpack(const BuiltinCall& call, const Decode& decode) {
    const auto bits = static_cast<uint32_t>(32 / call.result.size());
    call.fill([&](uint32_t i) { return decode(call.get<U32>(0, 0) << (32 - bits - i * bits), 32 - bits); });
}

}  // namespace

F32 dot_product(Scalars a, Scalars b, size_t stride) {
    size_t i = a.size() - 1;
    F32 sum = F32(a[i]) * F32(b[i * stride]);
    while (i-- > 0) sum = fma(F32(a[i]), F32(b[i * stride]), sum);
    return sum;
}

void length(const BuiltinCall& call) { call.result[0] = length_of(call.arguments[0]).id; }

void distance(const BuiltinCall& call) {
    std::array<ir::ValueId, 4> difference{};
    for (size_t i = 0; i < call.type.rows; ++i) difference[i] = (at(call, 0, i) - at(call, 1, i)).id;
    call.result[0] = length_of({difference.data(), call.type.rows}).id;
}

void dot(const BuiltinCall& call) { call.result[0] = dot_product(call.arguments[0], call.arguments[1]).id; }

void cross(const BuiltinCall& call) {
    // Not fused, so that parallel vectors give exactly 0.
    call.fill([&](size_t i) {
        const size_t j = (i + 1) % 3, k = (i + 2) % 3;
        return at(call, 0, j) * at(call, 1, k) - at(call, 0, k) * at(call, 1, j);
    });
}

void normalize(const BuiltinCall& call) {
    if (call.type.rows == 1) return call.fill([&](size_t) { return sign(at(call, 0, 0)); });
    const F32 scale = inverse_sqrt(dot_product(call.arguments[0], call.arguments[0]));
    call.fill([&](size_t i) { return at(call, 0, i) * scale; });
}

void faceforward(const BuiltinCall& call) {
    const ir::Bool faces = dot_product(call.arguments[2], call.arguments[1]) < 0.0F;
    call.fill([&](size_t i) { return select(faces, at(call, 0, i), -at(call, 0, i)); });
}

void reflect(const BuiltinCall& call) {
    const F32 scale = -2.0F * dot_product(call.arguments[1], call.arguments[0]);
    call.fill([&](size_t i) { return fma(scale, at(call, 1, i), at(call, 0, i)); });
}

void refract(const BuiltinCall& call) {
    const F32 cosine = dot_product(call.arguments[1], call.arguments[0]), eta = at(call, 2, 0);
    const F32 k = 1.0F - eta * eta * (1.0F - cosine * cosine);
    const F32 scale = fma(eta, cosine, sqrt(k));
    call.fill([&](size_t i) { return select(k < 0.0F, F32(0.0F), eta * at(call, 0, i) - scale * at(call, 1, i)); });
}

void outer_product(const BuiltinCall& call) {
    call.fill([&](size_t i) { return at(call, 0, i % call.type.rows) * at(call, 1, i / call.type.rows); });
}

void transpose(const BuiltinCall& call) {
    call.fill([&](size_t i) { return at(call, 0, i % call.type.columns * call.type.rows + i / call.type.columns); });
}

void determinant(const BuiltinCall& call) {
    const uint32_t size = call.type.rows, whole = (1U << size) - 1;
    call.result[0] = minor_of(call.arguments[0], size, whole, whole).id;
}

void inverse(const BuiltinCall& call) {
    const uint32_t size = call.type.rows, whole = (1U << size) - 1;
    const F32 scale = 1.0F / minor_of(call.arguments[0], size, whole, whole);
    call.fill([&](size_t i) {
        const size_t column = i / size, row = i % size;
        const F32 cofactor = minor_of(call.arguments[0], size, whole ^ (1U << row), whole ^ (1U << column));
        return cofactor * ((row + column) % 2 == 0 ? scale : -scale);
    });
}

void any(const BuiltinCall& call) { reduce(call, std::bit_or<>{}); }
void all(const BuiltinCall& call) { reduce(call, std::bit_and<>{}); }

void pack_unorm(const BuiltinCall& call) {
    pack(call,
         [](F32 x, uint32_t top) { return ir::as<U32>(round_to_int(ir::saturate(x) * static_cast<float>(top))); });
}

void pack_snorm(const BuiltinCall& call) {
    pack(call, [](F32 x, uint32_t top) {
        return ir::as<U32>(round_to_int(ir::clamp(x, -1.0F, 1.0F) * static_cast<float>(top >> 1)));
    });
}

void pack_half(const BuiltinCall& call) {
    pack(call, [](F32 x, uint32_t) { return ir::float_to_half(x); });
}

void unpack_unorm(const BuiltinCall& call) {
    unpack(call, [](U32 field, uint32_t below) {
        return to_float(ir::as<I32>(field >> below)) / static_cast<float>(UINT32_MAX >> below);
    });
}

void unpack_snorm(const BuiltinCall& call) {
    unpack(call, [](U32 field, uint32_t below) {
        return max(to_float(ir::as<I32>(field) >> static_cast<int32_t>(below)) / static_cast<float>(INT32_MAX >> below),
                   -1.0F);
    });
}

void unpack_half(const BuiltinCall& call) {
    unpack(call, [](U32 field, uint32_t below) { return ir::half_to_float(field >> below); });
}

}  // namespace rastrum::glsl::math

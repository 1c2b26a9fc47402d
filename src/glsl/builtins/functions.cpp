#include "glsl/builtins/functions.h"

#include <algorithm>
#include <limits>

#include "glsl/builtins/operators.h"
#include "glsl/builtins/scalar_math.h"
#include "glsl/builtins/vector_math.h"
#include "glsl/text/table.h"

namespace rastrum::glsl {
namespace {

using ir::F32;
using ir::I32;
using ir::U32;

constexpr Since kBitEncoding{330, 300, Extension::arb_shader_bit_encoding};
constexpr Since kPacking{kNever, 300, Extension::arb_shading_language_packing};
constexpr Since kBytePacking{kNever, kNever, Extension::arb_shading_language_packing};
constexpr Since kDerivatives{110, 300, Extension::oes_standard_derivatives, kFragmentStage};
constexpr Since kGeometry = kDesktop.in(kGeometryStage);

template <class T, T (*Apply)(T)>
void of_one(const BuiltinCall& call) {
    call.fill([&](size_t i) { return Apply(call.get<T>(0, i)); });
}

template <class T, T (*Apply)(T, T)>
void of_two(const BuiltinCall& call) {
    call.fill([&](size_t i) { return Apply(call.get<T>(0, i), call.get<T>(1, i)); });
}

template <class T, T (*Apply)(T, T, T)>
void of_three(const BuiltinCall& call) {
    call.fill([&](size_t i) { return Apply(call.get<T>(0, i), call.get<T>(1, i), call.get<T>(2, i)); });
}

template <Tok Relation>
void compare(const BuiltinCall& call) {
    call.fill([&](size_t i) {
        return ir::Bool(scalar_binary(Relation, call.type.base, call.arguments[0][i], call.arguments[1][i]));
    });
}

template <class T>
T clamped(T x, T low, T high) {
    return min(max(x, low), high);
}

I32 integer_sign(I32 x) { return ir::clamp(x, -1, 1); }

void split_fraction(const BuiltinCall& call) {
    call.fill([&](size_t i) {
        const auto x = call.get<F32>(0, i);
        const F32 whole = trunc(x);
        call.written[i] = whole.id;
        return select(x == whole, F32(0.0F), x - whole);
    });
}

void choose(const BuiltinCall& call) {
    call.fill([&](size_t i) { return select(call.get<ir::Bool>(2, i), call.get<F32>(1, i), call.get<F32>(0, i)); });
}

void is_nan(const BuiltinCall& call) {
    call.fill([&](size_t i) { return !(abs(call.get<F32>(0, i)) >= 0.0F); });
}

void is_infinite(const BuiltinCall& call) {
    call.fill([&](size_t i) { return abs(call.get<F32>(0, i)) == std::numeric_limits<float>::infinity(); });
}

void same_bits(const BuiltinCall& call) { std::ranges::copy(call.arguments[0], call.result.begin()); }

// GLSL 4.40 defines noise as 0, which is what drivers had long been giving.
void no_noise(const BuiltinCall& call) { std::ranges::fill(call.result, F32(0.0F).id); }

// The signed forms of abs, sign, min, max and clamp came with GLSL 1.30, but older shaders use them too.
constexpr auto kFunctions = sorted_by_name(std::to_array<BuiltinFunction>({
    {"radians", "F:F", kAlways, of_one<F32, math::radians>},
    {"degrees", "F:F", kAlways, of_one<F32, math::degrees>},
    {"sin", "F:F", kAlways, of_one<F32, ir::sin>, 30},
    {"cos", "F:F", kAlways, of_one<F32, ir::cos>, 30},
    {"tan", "F:F", kAlways, of_one<F32, math::tan>, 60},
    {"asin", "F:F", kAlways, of_one<F32, math::asin>, 40},
    {"acos", "F:F", kAlways, of_one<F32, math::acos>, 40},
    {"atan", "F:F", kAlways, of_one<F32, math::atan>, 40},
    {"sinh", "F:F", kSince130, of_one<F32, math::sinh>, 60},
    {"cosh", "F:F", kSince130, of_one<F32, math::cosh>, 60},
    {"tanh", "F:F", kSince130, of_one<F32, math::tanh>, 60},
    {"asinh", "F:F", kSince130, of_one<F32, math::asinh>, 60},
    {"acosh", "F:F", kSince130, of_one<F32, math::acosh>, 60},
    {"atanh", "F:F", kSince130, of_one<F32, math::atanh>, 60},
    {"exp", "F:F", kAlways, of_one<F32, ir::exp>, 30},
    {"log", "F:F", kAlways, of_one<F32, ir::log>, 30},
    {"exp2", "F:F", kAlways, of_one<F32, ir::exp2>, 30},
    {"log2", "F:F", kAlways, of_one<F32, ir::log2>, 30},
    {"sqrt", "F:F", kAlways, of_one<F32, ir::sqrt>},
    {"inversesqrt", "F:F", kAlways, of_one<F32, math::inverse_sqrt>},
    {"abs", "F:F", kAlways, of_one<F32, ir::abs>},
    {"sign", "F:F", kAlways, of_one<F32, math::sign>},
    {"floor", "F:F", kAlways, of_one<F32, ir::floor>},
    {"ceil", "F:F", kAlways, of_one<F32, ir::ceil>},
    {"fract", "F:F", kAlways, of_one<F32, ir::fract>},
    {"trunc", "F:F", kSince130, of_one<F32, ir::trunc>},
    {"round", "F:F", kSince130, of_one<F32, ir::round_even>},
    {"roundEven", "F:F", kSince130, of_one<F32, ir::round_even>},
    {"atan", "F:FF", kAlways, of_two<F32, math::atan2>, 40},
    {"pow", "F:FF", kAlways, of_two<F32, math::pow>, 60},
    {"abs", "I:I", kAlways, of_one<I32, ir::abs>},
    {"sign", "I:I", kAlways, of_one<I32, integer_sign>},
    {"mod", "F:FF F:Ff", kAlways, of_two<F32, math::mod>},
    {"modf", "F:FF&", kSince130, split_fraction},
    {"min", "F:FF F:Ff", kAlways, of_two<F32, math::min_number>},
    {"max", "F:FF F:Ff", kAlways, of_two<F32, math::max_number>},
    {"clamp", "F:FFF F:Fff", kAlways, of_three<F32, clamped>},
    {"min", "I:II I:Ii", kAlways, of_two<I32, ir::min>},
    {"max", "I:II I:Ii", kAlways, of_two<I32, ir::max>},
    {"clamp", "I:III I:Iii", kAlways, of_three<I32, clamped>},
    {"min", "U:UU U:Uu", kSince130, of_two<U32, ir::min>},
    {"max", "U:UU U:Uu", kSince130, of_two<U32, ir::max>},
    {"clamp", "U:UUU U:Uuu", kSince130, of_three<U32, clamped>},
    {"mix", "F:FFF F:FFf", kAlways, of_three<F32, math::mix>},
    {"mix", "F:FFB", kSince130, choose},
    {"step", "F:FF F:fF", kAlways, of_two<F32, math::step>},
    {"smoothstep", "F:FFF F:ffF", kAlways, of_three<F32, math::smoothstep>, 10},
    {"isnan", "B:F", kSince130, is_nan},
    {"isinf", "B:F", kSince130, is_infinite},
    {"floatBitsToInt", "I:F", kBitEncoding, same_bits},
    {"floatBitsToUint", "U:F", kBitEncoding, same_bits},
    {"intBitsToFloat", "F:I", kBitEncoding, same_bits},
    {"uintBitsToFloat", "F:U", kBitEncoding, same_bits},
    {"packUnorm2x16", "u:2", kPacking, math::pack_unorm, 30},
    {"unpackUnorm2x16", "2:u", kPacking, math::unpack_unorm, 15},
    {"packUnorm4x8", "u:4", kBytePacking, math::pack_unorm, 30},
    {"unpackUnorm4x8", "4:u", kBytePacking, math::unpack_unorm},
    {"packSnorm2x16", "u:2", kPacking, math::pack_snorm, 30},
    {"unpackSnorm2x16", "2:u", kPacking, math::unpack_snorm, 15},
    {"packSnorm4x8", "u:4", kBytePacking, math::pack_snorm, 30},
    {"unpackSnorm4x8", "4:u", kBytePacking, math::unpack_snorm},
    {"packHalf2x16", "u:2", kPacking, math::pack_half, 30},
    {"unpackHalf2x16", "2:u", kPacking, math::unpack_half, 15},
    {"length", "f:F", kAlways, math::length},
    {"distance", "f:FF", kAlways, math::distance},
    {"dot", "f:FF", kAlways, math::dot},
    {"cross", "3:33", kAlways, math::cross},
    {"normalize", "F:F", kAlways, math::normalize},
    {"faceforward", "F:FFF", kAlways, math::faceforward},
    {"reflect", "F:FF", kAlways, math::reflect},
    {"refract", "F:FFf", kAlways, math::refract},
    {"matrixCompMult", "M:MM", kAlways, of_two<F32, ir::operator*>},
    {"outerProduct", "M:CR", kSince120, math::outer_product},
    {"transpose", "T:M", kSince120, math::transpose},
    {"determinant", "f:Q", {150, 300}, math::determinant, 64},
    {"inverse", "Q:Q", {140, 300}, math::inverse, 20},
    {"lessThan", "vB:FF vB:II vB:UU", kAlways, compare<Tok::less>},
    {"lessThanEqual", "vB:FF vB:II vB:UU", kAlways, compare<Tok::less_equal>},
    {"greaterThan", "vB:FF vB:II vB:UU", kAlways, compare<Tok::greater>},
    {"greaterThanEqual", "vB:FF vB:II vB:UU", kAlways, compare<Tok::greater_equal>},
    {"equal", "vB:FF vB:II vB:UU vB:BB", kAlways, compare<Tok::equal>},
    {"notEqual", "vB:FF vB:II vB:UU vB:BB", kAlways, compare<Tok::not_equal>},
    {"any", "vb:B", kAlways, math::any},
    {"all", "vb:B", kAlways, math::all},
    {"not", "vB:B", kAlways, of_one<ir::Bool, ir::operator!>},
    {"dFdx", "F:F", kDerivatives, of_one<F32, math::dfdx>},
    {"dFdy", "F:F", kDerivatives, of_one<F32, math::dfdy>},
    {"fwidth", "F:F", kDerivatives, of_one<F32, math::fwidth>},
    {"noise1", "f:F", kDesktop, no_noise, 1, false},
    {"noise2", "2:F", kDesktop, no_noise, 1, false},
    {"noise3", "3:F", kDesktop, no_noise, 1, false},
    {"noise4", "4:F", kDesktop, no_noise, 1, false},
    {"EmitVertex", "0:", kGeometry, nullptr, 8 * kVaryingSlots, false, BuiltinFunction::Effect::emit_vertex},
    {"EndPrimitive", "0:", kGeometry, nullptr, 1, false, BuiltinFunction::Effect::end_primitive},
}));

}  // namespace

std::span<const BuiltinFunction> builtin_functions(std::string_view name) { return rows_named(kFunctions, name); }

}  // namespace rastrum::glsl

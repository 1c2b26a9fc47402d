// Reading a C++ struct from a kernel by naming its members.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "ir/ir.h"

namespace rastrum::stages {

template <class Struct, class Member>
size_t offset_of(Member Struct::*member) {
    static const Struct instance{};
    return reinterpret_cast<const std::byte*>(&(instance.*member)) - reinterpret_cast<const std::byte*>(&instance);
}

template <class Member>
auto load_as(ir::Ptr address) {
    if constexpr (std::is_pointer_v<Member>) {
        return ir::load_pointer(address);
    } else if constexpr (std::is_arithmetic_v<Member>) {
        static_assert(sizeof(Member) == sizeof(uint32_t));
        using Integer = std::conditional_t<std::is_signed_v<Member>, ir::I32, ir::U32>;
        return ir::load<std::conditional_t<std::is_floating_point_v<Member>, ir::F32, Integer>>(address);
    } else {
        using Element = typename Member::value_type;
        std::array<decltype(load_as<Element>(address)), std::tuple_size_v<Member>> values;
        for (size_t i = 0; i < values.size(); ++i) values[i] = load_as<Element>(address + i * sizeof(Element));
        return values;
    }
}

// A pointer, a 32-bit number or an array of them, the same in every lane.
template <class Struct, class Member>
auto field(ir::Ptr base, Member Struct::*member) {
    return load_as<Member>(base + offset_of(member));
}

template <class Struct, class Member>
auto argument(Member Struct::*member) {
    return field(ir::arguments(), member);
}

template <class... Values>
ir::Words words_of(Values... values) {
    return {ir::as<ir::U32>(values)...};
}

inline ir::Bool has_any(ir::U32 bits, uint32_t wanted) { return (bits & wanted) != 0U; }
inline ir::U32 bits_if(ir::Bool condition, uint32_t bits) { return select(condition, ir::U32(bits), ir::U32(0U)); }

}  // namespace rastrum::stages

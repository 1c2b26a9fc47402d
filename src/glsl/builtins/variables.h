// The built-in variables, constants and structures: GLSL 3.30 §7, with those of the compatibility profile.
#pragma once

#include <span>
#include <string_view>

#include "glsl/tree.h"

namespace rastrum::glsl {

struct BuiltinVariable {
    std::string_view name;
    Type type;
    Storage storage = Storage::uniform;
    Since since;
    Semantic semantic = Semantic::none;
    int index = 0;                  // Of its first port.
    int Limits::*length = nullptr;  // An array's size, or its greatest size if `type` has none.
    State state{};
    MatrixForm form = MatrixForm::plain;
    std::string_view structure;  // The name of its type, if that is a structure.

    // Whether it is an output that belongs to gl_PerVertex. A geometry shader reads the same ones from gl_in.
    constexpr bool is_per_vertex() const {
        return storage == Storage::output && semantic >= Semantic::varying && semantic <= Semantic::clip_distance;
    }
    constexpr bool is_color() const { return semantic == Semantic::varying && index < kFogSlot; }
};

struct BuiltinConstant {
    std::string_view name;
    Since since;
    int Limits::*limit;
    int divisor = 1;
};

struct BuiltinStruct {
    std::string_view name;
    Since since;
    std::span<const Field> fields;
};

std::span<const BuiltinVariable> builtin_variables();
const BuiltinVariable* find_builtin_variable(const Language& language, std::string_view name);
const BuiltinConstant* find_builtin_constant(const Language& language, std::string_view name);
const BuiltinStruct* find_builtin_struct(const Language& language, std::string_view name);

}  // namespace rastrum::glsl

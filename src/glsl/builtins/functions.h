// The built-in functions: GLSL 3.30 §8. Each is a row of a table, and is matched against a call only when one is made.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "glsl/host.h"
#include "glsl/text/language.h"
#include "glsl/tree.h"

namespace rastrum::glsl {

// The scalars of a value, in the order of a constructor's arguments. Each is an ir::Bool or a word.
using Scalars = std::span<const ir::ValueId>;

struct BuiltinCall {
    std::array<Scalars, 3> arguments;
    Type type;  // Of the first argument.
    std::span<ir::ValueId> result;
    std::span<ir::ValueId> written;  // For the last argument, if that is `out`.

    // Component `i` of an argument. A scalar has every component.
    template <class T>
    T get(size_t argument, size_t i) const {
        return T(arguments[argument][arguments[argument].size() == 1 ? 0 : i]);
    }

    template <class Component>
    void fill(const Component& component) const {
        for (size_t i = 0; i < result.size(); ++i) result[i] = component(i).id;
    }
};

struct BuiltinFunction {
    enum class Effect : uint8_t { none, emit_vertex, end_primitive };

    std::string_view name;
    // Between spaces, each as RESULT:PARAMETERS with a letter for each type:
    //   f i u b   a scalar                F I U B   a scalar or a vector, all of one size
    //   2 3 4     a vector of floats      M, Q, T   a matrix, a square one, and M transposed
    //   0         void                    C, R      a column and a row of M
    // A leading v rules out scalars, and a trailing & makes the last parameter `out`.
    std::string_view signatures;
    Since since;
    void (*emit)(const BuiltinCall&) = nullptr;
    uint32_t cost = 3;  // Operations for each scalar of the result, roughly.
    bool folds = true;
    Effect effect = Effect::none;
};

struct Signature {
    Type result;
    std::array<Type, 5> parameters;
    size_t count = 0;
    bool writes_last = false;
    int offset = -1;  // The parameter that is a texel offset.

    void add(const Type& parameter) { parameters[count++] = parameter; }
};

struct BuiltinMatch {
    Signature signature;
    const BuiltinFunction* function = nullptr;
    std::optional<TextureFunction> texture;  // In place of `function`.
};

// The overload that needs the fewest conversions.
std::optional<BuiltinMatch> match_builtin(const Language& language, std::string_view name,
                                          std::span<const Type> arguments);
bool is_builtin_function(const Language& language, std::string_view name);

// All rows of this name, in any version. Texture functions have none.
std::span<const BuiltinFunction> builtin_functions(std::string_view name);

}  // namespace rastrum::glsl

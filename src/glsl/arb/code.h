// A parsed assembly program.
#pragma once

#include <array>
#include <optional>
#include <tuple>
#include <vector>

#include "glsl/assembly.h"

namespace rastrum::glsl {

// clang-format off
enum class Opcode : uint8_t {
    abs, add, arl, cmp, cos, dp3, dp4, dph, dst, ex2, exp, flr, frc, kil, lg2, lit, log, lrp, mad, max, min, mov, mul,
    pow, rcp, rsq, scs, sge, sin, slt, sub, swz, tex, txb, txp, xpd,
};
// clang-format on

constexpr bool samples_texture(Opcode opcode) { return opcode >= Opcode::tex && opcode <= Opcode::txp; }

// One scalar of a parameter: a word of some state, or else a constant.
struct ParameterWord {
    std::optional<State> state;
    MatrixForm form = MatrixForm::plain;
    uint32_t value = 0;   // The word within the state, or the constant's bits.
    uint32_t offset = 0;  // Its word in the uniform storage, if it is there.

    auto operator<=>(const ParameterWord& other) const {
        return std::tie(state, form, value) <=> std::tie(other.state, other.form, other.value);
    }
};
using Parameter = std::array<ParameterWord, 4>;

struct ParameterArray {
    uint32_t first = 0, size = 0;
    bool relative = false;          // It is addressed through a register, so it is all in the uniform storage.
    std::optional<uint32_t> table;  // Where its words' byte offsets are stored, unless those are consecutive.
};

// Components `first` to `first + size - 1` of a register are those of a port. The others read as (0, 0, 0, 1).
struct PortRegister {
    Port port;
    uint8_t size = 4;
    uint8_t first = 0;

    bool operator==(const PortRegister&) const = default;
};

enum class RegisterFile : uint8_t { temporary, input, output, parameter, array, address };

struct Register {
    RegisterFile file = RegisterFile::temporary;
    uint32_t index = 0;
};

struct SourceOperand {
    static constexpr uint8_t kZero = 4, kOne = 5;

    Register source;
    std::array<uint8_t, 4> swizzle{0, 1, 2, 3};
    uint8_t negate = 0;    // A bit for each component.
    uint32_t address = 0;  // For an array: the address register, and what is added to it.
    int32_t offset = 0;
};

struct AssemblyInstruction {
    Opcode opcode = Opcode::mov;
    bool saturate = false;
    uint8_t mask = 15;
    Register target;
    std::array<SourceOperand, 3> sources;
    uint32_t unit = 0;
};

enum class FogOption : uint8_t { none, linear, exp, exp2 };

struct AssemblyCode {
    std::vector<AssemblyInstruction> instructions;
    std::vector<Parameter> parameters;
    std::vector<ParameterArray> arrays;
    std::vector<PortRegister> inputs, outputs;
    // The first of the two parameters that a fog option reads: the colour, then the factors.
    uint32_t fog_parameters = 0;
    bool position_invariant = false;
    FogOption fog = FogOption::none;
};

}  // namespace rastrum::glsl

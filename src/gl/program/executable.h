// What a successful link gives: the code, and the values of its uniforms.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "gl/dirty.h"
#include "gl/program/program_state.h"
#include "gl/program/stage.h"
#include "glsl/program.h"

namespace rastrum::gl {

// All that glUniform needs to know of a location.
struct UniformPlace {
    uint32_t word = 0;      // In Executable::values.
    uint32_t elements = 1;  // From this one to the end of its array.
    glsl::Base base = glsl::Base::none;
    uint8_t rows = 1, columns = 1;
    bool in_array = false;
    Dirty readers = Dirty::none;
};

struct Executable {
    // Null if what transform feedback captures has no room.
    static std::shared_ptr<Executable> create(std::shared_ptr<const glsl::Program> linked);
    // One with the same code, and values of its own.
    std::shared_ptr<Executable> duplicate() const;

    // Passes `values` and `block_bindings` on to the stages' samplers and blocks.
    void update_samplers();
    void update_blocks();

    std::shared_ptr<const glsl::Program> code;
    ProgramInterface interface;
    std::vector<uint32_t> values;
    std::vector<UniformPlace> places;  // By location.
    std::vector<uint32_t> block_bindings;
    std::array<std::optional<ShaderStage>, glsl::kStageCount> stages;
    bool binary_retrievable = false;
    bool samplers_conflict = false;  // Two of different types use one texture unit.
};

inline constexpr Error kSamplerConflictError{GL_INVALID_OPERATION,
                                             "samplers of different types use the same texture unit"};

}  // namespace rastrum::gl

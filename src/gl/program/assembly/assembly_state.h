// ARB_vertex_program and ARB_fragment_program: their objects, and their part of a context.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/fork_safe_mutex.h"
#include "gl/dirty.h"
#include "gl/error.h"
#include "gl/program/stage.h"
#include "gl/values.h"
#include "glsl/assembly.h"

namespace rastrum::gl {

inline constexpr glsl::AssemblyLimits kAssemblyLimits;

// Environment or local parameters. They start as zeros, and take memory only up to the last that was set.
class ParameterBank {
public:
    // Says whether anything changed.
    bool write(size_t first, std::span<const std::byte> vectors);
    void read(size_t first, std::span<std::byte> vectors) const;

private:
    mutable ForkSafeMutex mutex_;  // Contexts share the local ones.
    std::vector<std::byte> bytes_;
};

// What glProgramStringARB makes of a text that has no error.
struct LoadedAssembly {
    LoadedAssembly(glsl::Stage which, std::string source, const std::shared_ptr<const glsl::AssemblyProgram>& program);

    const std::string text;
    const glsl::AssemblyCounts counts;
    const std::vector<uint32_t> values;
    ShaderStage stage;
};

class AssemblyObject {
public:
    AssemblyObject(GLuint own_name, glsl::Stage own_stage) : name(own_name), stage(own_stage) {}

    std::shared_ptr<LoadedAssembly> loaded() const;  // Null until a text has loaded.
    void load(std::shared_ptr<LoadedAssembly> program);

    const GLuint name;
    const glsl::Stage stage;
    ParameterBank locals;

private:
    mutable ForkSafeMutex mutex_;
    std::shared_ptr<LoadedAssembly> loaded_;
};

// GL_VERTEX_PROGRAM_ARB or GL_FRAGMENT_PROGRAM_ARB.
struct AssemblyTarget {
    explicit AssemblyTarget(glsl::Stage own_stage) : stage(own_stage) {}

    bool is_vertex() const { return stage == glsl::Stage::vertex; }
    Dirty uniforms() const { return is_vertex() ? Dirty::vertex_uniforms : Dirty::fragment_uniforms; }

    const glsl::Stage stage;
    const std::shared_ptr<AssemblyObject> unnamed = std::make_shared<AssemblyObject>(0, stage);
    std::shared_ptr<AssemblyObject> bound = unnamed;
    ParameterBank environment;
};

struct AssemblyState {
    AssemblyTarget* find(GLenum target);  // Null if it is neither.

    AssemblyTarget vertex{glsl::Stage::vertex}, fragment{glsl::Stage::fragment};
    // Of the last glProgramStringARB.
    int error_position = -1;
    std::string log;
};

inline constexpr Error kBadAssemblyTarget{GL_INVALID_ENUM, "target must be VERTEX_PROGRAM_ARB or FRAGMENT_PROGRAM_ARB"};

// Gives each enabled program the stage that no GLSL shader has.
void add_assembly_stages(const Context& context, ShaderStages& stages);

// An error if a draw would run the stage's assembly program, and that has no text.
Error check_assembly_loaded(const Context& context, glsl::Stage stage);

// Fills in a run of the stage's environment or local parameters.
void write_program_parameters(const Context& context, glsl::Stage stage, const glsl::StateUniform& uniform,
                              std::span<std::byte> storage);

// Whether a glGet name belongs here.
bool answer_assembly_state(const Context& context, GLenum name, Answer& answer);

}  // namespace rastrum::gl

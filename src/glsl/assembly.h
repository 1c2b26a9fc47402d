// The programs of ARB_vertex_program and ARB_fragment_program.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/program.h"

namespace rastrum::glsl {

struct AssemblyLimits {
    uint32_t instructions = 16384;  // Also the limit on those of each kind, and on texture indirections.
    uint32_t temporaries = 256;
    uint32_t parameters = 4096;
    uint32_t address_registers = 1;
    uint32_t environment_parameters = 4096;
    uint32_t local_parameters = 4096;
    uint32_t program_matrices = 8;
};

// What glGetProgramivARB reports.
struct AssemblyCounts {
    uint32_t instructions = 0;
    uint32_t texture_instructions = 0;
    uint32_t texture_indirections = 0;
    uint32_t temporaries = 0;
    uint32_t parameters = 0;
    uint32_t attributes = 0;
    uint32_t address_registers = 0;
};

struct AssemblyCode;

// Immutable. Options for fog and for an invariant position are part of its code.
struct AssemblyProgram {
    std::vector<Port> inputs, outputs;                 // What lowering may read and write.
    std::vector<std::optional<SamplerType>> textures;  // By unit, which is what TextureRequest::sampler is here.
    // As in a Program. Environment and local parameters are state too.
    std::vector<uint32_t> uniform_storage;
    std::vector<StateUniform> state;
    FragCoordLayout frag_coord;
    AssemblyCounts counts;
    std::shared_ptr<const AssemblyCode> code;
};

struct AssemblyResult {
    std::shared_ptr<const AssemblyProgram> program;  // Null if the text has an error.
    std::string log;
    int error_position = -1;  // In bytes.
};

// `stage` is vertex or fragment. Throws only std::bad_alloc.
AssemblyResult assemble(Stage stage, std::string_view source, const Options& options,
                        const AssemblyLimits& limits = {});

void lower(const AssemblyProgram& program, Host& host);

}  // namespace rastrum::glsl

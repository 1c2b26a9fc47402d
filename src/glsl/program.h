// Linking shaders into a program, what can be asked about one, and its lowering to the IR.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/compiler.h"
#include "glsl/host.h"
#include "glsl/state.h"
#include "glsl/types.h"

namespace rastrum::glsl {

// An active uniform that is no structure. Offsets and strides are in bytes.
struct Uniform {
    std::string name;  // An array's ends in "[0]".
    Type type;
    int block = -1;     // An index into Program::blocks, or -1 for Program::uniform_storage.
    int location = -1;  // Of element 0, and the others follow. -1 in a block, and for built-in state.
    uint32_t offset = 0;
    uint32_t array_stride = 0;   // 0 unless it is an array.
    uint32_t matrix_stride = 0;  // 0 unless it holds matrices.
    bool row_major = false;
};

struct UniformLocation {
    uint32_t uniform = 0;  // An index into Program::uniforms.
    uint32_t element = 0;
};

// Every block is laid out as std140. Each element of an array of blocks has an entry, and they share their uniforms.
struct UniformBlock {
    std::string name;
    uint32_t size = 0;
    std::vector<uint32_t> uniforms;
    StageMask stages = 0;
};

// Built-in state that the caller copies to Program::uniform_storage.
struct StateUniform {
    State state{};
    MatrixForm form = MatrixForm::plain;
    uint32_t offset = 0;
    uint32_t elements = 1, first = 0;  // The run of an array's elements that is stored. In GLSL it starts at 0.
};

struct Sampler {
    SamplerType type;
    uint32_t offset = 0;  // Of the word in Program::uniform_storage that holds its texture unit.
};

// An active attribute or fragment output.
struct ProgramVariable {
    std::string name;
    Type type;
    int location = -1;  // -1 for built-in variables.
    int index = 0;      // 1 for the second source of blending.
};

struct FeedbackVarying {
    std::string name;
    Type type;
    uint32_t buffer = 0;
    std::vector<Port> ports;  // Outputs of the last stage before rasterising, in the order they are stored.
};

enum class Primitive : uint8_t {
    none,
    points,
    lines,
    lines_adjacency,
    triangles,
    triangles_adjacency,
    line_strip,
    triangle_strip,
};

struct GeometryLayout {
    Primitive input = Primitive::none;
    Primitive output = Primitive::none;
    int max_vertices = -1;
};

// The Host applies these to Semantic::frag_coord.
struct FragCoordLayout {
    bool origin_upper_left = false;
    bool pixel_center_integer = false;

    bool operator==(const FragCoordLayout&) const = default;
};

struct StageCode;

struct LinkedStage {
    // What lowering may read and write. A geometry shader's inputs are listed for vertex 0.
    std::vector<Port> inputs, outputs;
    std::vector<Sampler> samplers;  // What TextureRequest::sampler counts.
    // It reads no word of Program::uniform_storage outside these.
    uint32_t storage_begin = 0, storage_end = 0;
    // A bit for each varying slot that holds the program's own outputs or, in a fragment shader, its own inputs.
    uint32_t generic_slots = 0;
    std::shared_ptr<const StageCode> code;
};

// Immutable. It keeps its shaders alive.
struct Program {
    std::array<std::optional<LinkedStage>, kStageCount> stages;
    int version = 0;  // The highest among its shaders.
    bool es = false;
    GeometryLayout geometry;
    FragCoordLayout frag_coord;

    // The initial values of the uniforms outside blocks: a word for each scalar, with no padding, matrices by
    // columns. Any word but 0 is true. The caller keeps a copy for glUniform* to change, and all stages read it.
    std::vector<uint32_t> uniform_storage;
    std::vector<Uniform> uniforms;
    std::vector<UniformLocation> locations;
    std::vector<UniformBlock> blocks;
    std::vector<StateUniform> state;

    std::vector<ProgramVariable> attributes, outputs;
    std::vector<FeedbackVarying> feedback;

    const std::optional<LinkedStage>& stage(Stage which) const { return stages[static_cast<size_t>(which)]; }

    // Each takes a name as the API does, with or without a last subscript, and gives -1 if there is none such.
    int uniform_index(std::string_view name) const;
    int uniform_location(std::string_view name) const;
    int block_index(std::string_view name) const;
    int attribute_location(std::string_view name) const;
    int output_location(std::string_view name) const;
    int output_index(std::string_view name) const;
};

struct Binding {
    std::string name;
    int location = 0;
    int index = 0;
};

struct LinkOptions {
    Limits limits;
    // A layout qualifier wins over these, and a later binding of a name over an earlier one.
    std::vector<Binding> attributes, outputs;
    std::vector<std::string> feedback_varyings;
    bool separate_feedback = false;
};

struct LinkResult {
    std::shared_ptr<const Program> program;  // Null if linking failed.
    std::string log;
};

// Throws only std::bad_alloc. Fixed function is left to stand in for a missing vertex or fragment stage.
LinkResult link(std::span<const std::shared_ptr<const Shader>> shaders, const LinkOptions& options);

// Emits a stage into the thread's current IR builder. It emits the same each time, and may run on many threads at once.
void lower(const LinkedStage& stage, Host& host);

}  // namespace rastrum::glsl

// One stage that the application wrote, in GLSL or in assembly, as the pipeline sees it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "engine/draw_call.h"
#include "gl/draw/stage_program.h"
#include "glsl/program.h"

namespace rastrum::gl {

// The first of a stage's slots among the engine's textures, and among its uniform blocks.
inline constexpr int kStageSlots = 16;
constexpr int first_slot(glsl::Stage stage) {
    return stage == glsl::Stage::fragment ? 0 : stage == glsl::Stage::vertex ? kStageSlots : 2 * kStageSlots;
}

// An output that the engine may drop or keep once for a primitive, and the spare varying where transform feedback
// finds it as written.
struct MirroredOutput {
    glsl::Port port;
    engine::CapturedWord place;
};

// All that shapes a stage's code, apart from OpenGL's state. It never changes, and the engine's programs hold it.
struct StageSource {
    glsl::Stage stage = glsl::Stage::vertex;
    std::function<void(glsl::Host&)> lower;
    std::vector<glsl::Port> inputs, outputs;
    uint32_t value_words = 0;  // How much of the uniform storage it may read.
    // Varying slots that hold the application's own variables: among the outputs, or a fragment shader's inputs.
    uint32_t generic_slots = 0;
    std::vector<int> blocks;  // What Host::uniform_block calls each of its slots.
    std::vector<MirroredOutput> mirrors;
    bool feeds_geometry = false;
    // With no gl_ClipVertex, the planes meet the position in clip space, as after fixed function, not in eye space.
    bool clips_in_clip_space = false;
    bool shadows_are_scalar = false;  // From GLSL 1.30 on.
    uint32_t integer_colors = 0;      // A bit for each draw buffer.
    glsl::GeometryLayout geometry;
    glsl::FragCoordLayout frag_coord;
};

// The state that shapes a stage's code. Keys are compared as bytes.
struct VariantKey {
    // A bit for each sampler that gives a comparison as a scalar, though GL_DEPTH_TEXTURE_MODE puts it in alpha.
    uint16_t alpha_shadows = 0;
    bool clamps_colors = false;
    // Before rasterising.
    uint8_t clip_planes = 0;
    bool sizes_points = false, edge_flags = false;
    // Fragments.
    bool flat = false, two_sided = false, sprites_from_top = false, broadcasts_color = false;
    uint16_t replaced_coordinates = 0;  // Wider than it needs, so that the key has no padding.
    bool in_rectangle = false, rectangle_color = false, rectangle_depth = false, rectangle_coverage = false;
};

struct SamplerUse {
    int index = 0;  // What TextureRequest::sampler calls it.
    glsl::SamplerType type;
    int unit = 0;
};

struct BlockUse {
    uint32_t binding = 0, size = 0;
};

// Whoever changes a member marks the textures dirty, or the stage's uniforms: the vertex stage's for a geometry shader.
// Copies share their code.
class ShaderStage {
public:
    explicit ShaderStage(StageSource description);

    const StageSource& source() const { return *source_; }
    // Any thread may ask. The parts of the key that cannot matter to this code are ignored.
    std::shared_ptr<const StageProgram> variant(const VariantKey& key);

    std::span<const uint32_t> values;  // The uniform storage: source().value_words, and one more.
    std::vector<glsl::StateUniform> state;
    std::vector<SamplerUse> samplers;
    std::vector<BlockUse> blocks;  // By slot.

private:
    std::shared_ptr<const StageSource> source_;
    VariantKey relevant_;  // A mask.
    struct Variants;
    std::shared_ptr<Variants> variants_;
};

// By glsl::Stage. Fixed function stands in for a null vertex or fragment stage.
using ShaderStages = std::array<std::shared_ptr<ShaderStage>, glsl::kStageCount>;

// Whoever changes the answer marks kProgramParts dirty.
ShaderStages active_stages(const Context& context);
inline constexpr Dirty kProgramParts =
    Dirty::programs | Dirty::textures | Dirty::vertex_uniforms | Dirty::fragment_uniforms;

}  // namespace rastrum::gl

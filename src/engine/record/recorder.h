#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/pass.h"
#include "engine/record/stages.h"
#include "engine/record/vertex_sources.h"
#include "engine/texture.h"

namespace rastrum::engine {

// The state as it was last set.
struct CurrentState {
    Framebuffer framebuffer;
    Viewport viewport;
    RasterState raster;
    TestState tests;
    BlendState blend;
    std::shared_ptr<VertexProgram> vertex_program;
    std::shared_ptr<FragmentProgram> fragment_program;
    std::array<std::vector<std::byte>, 2> uniforms;  // By Stage.
    std::array<std::shared_ptr<const Texture>, stages::kMaxTextures> textures;
    VertexInputs inputs;
    std::shared_ptr<SampleCounter> counter;
};

// The parts of a Draw that a change of state puts out of date.
namespace stale {
inline constexpr uint32_t kVertex = 1, kPixel = 2, kRasterOnly = 4, kSamplersOnly = 8;
inline constexpr uint32_t kVertexUniforms = 16, kFragmentUniforms = 32;
inline constexpr uint32_t kRaster = kRasterOnly | kPixel, kSamplers = kSamplersOnly | kVertex | kPixel;
inline constexpr uint32_t kAll = 63;
}  // namespace stale

// Turns the current state into draws. Each shares with the last the snapshots that are still true.
class Recorder {
public:
    const CurrentState& state() const { return state_; }
    CurrentState& change(uint32_t stale_parts) {
        stale_ |= stale_parts;
        return state_;
    }

    bool textures_changed() const { return stale_ & stale::kSamplersOnly; }
    // A bit for each unit that the programs read.
    uint32_t used_textures() const {
        return state_.vertex_program->usage().textures | state_.fragment_program->usage().textures;
    }

    // Null if the call draws nothing. A traced draw has varyings and no pixel stage.
    const Draw* record(const DrawCall& call, Pass& pass, bool traced);

private:
    void snapshot_resources(Pass& pass);
    stages::SamplerKeys sampler_keys(uint32_t units) const;
    const VertexStage* snapshot_vertex_stage(Pass& pass, bool with_varyings) const;

    CurrentState state_;
    uint32_t stale_ = stale::kAll;
    Draw last_;
    bool shaded_ = false;  // Whether last_.vertex has varyings.
};

}  // namespace rastrum::engine

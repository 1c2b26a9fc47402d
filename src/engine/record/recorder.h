#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/pass.h"
#include "engine/record/stages.h"
#include "engine/record/vertex_sources.h"
#include "engine/texture.h"

namespace rastrum::engine {

struct UniformBlock {
    std::shared_ptr<Memory> buffer;
    size_t offset = 0, size = 0;
};

// The state as it was last set.
struct CurrentState {
    Framebuffer framebuffer;
    Viewport viewport;
    RasterState raster;
    TestState tests;
    BlendState blend;
    std::shared_ptr<VertexProgram> vertex_program;
    std::shared_ptr<GeometryProgram> geometry_program;
    std::shared_ptr<FragmentProgram> fragment_program;
    std::array<std::vector<std::byte>, 3> uniforms;  // By Stage.
    std::array<UniformBlock, stages::kMaxUniformBlocks> blocks;
    std::array<std::shared_ptr<const Texture>, stages::kMaxTextures> textures;
    VertexInputs inputs;
    std::shared_ptr<SampleCounter> counter;
};

// The parts of a Draw that a change of state puts out of date.
namespace stale {
inline constexpr uint32_t kVertex = 1, kPixel = 2, kRaster = 4, kTables = 8;
inline constexpr uint32_t kSamplers = kTables | kVertex | kPixel;
constexpr uint32_t uniforms(Stage stage) { return 16U << int(stage); }
inline constexpr uint32_t kAll = 127;
}  // namespace stale

// Turns the current state into draws. Each shares with the last the snapshots that are still true.
class Recorder {
public:
    const CurrentState& state() const { return state_; }
    CurrentState& change(uint32_t stale_parts) {
        stale_ |= stale_parts;
        return state_;
    }

    bool textures_changed() const { return stale_ & stale::kTables; }
    // A bit for each unit that the programs read.
    uint64_t used_textures() const;

    // Null if the call draws nothing. Given `inspected`, the draw has those varyings and no pixel stage.
    const Draw* record(const DrawCall& call, const CallPart& part, Pass& pass, const stages::VaryingLayout* inspected);

private:
    const stages::ResourceUsage& usage_of(Stage stage) const;
    void snapshot_resources(Pass& pass);
    const void* const* snapshot_table(const stages::ResourceUsage& usage, Pass& pass) const;
    stages::SamplerKeys sampler_keys(Stage stage) const;
    void snapshot_vertex_stages(Pass& pass, const stages::VaryingLayout& wanted, Draw& draw) const;

    CurrentState state_;
    uint32_t stale_ = stale::kAll;
    Draw last_;
    RasterTraits traits_;
    int corners_ = 0;      // Those that last_.raster is for.
    bool shaded_ = false;  // Whether last_.vertex has varyings.
    bool packs_instances_ = false;
};

}  // namespace rastrum::engine

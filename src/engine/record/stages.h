// From the state as it is set to the stages that a draw runs with: what it means, worked out once for many draws.
#pragma once

#include "base/arena.h"
#include "engine/commands.h"
#include "engine/programs.h"

namespace rastrum::engine {

// `corners` is that of the draw's topology.
RasterStage make_raster_stage(const Framebuffer& framebuffer, const Viewport& viewport, const RasterState& state,
                              int corners);

// All that a PixelStage takes from a RasterStage, so that a new scissor or viewport does not call for a new one.
struct RasterTraits {
    int samples = 1, positions = 1;
    bool smooths = false, alpha_to_coverage = false, alpha_to_one = false, offsets_depth = false;
    float least_depth = 0, most_depth = 1;

    bool operator==(const RasterTraits&) const = default;
};

RasterTraits traits_of(const RasterStage& raster);

struct PixelInputs {
    const Framebuffer& framebuffer;
    const RasterTraits& raster;
    const TestState& tests;
    const BlendState& blend;
    FragmentProgram& program;
    const stages::SamplerKeys& samplers;
    SampleCounter* counter;
};

PixelStage make_pixel_stage(const PixelInputs& inputs, Arena& arena);

// `wanted` is what the next stage reads.
VertexStage make_vertex_stage(VertexProgram& program, const stages::VertexKey& key,
                              const stages::VaryingLayout& wanted);
VertexStage make_replay_stage(GeometryProgram& program, const stages::VaryingLayout& wanted);
GeometryStage make_geometry_stage(VertexProgram& vertex, const stages::VertexKey& key, GeometryProgram& program,
                                  const stages::SamplerKeys& samplers, const stages::VaryingLayout& wanted);

inline Format as_written(Format format, bool converts_srgb) {
    if (!converts_srgb && format.type == ChannelType::srgb) format.type = ChannelType::unorm;
    return format;
}

// The bits that a depth surface holds for a depth from 0 to 1.
uint32_t stored_depth_bits(const Format& format, float depth);

}  // namespace rastrum::engine

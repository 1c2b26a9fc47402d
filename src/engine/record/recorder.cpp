#include "engine/record/recorder.h"

#include <bit>

#include "engine/geometry/assembly.h"

namespace rastrum::engine {

const Draw* Recorder::record(const DrawCall& call, Pass& pass, bool traced) {
    Arena& arena = pass.arena();
    if (corners_of(call.topology) != corners_of(last_.topology)) stale_ |= stale::kRaster;
    record_vertex_sources(call, state_.inputs, state_.vertex_program->usage().attributes, pass, last_);
    if (last_.primitives == 0) return nullptr;
    snapshot_resources(pass);

    if (stale_ & stale::kRasterOnly)
        last_.raster = arena.copy(
            make_raster_stage(state_.framebuffer, state_.viewport, state_.raster, corners_of(call.topology)));
    stale_ &= ~stale::kRasterOnly;
    if (traced) {
        Draw* draw = arena.copy(last_);
        draw->vertex = snapshot_vertex_stage(pass, true);
        return draw;
    }
    if (last_.raster->bounds.empty()) return nullptr;

    if (stale_ & stale::kPixel) {
        pass.keep(state_.fragment_program);
        if (state_.counter) pass.keep(state_.counter);
        const stages::SamplerKeys samplers = sampler_keys(state_.fragment_program->usage().textures);
        last_.pixel = arena.copy(make_pixel_stage({state_.framebuffer, *last_.raster, state_.tests, state_.blend,
                                                   *state_.fragment_program, samplers, state_.counter.get()}));
    }
    const bool shades = last_.pixel->shade != nullptr;
    if (stale_ & stale::kVertex || shades != shaded_) last_.vertex = snapshot_vertex_stage(pass, shades);
    shaded_ = shades;
    stale_ = 0;
    return arena.copy(last_);
}

void Recorder::snapshot_resources(Pass& pass) {
    const auto copy = [&](const std::vector<std::byte>& bytes) {
        return pass.arena().copy_bytes(bytes.data(), bytes.size());
    };
    if (stale_ & stale::kVertexUniforms) last_.vertex_resources.uniforms = copy(state_.uniforms[0]);
    if (stale_ & stale::kFragmentUniforms) last_.fragment_resources.uniforms = copy(state_.uniforms[1]);
    if (stale_ & stale::kSamplersOnly) {
        stages::SamplerTable* table = pass.arena().copy(stages::SamplerTable{});
        for (uint32_t units = used_textures(); units != 0; units &= units - 1)
            if (const auto& texture = state_.textures[std::countr_zero(units)])
                (*table)[std::countr_zero(units)] = texture->arguments();
        last_.vertex_resources.samplers = last_.fragment_resources.samplers = table;
    }
    stale_ &= ~(stale::kVertexUniforms | stale::kFragmentUniforms | stale::kSamplersOnly);
}

stages::SamplerKeys Recorder::sampler_keys(uint32_t units) const {
    stages::SamplerKeys keys{};
    for (; units != 0; units &= units - 1)
        if (const auto& texture = state_.textures[std::countr_zero(units)])
            keys[std::countr_zero(units)] = texture->key();
    return keys;
}

const VertexStage* Recorder::snapshot_vertex_stage(Pass& pass, bool with_varyings) const {
    VertexProgram& program = *state_.vertex_program;
    pass.keep(state_.vertex_program);
    stages::VertexKey key{{}, sampler_keys(program.usage().textures)};
    for (uint32_t used = program.usage().attributes; used != 0; used &= used - 1)
        key.attributes[std::countr_zero(used)] = state_.inputs[std::countr_zero(used)].format;
    return pass.arena().copy(
        make_vertex_stage(program, key, with_varyings ? &state_.fragment_program->usage().varyings : nullptr));
}

}  // namespace rastrum::engine

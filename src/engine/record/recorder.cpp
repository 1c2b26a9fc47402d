#include "engine/record/recorder.h"

#include <bit>
#include <cstring>

#include "engine/geometry/assembly.h"

namespace rastrum::engine {
namespace {

constexpr std::array kStages{Stage::vertex, Stage::fragment, Stage::geometry};

const std::byte* snapshot_block(const UniformBlock& block, Pass& pass) {
    const size_t offset = block.buffer ? std::min(block.offset, block.buffer->size()) : 0;
    const size_t present = block.buffer ? std::min(block.size, block.buffer->size() - offset) : 0;
    if (block.buffer && present == block.size) {
        pass.note_read(block.buffer, {offset, offset + present});
        return block.buffer->data() + offset;
    }
    std::byte* padded = pass.arena().allocate(block.size + 1);
    std::memset(padded, 0, block.size);
    if (present != 0) std::memcpy(padded, block.buffer->data() + offset, present);
    return padded;
}

// Returns whether the draw's instances were small and many enough.
bool pack_instances(Draw& draw) {
    constexpr uint32_t kFewestInstances = 8;
    const uint64_t total = uint64_t{draw.primitives} * draw.instances;
    if (draw.primitives > stages::kMaxPackedPrimitives || draw.instances < kFewestInstances || total > INT32_MAX ||
        draw.topology >= Topology::lines_adjacency)
        return false;
    draw.packed_primitives = std::exchange(draw.primitives, uint32_t(total));
    draw.instances = 1;
    return true;
}

}  // namespace

const Draw* Recorder::record(const DrawCall& call, const CallPart& part, Pass& pass,
                             const stages::VaryingLayout* inspected) {
    Arena& arena = pass.arena();
    const GeometryProgram* geometry = state_.geometry_program.get();
    if (geometry && geometry->shader().input_vertices != vertices_of(call.topology)) return nullptr;
    record_vertex_sources(call, part, state_.inputs, state_.vertex_program->usage().attributes, pass, last_);
    if (last_.primitives == 0) return nullptr;
    snapshot_resources(pass);
    last_.is_abandoned = arena.make<std::atomic<bool>>(false);

    const int corners = geometry ? geometry->shader().output_corners : corners_of(call.topology);
    if (std::exchange(corners_, corners) != corners) stale_ |= stale::kRaster;
    if (stale_ & stale::kRaster) {
        last_.raster = arena.copy(make_raster_stage(state_.framebuffer, state_.viewport, state_.raster, corners));
        const RasterTraits traits = traits_of(*last_.raster);
        if (std::exchange(traits_, traits) != traits) stale_ |= stale::kPixel;
        stale_ &= ~stale::kRaster;
    }
    const bool was_packed = std::exchange(packs_instances_, !inspected && !geometry && pack_instances(last_));
    if (was_packed != packs_instances_) stale_ |= stale::kVertex;
    if (inspected) {
        Draw* draw = arena.copy(last_);
        snapshot_vertex_stages(pass, *inspected, *draw);
        return draw;
    }
    if (last_.raster->bounds.empty()) return nullptr;

    if (stale_ & stale::kPixel) {
        pass.keep(state_.fragment_program);
        if (state_.counter) pass.keep(state_.counter);
        last_.pixel =
            arena.copy(make_pixel_stage({state_.framebuffer, traits_, state_.tests, state_.blend,
                                         *state_.fragment_program, sampler_keys(Stage::fragment), state_.counter.get()},
                                        arena));
    }
    const bool shades = last_.pixel->shade != nullptr;
    if (stale_ & stale::kVertex || shades != shaded_)
        snapshot_vertex_stages(pass, shades ? state_.fragment_program->usage().varyings : stages::VaryingLayout{},
                               last_);
    shaded_ = shades;
    stale_ = 0;
    return arena.copy(last_);
}

const stages::ResourceUsage& Recorder::usage_of(Stage stage) const {
    static constexpr stages::ResourceUsage kNothing;
    if (stage == Stage::vertex) return state_.vertex_program->usage();
    if (stage == Stage::fragment) return state_.fragment_program->usage();
    if (state_.geometry_program) return state_.geometry_program->usage();
    return kNothing;
}

uint64_t Recorder::used_textures() const {
    return usage_of(Stage::vertex).textures | usage_of(Stage::fragment).textures | usage_of(Stage::geometry).textures;
}

void Recorder::snapshot_resources(Pass& pass) {
    for (const Stage stage : kStages) {
        stages::Resources& resources = last_.resources[size_t(stage)];
        const std::vector<std::byte>& uniforms = state_.uniforms[size_t(stage)];
        if (stale_ & stale::uniforms(stage))
            resources.uniforms = pass.arena().copy_bytes(uniforms.data(), uniforms.size());
        if (stale_ & stale::kTables) resources.table = snapshot_table(usage_of(stage), pass);
        stale_ &= ~stale::uniforms(stage);
    }
    stale_ &= ~stale::kTables;
}

const void* const* Recorder::snapshot_table(const stages::ResourceUsage& usage, Pass& pass) const {
    const size_t entries = std::popcount(usage.textures) + std::popcount(usage.blocks);
    const void** table = reinterpret_cast<const void**>(pass.arena().allocate(entries * sizeof(void*)));
    const void** entry = table;
    for (uint64_t units = usage.textures; units != 0; units &= units - 1) {
        const auto& texture = state_.textures[std::countr_zero(units)];
        *entry++ = texture ? texture->arguments() : nullptr;
    }
    for (uint64_t slots = usage.blocks; slots != 0; slots &= slots - 1)
        *entry++ = snapshot_block(state_.blocks[std::countr_zero(slots)], pass);
    return table;
}

stages::SamplerKeys Recorder::sampler_keys(Stage stage) const {
    stages::SamplerKeys keys{};
    size_t rank = 0;
    for (uint64_t units = usage_of(stage).textures; units != 0; units &= units - 1, ++rank)
        if (const auto& texture = state_.textures[std::countr_zero(units)]) keys.at(rank) = texture->key();
    return keys;
}

void Recorder::snapshot_vertex_stages(Pass& pass, const stages::VaryingLayout& wanted, Draw& draw) const {
    VertexProgram& program = *state_.vertex_program;
    pass.keep(state_.vertex_program);
    stages::VertexKey key{{}, {}, sampler_keys(Stage::vertex), packs_instances_};
    for (uint32_t used = program.usage().attributes; used != 0; used &= used - 1) {
        const int index = std::countr_zero(used);
        key.attributes[index] = state_.inputs[index].format;
        key.steppings[index] = stages::stepping_of(state_.inputs[index].divisor);
    }
    Arena& arena = pass.arena();
    GeometryProgram* geometry = state_.geometry_program.get();
    if (geometry) pass.keep(state_.geometry_program);
    draw.geometry =
        geometry ? arena.copy(make_geometry_stage(program, key, *geometry, sampler_keys(Stage::geometry), wanted))
                 : nullptr;
    draw.vertex = arena.copy(geometry ? make_replay_stage(*geometry, wanted) : make_vertex_stage(program, key, wanted));
}

}  // namespace rastrum::engine

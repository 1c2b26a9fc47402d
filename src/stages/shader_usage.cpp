#include "stages/shader_usage.h"

#include <bit>

#include "base/memory.h"
#include "ir/builder.h"

namespace rastrum::stages {
namespace {

// A value that the builder cannot fold, so that the shader emits all that it would with real inputs.
ir::F32 unknown() { return ir::as<ir::F32>(ir::item_index()); }
ir::Vec4 unknown_vector() { return {unknown(), unknown(), unknown(), unknown()}; }

void note_outputs(const VertexOutputs& outputs, OutputUsage& usage) {
    for (int i = 0; i < kMaxClipDistances; ++i) usage.clip_distances |= outputs.clip_distances[i].has_value() << i;
    usage.point_size = usage.point_size || outputs.point_size;
}

template <class Base, class Usage>
class Probe : public Base {
public:
    ir::Ptr uniforms() override { return ir::arguments(); }
    ir::Ptr uniform_block(int slot) override {
        usage.blocks |= uint64_t{1} << slot;
        return ir::arguments();
    }
    ir::Vec4 sample(int unit, const SampleRequest&) override {
        usage.textures |= uint64_t{1} << unit;
        return unknown_vector();
    }

    Usage usage;
};

class VertexProbe : public Probe<VertexInvocation, VertexUsage> {
public:
    ir::Vec4 attribute(int index) override {
        usage.attributes |= 1U << index;
        return unknown_vector();
    }
    ir::U32 vertex_id() override { return ir::item_index(); }
    ir::U32 instance_id() override { return ir::item_index(); }
};

class GeometryProbe : public Probe<GeometryInvocation, GeometryUsage> {
public:
    ir::F32 input(int, int slot, int component) override {
        usage.inputs.add(slot, component);
        return unknown();
    }
    ir::U32 input_primitive_id() override { return ir::item_index(); }
    void emit_vertex() override { note_outputs(*this, usage.outputs); }
    void end_primitive() override {}
};

class FragmentProbe : public Probe<FragmentInvocation, FragmentUsage> {
public:
    ir::F32 varying(int slot, int component, Interpolation interpolation) override {
        usage.varyings.add(slot, component);
        if (interpolation == Interpolation::flat) usage.flat_slots |= uint64_t{1} << slot;
        if (is_linear(interpolation)) usage.varyings.add(kPositionSlot, 3);
        usage.centroids = usage.centroids || is_centroid(interpolation);
        return unknown();
    }
    ir::Vec4 window_position() override { return unknown_vector(); }
    ir::Bool front_facing() override { return unknown() > 0.0F; }
    ir::Bool is_point() override { return unknown() > 0.0F; }
    ir::Vec2 point_coordinates() override {
        usage.point_coordinates = true;
        return {unknown(), unknown()};
    }
    ir::U32 primitive_id() override { return ir::item_index(); }
    void discard_if(ir::Bool) override { usage.discards = true; }
};

}  // namespace

int VaryingLayout::index_of(int slot, int component) const {
    int index = rank_of(components[slot], component);
    for (int i = 0; i < slot; ++i) index += std::popcount(components[i]);
    return index;
}

uint32_t VaryingLayout::vertex_bytes() const { return round_up(index_of(kOutputSlots - 1, 4), 4) * sizeof(float); }

VertexUsage find_usage(const VertexShader& shader) {
    const ir::Builder discarded;
    VertexProbe probe;
    shader(probe);
    note_outputs(probe, probe.usage.outputs);
    return probe.usage;
}

GeometryUsage find_usage(const GeometryShader& shader) {
    const ir::Builder discarded;
    GeometryProbe probe;
    shader.emit(probe);
    return probe.usage;
}

FragmentUsage find_usage(const FragmentShader& shader) {
    const ir::Builder discarded;
    FragmentProbe probe;
    shader(probe);
    probe.usage.writes_depth = probe.depth.has_value();
    return probe.usage;
}

}  // namespace rastrum::stages

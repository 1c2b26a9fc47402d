#include "stages/shader_usage.h"

#include <bit>

#include "base/memory.h"
#include "ir/builder.h"

namespace rastrum::stages {
namespace {

// A value that the builder cannot fold, so that the shader emits all that it would with real inputs.
ir::F32 unknown() { return ir::as<ir::F32>(ir::item_index()); }
ir::Vec4 unknown_vector() { return {unknown(), unknown(), unknown(), unknown()}; }

template <class Base, class Usage>
class Probe : public Base {
public:
    ir::Ptr uniforms() override { return ir::arguments(); }
    ir::Vec4 sample(int unit, const SampleRequest&) override {
        usage.textures |= 1U << unit;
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
};

class FragmentProbe : public Probe<FragmentInvocation, FragmentUsage> {
public:
    ir::F32 varying(int slot, int component, Interpolation interpolation) override {
        usage.varyings.components[slot] |= 1 << component;
        if (interpolation == Interpolation::flat) usage.flat_slots |= 1U << slot;
        return unknown();
    }
    ir::Vec4 window_position() override { return unknown_vector(); }
    ir::Bool front_facing() override { return unknown() > 0.0F; }
    ir::Bool is_point() override { return unknown() > 0.0F; }
    ir::Vec2 point_coordinates() override {
        usage.point_coordinates = true;
        return {unknown(), unknown()};
    }
    void discard_if(ir::Bool) override { usage.discards = true; }
};

}  // namespace

int VaryingLayout::index_of(int slot, int component) const {
    int index = std::popcount(components[slot] & ((1U << component) - 1));
    for (int i = 0; i < slot; ++i) index += std::popcount(components[i]);
    return index;
}

uint32_t VaryingLayout::vertex_bytes() const { return round_up(index_of(kMaxVaryings - 1, 4), 4) * sizeof(float); }

VertexUsage find_usage(const VertexShader& shader) {
    const ir::Builder discarded;
    VertexProbe probe;
    shader(probe);
    for (int i = 0; i < kMaxClipDistances; ++i)
        if (probe.clip_distances[i]) probe.usage.clip_distances |= 1U << i;
    probe.usage.point_size = probe.point_size.has_value();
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

// The uniforms, blocks and textures of a shader stage, as its kernels reach them.
#pragma once

#include <array>
#include <cstddef>

#include "stages/fields.h"
#include "stages/shader_usage.h"

namespace rastrum::stages {

// Those that a shader uses, in order.
using SamplerKeys = std::array<SamplerKey, kMaxShaderTextures>;

// Every shading kernel's arguments begin with this.
struct Resources {
    const std::byte* uniforms = nullptr;
    const void* const* table = nullptr;  // The SamplerArguments of each texture in use, then each uniform block.
};

template <class Base>
class WithResources : public Base {
public:
    WithResources(const ResourceUsage& usage, const SamplerKeys& keys) : usage_(usage), keys_(keys) {}

    ir::Ptr uniforms() override { return uniforms_; }
    ir::Ptr uniform_block(int slot) override {
        return entry(std::popcount(usage_.textures) + rank_of(usage_.blocks, slot));
    }
    ir::Vec4 sample(int unit, const SampleRequest& request) override {
        const int rank = rank_of(usage_.textures, unit);
        return emit_sample(keys_.at(rank), entry(rank), request);
    }

private:
    ir::Ptr entry(int index) const { return ir::load_pointer(table_ + index * sizeof(void*)); }

    const ResourceUsage& usage_;
    const SamplerKeys& keys_;
    ir::Ptr uniforms_ = argument(&Resources::uniforms);
    ir::Ptr table_ = argument(&Resources::table);
};

// An output that the shader left alone is zero.
inline ir::F32 or_zero(ir::F32 output) { return output.id == ir::ValueId::none ? ir::F32(0.0F) : output; }
inline ir::Vec4 or_zero(const ir::Vec4& v) { return {or_zero(v[0]), or_zero(v[1]), or_zero(v[2]), or_zero(v[3])}; }

// By slot. The layer and the primitive's id are not among these.
inline ir::F32 output_at(const VertexOutputs& outputs, int slot, int component) {
    if (slot < kMaxVaryings) return or_zero(outputs.varyings[slot][component]);
    if (slot == kPositionSlot) return or_zero(outputs.position[component]);
    if (slot >= kClipDistanceSlot)
        return outputs.clip_distances[4 * (slot - kClipDistanceSlot) + component].value_or(0.0F);
    return component == kPointSizeComponent ? outputs.point_size.value_or(0.0F) : 0.0F;
}

}  // namespace rastrum::stages

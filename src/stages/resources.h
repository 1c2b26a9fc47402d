// The uniforms and textures of a shader stage, as its kernels reach them.
#pragma once

#include <array>
#include <cstddef>

#include "stages/fields.h"
#include "stages/shader.h"

namespace rastrum::stages {

using SamplerKeys = std::array<SamplerKey, kMaxTextures>;
using SamplerTable = std::array<const SamplerArguments*, kMaxTextures>;

// Every shading kernel's arguments begin with this.
struct Resources {
    const std::byte* uniforms = nullptr;
    const SamplerTable* samplers = nullptr;
};

template <class Base>
class WithResources : public Base {
public:
    explicit WithResources(const SamplerKeys& keys) : keys_(keys) {}

    ir::Ptr uniforms() override { return uniforms_; }
    ir::Vec4 sample(int unit, const SampleRequest& request) override {
        return emit_sample(keys_[unit], ir::load_pointer(samplers_ + unit * sizeof(void*)), request);
    }

private:
    const SamplerKeys& keys_;
    ir::Ptr uniforms_ = argument(&Resources::uniforms);
    ir::Ptr samplers_ = argument(&Resources::samplers);
};

// An output that the shader left alone is zero.
inline ir::F32 or_zero(ir::F32 output) { return output.id == ir::ValueId::none ? ir::F32(0.0F) : output; }
inline ir::Vec4 or_zero(const ir::Vec4& v) { return {or_zero(v[0]), or_zero(v[1]), or_zero(v[2]), or_zero(v[3])}; }

}  // namespace rastrum::stages

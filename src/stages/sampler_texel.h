// Lookups that filter nothing: OpenGL 4.6 §11.1.3.2 to §11.1.3.4.
#pragma once

#include "stages/sampler.h"

namespace rastrum::stages {

ir::Vec4 emit_texel(const SamplerKey& key, ir::Ptr arguments, const SampleRequest& request);
ir::Vec4 emit_size(const SamplerKey& key, ir::Ptr arguments, const SampleRequest& request);

}  // namespace rastrum::stages

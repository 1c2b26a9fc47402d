// The arithmetic of filtering, in whichever form suits the format.
#pragma once

#include <memory>

#include "stages/sampler.h"
#include "stages/sampler_bundle.h"
#include "stages/sampler_wrap.h"

namespace rastrum::stages {

// Turns texels into colours and blends those. A colour is a Bundle whose meaning is the blender's own. A weight is
// that of the second operand, in fixed point.
class TexelBlender {
public:
    virtual ~TexelBlender() = default;

    virtual size_t color_words() const = 0;
    virtual WeightForm texel_weights() const = 0;
    virtual WeightForm color_weights() const = 0;

    virtual Bundle to_color(const Bundle& texel) const = 0;
    virtual Bundle blend_texels(const Bundle& a, const Bundle& b, ir::U32 weight) const = 0;
    virtual Bundle blend_colors(const Bundle& a, const Bundle& b, ir::U32 weight) const = 0;
    // Blends with a colour that is worked out only if some lane gives it weight. That is a WeightForm::low_half.
    virtual Bundle blend_lazily(const Bundle& a, FunctionRef<Bundle()> b, ir::U32 weight) const = 0;
    virtual ir::Vec4 to_channels(const Bundle& color) const = 0;
};

// `reference` is used only if the sampler compares.
std::unique_ptr<TexelBlender> make_texel_blender(const SamplerKey& key, ir::F32 reference);

}  // namespace rastrum::stages

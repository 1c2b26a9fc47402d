#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "engine/image.h"
#include "stages/sampler.h"

namespace rastrum::engine {

struct SamplerState {
    stages::SamplerMode mode;
    std::array<float, 4> border_color{};  // Read as if it were a texel of the texture's format.
    float lod_bias = 0, min_lod = -1000, max_lod = 1000;
    float max_anisotropy = 1;
};

// A complete set of images and the way to sample them. It is immutable, and cheap to make again with another sampler;
// writes to its images show through it.
class Texture {
public:
    // `images` run from the base level down, with a cube's six faces together in each level, and share one format.
    // They are moved into one block of memory unless they already lie so. Throws std::bad_alloc.
    Texture(stages::TextureShape shape, std::vector<std::shared_ptr<Image>> images, const SamplerState& sampler);
    // The first `texels` of a buffer, which must hold them.
    Texture(std::shared_ptr<Memory> buffer, const Format& format, size_t texels, const SamplerState& sampler);
    ~Texture();

    const stages::SamplerKey& key() const { return key_; }
    const stages::SamplerArguments* arguments() const { return arguments_.get(); }
    std::span<const std::shared_ptr<Image>> images() const { return images_; }
    const std::shared_ptr<Memory>& memory() const { return memory_; }

private:
    stages::SamplerKey key_;
    std::unique_ptr<stages::SamplerArguments> arguments_;
    std::vector<std::shared_ptr<Image>> images_;
    std::shared_ptr<Memory> memory_;
};

}  // namespace rastrum::engine

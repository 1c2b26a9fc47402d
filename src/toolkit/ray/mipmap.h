// Textures averaged over the patch of surface that a ray stands for.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "rastrum/material.h"
#include "toolkit/scene/texels.h"

namespace rastrum::ray {

// An ellipse of texture coordinates, by two conjugate diameters.
struct Footprint {
    Vec2 center{0}, first{0}, second{0};
};

// Threads may share it. The smaller copies are made when a ray first needs one.
class Mipmap {
public:
    Mipmap(TexturePtr texture, TexelUse use) : texture_(std::move(texture)), use_(use), decode_(use) {}

    detail::Lanes average(const Sampler& sampler, const Footprint& footprint) const;

private:
    template <class Texels>
    detail::Lanes average_in(const Texels& full, Sampler sampler, const Footprint& footprint) const;
    const Texture& halving(size_t level) const;
    void make_halvings() const;

    TexturePtr texture_;
    TexelUse use_;
    detail::TexelDecoder decode_;
    mutable std::once_flag made_;
    mutable std::atomic<bool> is_made_ = false;
    mutable std::vector<Texture> halvings_;
};

class MipmapCache {
public:
    // Keeps what these materials use, and nothing else.
    template <class Materials>
    void keep_for(const Materials& materials) {
        Store previous = std::exchange(kept_, {});
        for (const Material& material : materials) keep(material, previous);
    }

    const Mipmap& of(const TextureMap& map, TexelUse use) const { return kept_.at({map.texture.get(), use}); }

private:
    using Store = std::map<std::pair<const Texture*, TexelUse>, Mipmap>;

    void keep(const Material& material, Store& previous);

    Store kept_;
};

}  // namespace rastrum::ray

#pragma once

#include <map>

#include "rastrum/environment.h"
#include "toolkit/raster/mesh_buffers.h"

namespace rastrum::raster {

// What has been made from shared objects. It does not keep them alive.
template <class Made>
class Cache {
public:
    template <class Make>
    Made& get(const std::shared_ptr<const void>& source, Make make) {
        auto entry = entries_.find(source.get());
        if (entry == entries_.end() || entry->second.source.expired())
            entry = entries_.insert_or_assign(source.get(), Entry{source, make()}).first;
        entry->second.is_used = true;
        return entry->second.made;
    }

    // Drops what has not been asked for since the last sweep, or cannot be again.
    void sweep() {
        std::erase_if(entries_, [](const auto& pair) { return !pair.second.is_used || pair.second.source.expired(); });
        for (auto& pair : entries_) pair.second.is_used = false;
    }

private:
    struct Entry {
        std::weak_ptr<const void> source;
        Made made;
        bool is_used = true;
    };
    std::map<const void*, Entry> entries_;
};

struct VolumeTextures {
    GlTexture values, transfer;
};

// The driver's copies of a scene's data, made when first drawn and kept from frame to frame.
class Resources {
public:
    using EnvironmentPtr = std::shared_ptr<const FilteredEnvironment>;

    explicit Resources(bool draws_in_place) : draws_in_place_(draws_in_place) {}

    Programs programs;

    MeshBuffers& mesh(const MeshPtr& mesh);
    const GlTexture& texture(const TexturePtr& texture, TexelUse use);
    const GlSampler& sampler(const Sampler& sampler);
    const GlTexture& blurred(const EnvironmentPtr& environment);
    const GlTexture& cube(const EnvironmentPtr& environment);
    const VolumeTextures& volume(const GeometryPtr& geometry);
    // An array of depths, set to be compared with.
    const GlTexture& shadow_maps(int side, int count);

    // Call before each frame.
    void sweep();

private:
    bool draws_in_place_;
    Cache<MeshBuffers> meshes_;
    Cache<GlTexture> colors_, data_, blurred_, cubes_;
    Cache<VolumeTextures> volumes_;
    std::map<std::tuple<Wrap, Wrap, bool, bool>, GlSampler> samplers_;
    std::optional<GlTexture> shadow_maps_;
    int shadow_map_count_ = 0;
};

}  // namespace rastrum::raster

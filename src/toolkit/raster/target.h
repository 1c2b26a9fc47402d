#pragma once

#include <array>
#include <memory>

#include "toolkit/raster/gl/objects.h"

namespace rastrum::raster {

// What layers are stacked in, one sample at a time. The two depths take turns as the layer and the one behind it.
struct LayerBuffers {
    explicit LayerBuffers(glm::ivec2 size)
        : light(GlTexture::flat(GL_RGBA16F, size)), depths{GlTexture::depth(size), GlTexture::depth(size)} {}

    GlTexture light;
    std::array<GlTexture, 2> depths;
    std::array<Framebuffer, 2> with_depth{Framebuffer(light, depths[0]), Framebuffer(light, depths[1])};
    std::array<Framebuffer, 2> depth_only{Framebuffer({}, depths[0]), Framebuffer({}, depths[1])};
    Framebuffer light_only{light};
};

// The images that a view is rendered in. Their light is premultiplied and squeezed.
struct Target {
    Target(glm::ivec2 pixels, int sample_count) : size(pixels), samples(sample_count) {}

    glm::ivec2 size;
    int samples;
    GlTexture light = GlTexture::multisampled(GL_RGBA16F, size, samples);
    GlTexture depth = GlTexture::multisampled(GL_DEPTH_COMPONENT32F, size, samples);
    Framebuffer opaque{light, depth};
    std::shared_ptr<GlTexture> picture = std::make_shared<GlTexture>(GlTexture::flat(GL_RGBA16F, size));
    Framebuffer finished{*picture};
    std::unique_ptr<LayerBuffers> layers;  // made when first needed
};

}  // namespace rastrum::raster

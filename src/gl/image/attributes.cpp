// This directory's share of glPushAttrib and glXCopyContext: GL 2.1 §6.1.15.
#include <tuple>
#include <vector>

#include "gl/context.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/private.h"
#include "gl/image/texture/object.h"

namespace rastrum::gl {

struct SavedImageState {
    struct Binding {
        int unit;
        std::shared_ptr<TextureObject> texture;
        TextureParameters parameters;
    };

    GLbitfield mask;
    std::vector<Binding> named_textures;
    std::array<TextureParameters, kTextureTargetCount> default_parameters;
    PixelTransfer transfer;
    ClearValues clear;
    ColorSelection draw_buffers, read_buffer;
};

namespace {

void save_textures(const ImageState& images, SavedImageState& saved) {
    for (int target = 0; target < kTextureTargetCount; ++target)
        saved.default_parameters[target] = images.default_textures[target]->parameters();
    for (int unit = 0; unit < kMaxTextureImageUnits; ++unit)
        for (const auto& texture : images.units[unit])
            if (texture->name != 0) saved.named_textures.push_back({unit, texture, texture->parameters()});
}

// A texture that has been deleted since, or that this context does not share, gives way to the default.
void restore_textures(Context& context, const SavedImageState& saved) {
    ImageState& images = context.images;
    for (int target = 0; target < kTextureTargetCount; ++target)
        images.default_textures[target]->set_parameters(context, saved.default_parameters[target]);
    images.units.fill(images.default_textures);
    for (const auto& [unit, texture, parameters] : saved.named_textures) {
        if (images.shared->textures.find(texture->name) != texture) continue;
        images.units[unit][int(texture->target)] = texture;
        texture->set_parameters(context, parameters);
    }
    context.dirty.set(Dirty::textures);
}

}  // namespace

std::shared_ptr<const SavedImageState> save_image_state(const Context& context, unsigned mask) {
    const ImageState& images = context.images;
    auto saved = std::make_shared<SavedImageState>();
    saved->mask = mask;
    if (mask & GL_TEXTURE_BIT) save_textures(images, *saved);
    saved->transfer = images.transfer;
    saved->clear = images.clear;
    saved->draw_buffers = images.draw_framebuffer->color_buffers(Role::draw);
    saved->read_buffer = images.read_framebuffer->color_buffers(Role::read);
    return saved;
}

// The bindings of framebuffers are not saved, so a saved colour buffer may not suit the one that is bound now.
void restore_image_state(Context& context, const SavedImageState& saved) {
    ImageState& images = context.images;
    if (saved.mask & GL_TEXTURE_BIT) restore_textures(context, saved);
    if (saved.mask & GL_PIXEL_MODE_BIT) {
        images.transfer = saved.transfer;
        std::ignore = choose_color_buffers(context, Role::read, saved.read_buffer);
    }
    if (saved.mask & GL_COLOR_BUFFER_BIT) {
        images.clear.color = saved.clear.color;
        std::ignore = choose_color_buffers(context, Role::draw, saved.draw_buffers);
    }
    if (saved.mask & GL_DEPTH_BUFFER_BIT) images.clear.depth = saved.clear.depth;
    if (saved.mask & GL_STENCIL_BUFFER_BIT) images.clear.stencil = saved.clear.stencil;
    if (saved.mask & GL_ACCUM_BUFFER_BIT) images.clear.accumulation = saved.clear.accumulation;
}

}  // namespace rastrum::gl

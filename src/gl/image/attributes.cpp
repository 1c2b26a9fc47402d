// This directory's share of glPushAttrib and glXCopyContext: GL 2.1 §6.1.15.
#include <algorithm>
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
    std::vector<TextureParameters> default_parameters;
    int units_ever_bound;
    PixelTransfer transfer;
    ClearValues clear;
    ColorSelection draw_buffers, read_buffer;
};

namespace {

void restore_color_buffers(Context& context, Role role, const ColorSelection& saved) {
    if (saved != bound_framebuffer(context, role).color_buffers(role))
        std::ignore = choose_color_buffers(context, role, saved);
}

void save_textures(const ImageState& images, SavedImageState& saved) {
    saved.default_parameters.reserve(kTextureTargetCount);
    for (const auto& texture : images.default_textures) saved.default_parameters.push_back(texture->parameters());
    saved.units_ever_bound = images.own->units_ever_bound;
    for (int unit = 0; unit < saved.units_ever_bound; ++unit)
        for (const auto& texture : images.units[unit])
            if (texture->name != 0) saved.named_textures.push_back({unit, texture, texture->parameters()});
}

// A texture that has been deleted since, or that this context does not share, gives way to the default.
void restore_textures(Context& context, const SavedImageState& saved) {
    ImageState& images = context.images;
    for (int target = 0; target < kTextureTargetCount; ++target)
        images.default_textures[target]->set_parameters(context, saved.default_parameters[target]);
    int& units = images.own->units_ever_bound;
    units = std::max(units, saved.units_ever_bound);
    auto next = saved.named_textures.begin();
    for (int unit = 0; unit < units; ++unit) {
        for (int target = 0; target < kTextureTargetCount; ++target) {
            const bool was_named =
                next != saved.named_textures.end() && next->unit == unit && int(next->texture->target) == target;
            const bool exists = was_named && images.shared->textures.find(next->texture->name) == next->texture;
            if (exists) next->texture->set_parameters(context, next->parameters);
            context.dirty.assign(images.units[unit][target], exists ? next->texture : images.default_textures[target],
                                 Dirty::textures);
            next += was_named;
        }
    }
    images.shared->note_binding(context.dirty);
}

}  // namespace

std::shared_ptr<const SavedImageState> save_image_state(const Context& context, unsigned mask) {
    constexpr GLbitfield kGroups = GL_TEXTURE_BIT | GL_PIXEL_MODE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT |
                                   GL_STENCIL_BUFFER_BIT | GL_ACCUM_BUFFER_BIT;
    if ((mask & kGroups) == 0) return nullptr;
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
        restore_color_buffers(context, Role::read, saved.read_buffer);
    }
    if (saved.mask & GL_COLOR_BUFFER_BIT) {
        images.clear.color = saved.clear.color;
        restore_color_buffers(context, Role::draw, saved.draw_buffers);
    }
    if (saved.mask & GL_DEPTH_BUFFER_BIT) images.clear.depth = saved.clear.depth;
    if (saved.mask & GL_STENCIL_BUFFER_BIT) images.clear.stencil = saved.clear.stencil;
    if (saved.mask & GL_ACCUM_BUFFER_BIT) images.clear.accumulation = saved.clear.accumulation;
}

}  // namespace rastrum::gl

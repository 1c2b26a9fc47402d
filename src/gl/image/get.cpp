// This directory's share of glGet.
#include "gl/context.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/pixel/modes.h"
#include "gl/image/pixel/read.h"
#include "gl/image/private.h"
#include "gl/image/texture/object.h"

namespace rastrum::gl {
namespace {

// Those for general use, which leaves out sRGB S3TC, RGTC and, on the desktop, DXT1 with alpha.
bool answer_compressed_formats(const Profile& profile, GLenum name, Answer& answer) {
    constexpr std::array<GLenum, 15> kFormats{GL_COMPRESSED_RGB_S3TC_DXT1_EXT,
                                              GL_COMPRESSED_RGBA_S3TC_DXT3_EXT,
                                              GL_COMPRESSED_RGBA_S3TC_DXT5_EXT,
                                              GL_COMPRESSED_RGB8_ETC2,
                                              GL_COMPRESSED_SRGB8_ETC2,
                                              GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2,
                                              GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2,
                                              GL_COMPRESSED_RGBA8_ETC2_EAC,
                                              GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC,
                                              GL_COMPRESSED_R11_EAC,
                                              GL_COMPRESSED_SIGNED_R11_EAC,
                                              GL_COMPRESSED_RG11_EAC,
                                              GL_COMPRESSED_SIGNED_RG11_EAC,
                                              GL_COMPRESSED_RGBA_S3TC_DXT1_EXT,
                                              kEtc1Format};
    constexpr size_t kOnlyInEs = 2;
    const size_t count = kFormats.size() - (profile.is_es() ? 0 : kOnlyInEs);
    if (name == GL_NUM_COMPRESSED_TEXTURE_FORMATS) return answer.set(count);
    return name == GL_COMPRESSED_TEXTURE_FORMATS && answer.set(kFormats, count);
}

bool answer_texture_state(const Context& context, GLenum name, Answer& answer) {
    const TextureBuffer& buffer = bound_texture(context, TextureTarget::buffer).buffer();
    const SamplerObject* sampler = context.images.samplers[context.active_texture].get();
    switch (name) {
        case GL_SAMPLER_BINDING: return answer.set(sampler ? sampler->name : 0);
        case GL_TEXTURE_BUFFER_DATA_STORE_BINDING: return answer.set(name_of(buffer.buffer));
        case GL_TEXTURE_BUFFER_FORMAT_ARB: return answer.set(buffer.format_in(context.profile).name);
        case GL_MAX_TEXTURE_BUFFER_SIZE: return answer.set(kMaxBufferTexels);
        case GL_MAX_ARRAY_TEXTURE_LAYERS: return answer.set(kMaxArrayLayers);
        default: return answer_compressed_formats(context.profile, name, answer);
    }
}

bool answer_image_limit(GLenum name, Answer& answer) {
    switch (name) {
        case GL_MAX_TEXTURE_SIZE: return answer.set(traits(TextureTarget::texture_2d).max_size);
        case GL_MAX_3D_TEXTURE_SIZE: return answer.set(traits(TextureTarget::texture_3d).max_size);
        case GL_MAX_CUBE_MAP_TEXTURE_SIZE: return answer.set(traits(TextureTarget::cube_map).max_size);
        case GL_MAX_RECTANGLE_TEXTURE_SIZE: return answer.set(traits(TextureTarget::rectangle).max_size);
        case GL_MAX_TEXTURE_LOD_BIAS: return answer.set(kMaxTextureLodBias);
        case GL_MAX_TEXTURE_MAX_ANISOTROPY: return answer.set(kMaxTextureAnisotropy);
        case GL_MAX_PIXEL_MAP_TABLE: return answer.set(kMaxPixelMapSize);
        case GL_MAX_RENDERBUFFER_SIZE: return answer.set(engine::kMaxImageSize);
        case GL_MAX_DRAW_BUFFERS:
        case GL_MAX_COLOR_ATTACHMENTS: return answer.set(kMaxColorAttachments);
        default: return false;
    }
}

bool answer_image_binding(const Context& context, GLenum name, Answer& answer) {
    for (int target = 0; target < kTextureTargetCount; ++target) {
        if (name == traits(TextureTarget(target)).binding)
            return answer.set(bound_texture(context, TextureTarget(target)).name);
    }
    const ImageState& images = context.images;
    if (name >= GL_DRAW_BUFFER0 && name < GL_DRAW_BUFFER0 + engine::kMaxColorTargets)
        return answer.set(images.draw_framebuffer->color_buffers(Role::draw)[name - GL_DRAW_BUFFER0]);
    switch (name) {
        case GL_DRAW_FRAMEBUFFER_BINDING: return answer.set(images.draw_framebuffer->name);
        case GL_READ_FRAMEBUFFER_BINDING: return answer.set(images.read_framebuffer->name);
        case GL_RENDERBUFFER_BINDING: return answer.set(images.renderbuffer ? images.renderbuffer->name : 0);
        case GL_DRAW_BUFFER: return answer.set(images.draw_framebuffer->color_buffers(Role::draw)[0]);
        case GL_READ_BUFFER: return answer.set(images.read_framebuffer->color_buffers(Role::read)[0]);
        default: return false;
    }
}

}  // namespace

bool answer_image_state(Context& context, unsigned name, Answer& answer) {
    return answer_image_binding(context, name, answer) || answer_image_limit(name, answer) ||
           answer_texture_state(context, name, answer) || answer_read_format(context, name, answer) ||
           answer_pixel_mode(context.images, name, answer) || answer_framebuffer_state(context, name, answer);
}

}  // namespace rastrum::gl

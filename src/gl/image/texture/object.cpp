#include "gl/image/texture/object.h"

#include <algorithm>
#include <bit>
#include <mutex>

#include "engine/texture.h"
#include "gl/context.h"
#include "gl/image/private.h"

namespace rastrum::gl {
namespace {

using stages::Swizzle;

stages::Wrap engine_wrap(GLenum wrap) {
    switch (wrap) {
        case GL_MIRRORED_REPEAT: return stages::Wrap::mirrored_repeat;
        case GL_CLAMP_TO_EDGE: return stages::Wrap::clamp_to_edge;
        case GL_CLAMP_TO_BORDER: return stages::Wrap::clamp_to_border;
        case GL_CLAMP: return stages::Wrap::clamp;
        default: return stages::Wrap::repeat;
    }
}

// In a filter's enum, bit 0 says "linear" within a level, and bit 1 between levels.
stages::Filter engine_filter(GLenum filter) { return filter & 1 ? stages::Filter::linear : stages::Filter::nearest; }

stages::MipFilter engine_mip_filter(const SamplerParameters& sampler) {
    if (!sampler.uses_mipmaps()) return stages::MipFilter::none;
    return sampler.min_filter & 2 ? stages::MipFilter::linear : stages::MipFilter::nearest;
}

engine::SamplerState engine_sampler(const SamplerParameters& sampler, float unit_lod_bias) {
    engine::SamplerState state;
    std::transform(sampler.wrap.begin(), sampler.wrap.end(), state.mode.wrap.begin(), engine_wrap);
    state.mode.magnify = engine_filter(sampler.mag_filter);
    state.mode.minify = engine_filter(sampler.min_filter);
    state.mode.mip = engine_mip_filter(sampler);
    state.border_color = sampler.border_color;
    state.lod_bias = std::clamp(sampler.lod_bias + unit_lod_bias, -kMaxTextureLodBias, kMaxTextureLodBias);
    state.min_lod = sampler.min_lod;
    state.max_lod = sampler.max_lod;
    state.max_anisotropy = std::min(sampler.max_anisotropy, kMaxTextureAnisotropy);
    return state;
}

// GL 2.1 §3.8.14. Gives the base format that the texture then behaves as.
BaseFormat sample_as_depth(const TextureParameters& parameters, stages::SamplerMode& mode) {
    mode.compares = parameters.sampler.compare_mode != GL_NONE;
    mode.compare = stages::Compare(parameters.sampler.compare_function - GL_NEVER);
    const Swizzle color = parameters.depth_mode == GL_ALPHA ? Swizzle::zero : Swizzle::red;
    mode.swizzle = {color, color, color, parameters.depth_mode == GL_LUMINANCE ? Swizzle::one : Swizzle::red};
    if (parameters.depth_mode == GL_ALPHA) return BaseFormat::alpha;
    return parameters.depth_mode == GL_LUMINANCE ? BaseFormat::luminance : BaseFormat::intensity;
}

Extent size_without_border(const TextureImage& image, TextureTarget target) {
    const Extent border = traits(target).border_extent(image.border);
    return {image.size.width - 2 * border.width, image.size.height - 2 * border.height,
            image.size.depth - 2 * border.depth};
}

}  // namespace

TextureObject::TextureObject(GLuint texture_name, TextureTarget texture_target)
    : name(texture_name), target(texture_target) {
    if (target != TextureTarget::rectangle) return;
    parameters_.sampler.wrap.fill(GL_CLAMP_TO_EDGE);
    parameters_.sampler.min_filter = GL_LINEAR;
}

void TextureObject::invalidate(Context& context) {
    const std::lock_guard lock(context.images.shared->texture_cache_mutex);
    cache_.reset();
    context.dirty.set(Dirty::textures);
}

void TextureObject::set_parameters(Context& context, const TextureParameters& parameters) {
    if (parameters == parameters_) return;
    parameters_ = parameters;
    invalidate(context);
}

const TextureImage& TextureObject::image(int face, int level) const {
    static const TextureImage& unspecified = *new TextureImage;
    return index(face, level) < images_.size() ? images_[index(face, level)] : unspecified;
}

TextureImage& TextureObject::slot(int face, int level) {
    images_.resize(std::max(images_.size(), index(face, level) + 1));
    return images_[index(face, level)];
}

void TextureObject::specify(Context& context, int face, int level, const InternalFormat& format, const Extent& size,
                            int border) {
    if (const TextureImage& old = image(face, level); old.has_shape(format, size, 1) && old.border == border) return;
    TextureImage fresh{Storage::allocate(format, size, 1), border};
    if (format.blocks) fresh.blocks.resize(s3tc_image_bytes(*format.blocks, size.width, size.height));
    slot(face, level) = std::move(fresh);
    ++context.images.shared->generation;
    invalidate(context);
}

int TextureObject::last_mipmap_level(const TextureImage& base) const {
    const Extent size = size_without_border(base, target);
    const int halvings = int(std::bit_width(unsigned(std::max({size.width, size.height, size.depth})))) - 1;
    return std::min({parameters_.base_level + halvings, parameters_.max_level, traits(target).levels - 1});
}

Extent TextureObject::mipmap_size(const TextureImage& base, int level) const {
    const Extent size = size_without_border(base, target), border = traits(target).border_extent(base.border);
    const auto halved = [&](int length) { return std::max(1, length >> (level - parameters_.base_level)); };
    return {halved(size.width) + 2 * border.width, halved(size.height) + 2 * border.height,
            halved(size.depth) + 2 * border.depth};
}

bool TextureObject::has_complete_level(const TextureImage& base, int level) const {
    for (int face = 0; face < traits(target).faces; ++face) {
        const TextureImage& each = image(face, level);
        if (!each.format || !each.format->matches(*base.format)) return false;
        if (each.border != base.border || each.size != mipmap_size(base, level)) return false;
    }
    return true;
}

bool TextureObject::has_complete_base() const {
    const TextureImage& base = image(0, parameters_.base_level);
    return base.format && has_complete_level(base, parameters_.base_level);
}

// GL 2.1 §3.8.10
CompleteTexture TextureObject::build(float unit_lod_bias, bool seamless) const {
    if (!has_complete_base()) return {};
    const int first = parameters_.base_level;
    const TextureImage& base = image(0, first);
    const int last = parameters_.sampler.uses_mipmaps() ? last_mipmap_level(base) : first;
    if (last < first) return {};

    std::vector<std::shared_ptr<engine::Image>> images;
    for (int level = first; level <= last; ++level) {
        if (!has_complete_level(base, level)) return {};
        for (int face = 0; face < traits(target).faces; ++face) images.push_back(image(face, level).values);
    }
    engine::SamplerState sampler = engine_sampler(parameters_.sampler, unit_lod_bias);
    sampler.mode.seamless = seamless;
    sampler.mode.has_border = base.border != 0;
    const BaseFormat as = base.format->has_depth() ? sample_as_depth(parameters_, sampler.mode) : base.format->base;
    return {std::make_shared<engine::Texture>(traits(target).shape, std::move(images), sampler), as};
}

const CompleteTexture& TextureObject::complete(float unit_lod_bias, bool seamless) {
    if (!cache_ || cache_->unit_lod_bias != unit_lod_bias || cache_->seamless != seamless)
        return cache_.emplace(Cache{unit_lod_bias, seamless, build(unit_lod_bias, seamless)}).result;
    return cache_->result;
}

CompleteTexture complete_texture(Context& context, int unit, TextureTarget target, float unit_lod_bias) {
    const bool seamless = target == TextureTarget::cube_map && context.enabled[Capability::seamless_cube_map];
    const std::lock_guard lock(context.images.shared->texture_cache_mutex);
    return context.images.units[unit][int(target)]->complete(unit_lod_bias, seamless);
}

TextureObject& bound_texture(const Context& context, TextureTarget target) {
    return *context.images.units[context.active_texture][int(target)];
}

TextureObject& bound_texture(const Context& context, const ImageTarget& target) {
    return target.proxy ? *context.images.proxy_textures[int(target.target)] : bound_texture(context, target.target);
}

}  // namespace rastrum::gl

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
    state.border_color = std::bit_cast<Vec4>(sampler.border_color);
    state.lod_bias = std::clamp(sampler.lod_bias + unit_lod_bias, -kMaxTextureLodBias, kMaxTextureLodBias);
    state.min_lod = sampler.min_lod;
    state.max_lod = sampler.max_lod;
    state.max_anisotropy = std::min(sampler.max_anisotropy, kMaxTextureAnisotropy);
    return state;
}

// GL 3.3 §3.8.15 and §3.9.2. OpenGL ES keeps the luminance of OES_depth_texture for its unsized formats.
BaseFormat depth_behaviour(const InternalFormat& format, GLenum depth_mode, Api api) {
    if (api == Api::core || (api == Api::es3 && is_sized_format(format.name)) || depth_mode == GL_RED)
        return BaseFormat::red;
    if (depth_mode == GL_ALPHA) return BaseFormat::alpha;
    return depth_mode == GL_LUMINANCE ? BaseFormat::luminance : BaseFormat::intensity;
}

void sample_as_depth(BaseFormat as, const SamplerParameters& sampler, stages::SamplerMode& mode) {
    mode.compares = sampler.compare_mode != GL_NONE;
    mode.compare = stages::Compare(sampler.compare_function - GL_NEVER);
    const Swizzle red = as == BaseFormat::alpha ? Swizzle::zero : Swizzle::red;
    const Swizzle rest = as == BaseFormat::red ? Swizzle::zero : red;
    mode.swizzle = {red, rest, rest,
                    as == BaseFormat::alpha || as == BaseFormat::intensity ? Swizzle::red : Swizzle::one};
}

void add_swizzle(const std::array<GLenum, 4>& choices, stages::SamplerMode& mode) {
    std::transform(choices.begin(), choices.end(), mode.swizzle.begin(), [before = mode.swizzle](GLenum choice) {
        return choice == GL_ZERO ? Swizzle::zero : choice == GL_ONE ? Swizzle::one : before[choice - GL_RED];
    });
}

bool blends_texels(const SamplerParameters& sampler) {
    return sampler.mag_filter != GL_NEAREST ||
           (sampler.min_filter != GL_NEAREST && sampler.min_filter != GL_NEAREST_MIPMAP_NEAREST);
}

// A new image like `description`, with pixels of its own.
TextureImage allocate_image(const TextureImage& description) {
    const Extent& size = description.size;
    TextureImage image{Storage::allocate(*description.format, size, description.samples), description.border,
                       description.fixed_sample_locations};
    if (const auto kind = description.format->blocks)
        image.blocks.resize(block_image_bytes(*kind, size.width, size.height) * size.depth);
    return image;
}

Extent size_without_border(const TextureImage& image, TextureTarget target) {
    const Extent border = traits(target).border_extent(image.border);
    return {image.size.width - 2 * border.width, image.size.height - 2 * border.height,
            image.size.depth - 2 * border.depth};
}

}  // namespace

TextureObject::TextureObject(GLuint texture_name, TextureTarget texture_target)
    : name(texture_name), target(texture_target) {
    const bool multisample = traits(target).is_multisample();
    if (!multisample && target != TextureTarget::rectangle) return;
    parameters_.sampler.wrap.fill(GL_CLAMP_TO_EDGE);
    parameters_.sampler.min_filter = parameters_.sampler.mag_filter = multisample ? GL_NEAREST : GL_LINEAR;
}

// Another context may be about to draw with it, and must find it as it was or as it will be.
void TextureObject::change(Context& context, FunctionRef<void()> make_change) {
    const std::lock_guard lock(context.images.shared->texture_cache_mutex);
    make_change();
    caches_.clear();
    context.dirty.set(Dirty::textures);
}

void TextureObject::set_parameters(Context& context, const TextureParameters& parameters) {
    if (parameters != parameters_) change(context, [&] { parameters_ = parameters; });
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
                            int border, int samples, bool fixed_sample_locations) {
    const TextureImage& old = image(face, level);
    if (old.has_shape(format, size, samples) && old.border == border &&
        old.fixed_sample_locations == fixed_sample_locations)
        return;
    TextureImage fresh = allocate_image({{&format, size, samples}, border, fixed_sample_locations});
    change(context, [&] { std::swap(slot(face, level), fresh); });
    ++context.images.shared->generation;
}

void TextureObject::specify_immutable(Context& context, int levels, const TextureImage& base) {
    std::vector<TextureImage> fresh;
    TextureImage description = base;
    for (int level = 0; level < levels; ++level) {
        description.size = halved_size(target, base.size, level);
        for (int face = 0; face < traits(target).faces; ++face) fresh.push_back(allocate_image(description));
    }
    change(context, [&] {
        images_.swap(fresh);
        immutable_levels_ = levels;
    });
    ++context.images.shared->generation;
}

void TextureObject::attach_buffer(Context& context, TextureBuffer buffer) {
    if (buffer.buffer) buffer.buffer->backs_texture = true;
    change(context, [&] { std::swap(buffer_, buffer); });
}

size_t TextureBuffer::texels() const {
    return buffer ? std::min<size_t>(buffer->size() / texel.bytes, kMaxBufferTexels) : 0;
}

const InternalFormat& TextureBuffer::format_in(const Profile& profile) const {
    return format ? *format : *find_texture_format(profile.is_compatibility() ? GL_LUMINANCE8 : GL_R8);
}

Extent halved_size(TextureTarget target, const Extent& size, int halvings) {
    const auto halved = [&](int length) { return std::max(1, length >> halvings); };
    return {halved(size.width), halved(size.height),
            traits(target).is_array() ? std::max(1, size.depth) : halved(size.depth)};
}

int full_level_count(TextureTarget target, const Extent& size) {
    const int longest = std::max({size.width, size.height, traits(target).is_array() ? 1 : size.depth});
    return std::min(int(std::bit_width(unsigned(longest))), traits(target).levels);
}

int TextureObject::base_level() const {
    return immutable_levels_ > 0 ? std::min(parameters_.base_level, immutable_levels_ - 1) : parameters_.base_level;
}

int TextureObject::last_mipmap_level(const TextureImage& base) const {
    const int smallest = base_level() + full_level_count(target, size_without_border(base, target)) - 1;
    if (immutable_levels_ > 0) return std::clamp(parameters_.max_level, base_level(), immutable_levels_ - 1);
    return std::min({smallest, parameters_.max_level, traits(target).levels - 1});
}

Extent TextureObject::mipmap_size(const TextureImage& base, int level) const {
    const Extent size = halved_size(target, size_without_border(base, target), level - base_level());
    const Extent border = traits(target).border_extent(base.border);
    return {size.width + 2 * border.width, size.height + 2 * border.height, size.depth + 2 * border.depth};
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
    const TextureImage& base = image(0, base_level());
    return base.format && has_complete_level(base, base_level());
}

// The images from the base level to `last`, or none if any is amiss.
std::vector<std::shared_ptr<engine::Image>> TextureObject::complete_levels(int last) const {
    std::vector<std::shared_ptr<engine::Image>> images;
    for (int level = base_level(); level <= last; ++level) {
        if (!has_complete_level(image(0, base_level()), level)) return {};
        for (int face = 0; face < traits(target).faces; ++face) images.push_back(image(face, level).values);
    }
    return images;
}

// GL 3.3 §3.8.14
CompleteTexture TextureObject::build(const Sampling& sampling) const {
    if (!has_complete_base()) return {};
    const TextureImage& base = image(0, base_level());
    const TargetTraits& kind = traits(target);
    const SamplerParameters& parameters = sampling.sampler;
    if (base.format->is_integer() && blends_texels(parameters)) return {};
    if (target == TextureTarget::rectangle && parameters.uses_mipmaps()) return {};

    auto images = complete_levels(last_mipmap_level(base));
    if (!parameters.uses_mipmaps()) {
        // Another sampler may want the mipmaps. Gathering them only then would move the base image from under this one.
        if (images.size() > size_t(kind.faces)) const engine::Texture gathered(kind.shape, images, {});
        images = complete_levels(base_level());
    }
    if (images.empty()) return {};

    engine::SamplerState sampler = engine_sampler(parameters, sampling.unit_lod_bias);
    sampler.mode.seamless = sampling.seamless;
    sampler.mode.has_border = base.border != 0;
    BaseFormat as = base.format->base;
    if (base.format->has_depth()) {
        as = depth_behaviour(*base.format, parameters_.depth_mode, sampling.api);
        sample_as_depth(as, parameters, sampler.mode);
    }
    add_swizzle(parameters_.swizzle, sampler.mode);
    if (as == BaseFormat::red || as == BaseFormat::rg) as = BaseFormat::rgb;
    return {std::make_shared<engine::Texture>(kind.shape, std::move(images), sampler), as};
}

CompleteTexture TextureObject::build_from_buffer() const {
    if (!buffer_.buffer) return {};
    return {std::make_shared<engine::Texture>(buffer_.buffer->memory, buffer_.texel, buffer_.texels(),
                                              engine::SamplerState{})};
}

// A buffer texture is not cached, since its buffer's memory may be replaced at any time.
CompleteTexture TextureObject::complete(const Sampling& sampling) {
    constexpr size_t kMostCached = 4;
    if (target == TextureTarget::buffer) return build_from_buffer();
    for (const Cache& cache : caches_)
        if (cache.sampling == sampling) return cache.result;
    if (caches_.size() == kMostCached) caches_.erase(caches_.begin());
    return caches_.emplace_back(Cache{sampling, build(sampling)}).result;
}

CompleteTexture complete_texture(Context& context, int unit, TextureTarget target) {
    constexpr SamplerParameters kFetching{.min_filter = GL_NEAREST, .mag_filter = GL_NEAREST};
    TextureObject& texture = *context.images.units[unit][int(target)];
    const SamplerObject* object = context.images.samplers[unit].get();
    const SamplerParameters& chosen = object ? object->parameters : texture.parameters().sampler;
    const bool seamless = target == TextureTarget::cube_map && context.enabled[Capability::seamless_cube_map];
    const std::lock_guard lock(context.images.shared->texture_cache_mutex);
    return texture.complete({traits(target).is_sampled() ? chosen : kFetching, context.environments[unit].lod_bias,
                             seamless, context.profile.api});
}

TextureObject& bound_texture(const Context& context, TextureTarget target) {
    return *context.images.units[context.active_texture][int(target)];
}

TextureObject& bound_texture(const Context& context, const ImageTarget& target) {
    return target.proxy ? *context.images.proxy_textures[int(target.target)] : bound_texture(context, target.target);
}

}  // namespace rastrum::gl

// Texture objects: GL 2.1 §3.8.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "base/function_ref.h"
#include "gl/image/storage.h"
#include "gl/image/texture/target.h"

namespace rastrum::gl {

struct Buffer;

inline constexpr float kMaxTextureLodBias = 16;
inline constexpr float kMaxTextureAnisotropy = 16;

struct SamplerParameters {
    std::array<GLenum, 3> wrap{GL_REPEAT, GL_REPEAT, GL_REPEAT};
    GLenum min_filter = GL_NEAREST_MIPMAP_LINEAR, mag_filter = GL_LINEAR;
    float min_lod = -1000, max_lod = 1000, lod_bias = 0, max_anisotropy = 1;
    GLenum compare_mode = GL_NONE, compare_function = GL_LEQUAL;
    std::array<uint32_t, 4> border_color{};  // The bits of floats or of integers.

    bool uses_mipmaps() const { return min_filter != GL_NEAREST && min_filter != GL_LINEAR; }
    bool operator==(const SamplerParameters&) const = default;
};

struct SamplerObject {
    explicit SamplerObject(GLuint sampler_name) : name(sampler_name) {}

    const GLuint name;
    SamplerParameters parameters;
};

struct TextureParameters {
    SamplerParameters sampler;
    int base_level = 0, max_level = 1000;
    GLenum depth_mode = GL_LUMINANCE;
    std::array<GLenum, 4> swizzle{GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
    bool generates_mipmaps = false;
    float priority = 1;

    bool operator==(const TextureParameters&) const = default;
};

// One level of one face. Its size includes the border, and its depth counts the layers of either kind of array.
struct TextureImage : Storage {
    int border = 0;
    bool fixed_sample_locations = true;
    std::vector<std::byte> blocks;  // Of a compressed format.
};

// Where a buffer texture's texels are.
struct TextureBuffer {
    size_t texels() const;
    // Until glTexBuffer, it depends on the profile.
    const InternalFormat& format_in(const Profile& profile) const;

    std::shared_ptr<Buffer> buffer;
    const InternalFormat* format = nullptr;  // Null until glTexBuffer.
    Format texel;
};

// All that a context adds to a texture when it samples it.
struct Sampling {
    bool operator==(const Sampling&) const = default;

    SamplerParameters sampler;
    float unit_lod_bias;
    bool seamless;
    Api api;
};

class TextureObject {
public:
    TextureObject(GLuint texture_name, TextureTarget texture_target);

    const TextureParameters& parameters() const { return parameters_; }
    void set_parameters(Context& context, const TextureParameters& parameters);

    // An image that was never specified has no format.
    const TextureImage& image(int face, int level) const;
    // The image must have been specified. Only its contents may be changed.
    TextureImage& specified_image(int face, int level) { return images_[index(face, level)]; }
    // Keeps the pixels that are there if the shape is the same. Throws std::bad_alloc, with nothing changed.
    void specify(Context& context, int face, int level, const InternalFormat& format, const Extent& size, int border,
                 int samples = 1, bool fixed_sample_locations = true);
    // For a proxy, which has no pixels.
    void describe(int level, TextureImage description) { slot(0, level) = std::move(description); }

    // 0 unless glTexStorage has fixed its images.
    int immutable_levels() const { return immutable_levels_; }
    // Replaces every image, for good. Throws std::bad_alloc, with nothing changed.
    void specify_immutable(Context& context, int levels, const TextureImage& base);

    const TextureBuffer& buffer() const { return buffer_; }
    void attach_buffer(Context& context, TextureBuffer buffer);

    // GL_TEXTURE_BASE_LEVEL, kept within the levels of an immutable texture.
    int base_level() const;
    // The levels from the base that mipmapping needs, given the base image, and the size of each.
    int last_mipmap_level(const TextureImage& base) const;
    Extent mipmap_size(const TextureImage& base, int level) const;
    // Whether every face has a base image, and all are alike.
    bool has_complete_base() const;

    // The caller holds SharedImages::texture_cache_mutex.
    CompleteTexture complete(const Sampling& sampling);

    const GLuint name;
    const TextureTarget target;

private:
    struct Cache {
        Sampling sampling;
        CompleteTexture result;
    };

    size_t index(int face, int level) const { return size_t(level) * traits(target).faces + face; }
    TextureImage& slot(int face, int level);
    void change(Context& context, FunctionRef<void()> make_change);
    bool has_complete_level(const TextureImage& base, int level) const;
    std::vector<std::shared_ptr<engine::Image>> complete_levels(int last) const;
    CompleteTexture build(const Sampling& sampling) const;
    CompleteTexture build_from_buffer() const;

    TextureParameters parameters_;
    std::vector<TextureImage> images_;
    int immutable_levels_ = 0;
    TextureBuffer buffer_;
    std::vector<Cache> caches_;  // One texture may be in several units, each with its own sampler.
};

// The size of an image that many levels further down. `size` has no border.
Extent halved_size(TextureTarget target, const Extent& size, int halvings);
// How many levels there are from that size down to one texel.
int full_level_count(TextureTarget target, const Extent& size);

// In the active unit, or the proxy.
TextureObject& bound_texture(const Context& context, TextureTarget target);
TextureObject& bound_texture(const Context& context, const ImageTarget& target);

}  // namespace rastrum::gl

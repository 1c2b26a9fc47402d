// Texture objects: GL 2.1 §3.8.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "gl/image/storage.h"
#include "gl/image/texture/target.h"

namespace rastrum::gl {

inline constexpr float kMaxTextureLodBias = 16;
inline constexpr float kMaxTextureAnisotropy = 16;

struct SamplerParameters {
    std::array<GLenum, 3> wrap{GL_REPEAT, GL_REPEAT, GL_REPEAT};
    GLenum min_filter = GL_NEAREST_MIPMAP_LINEAR, mag_filter = GL_LINEAR;
    float min_lod = -1000, max_lod = 1000, lod_bias = 0, max_anisotropy = 1;
    GLenum compare_mode = GL_NONE, compare_function = GL_LEQUAL;
    std::array<float, 4> border_color{};

    bool uses_mipmaps() const { return min_filter != GL_NEAREST && min_filter != GL_LINEAR; }
    bool operator==(const SamplerParameters&) const = default;
};

struct TextureParameters {
    SamplerParameters sampler;
    int base_level = 0, max_level = 1000;
    GLenum depth_mode = GL_LUMINANCE;
    bool generates_mipmaps = false;
    float priority = 1;

    bool operator==(const TextureParameters&) const = default;
};

// One level of one face. Its size includes the border.
struct TextureImage : Storage {
    int border = 0;
    std::vector<std::byte> blocks;  // Of a compressed format.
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
    void specify(Context& context, int face, int level, const InternalFormat& format, const Extent& size, int border);
    // For a proxy, which has no pixels.
    void describe(int level, TextureImage description) { slot(0, level) = std::move(description); }

    // The levels from the base that mipmapping needs, given the base image, and the size of each.
    int last_mipmap_level(const TextureImage& base) const;
    Extent mipmap_size(const TextureImage& base, int level) const;
    // Whether every face has a base image, and all are alike.
    bool has_complete_base() const;

    // The caller holds SharedImages::texture_cache_mutex.
    const CompleteTexture& complete(float unit_lod_bias, bool seamless);

    const GLuint name;
    const TextureTarget target;

private:
    struct Cache {
        float unit_lod_bias;
        bool seamless;
        CompleteTexture result;
    };

    size_t index(int face, int level) const { return size_t(level) * traits(target).faces + face; }
    TextureImage& slot(int face, int level);
    void invalidate(Context& context);
    bool has_complete_level(const TextureImage& base, int level) const;
    CompleteTexture build(float unit_lod_bias, bool seamless) const;

    TextureParameters parameters_;
    std::vector<TextureImage> images_;
    std::optional<Cache> cache_;
};

// In the active unit, or the proxy.
TextureObject& bound_texture(const Context& context, TextureTarget target);
TextureObject& bound_texture(const Context& context, const ImageTarget& target);

}  // namespace rastrum::gl

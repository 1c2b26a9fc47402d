// Pictures on surfaces. As in glTF, (0, 0) is a picture's top left corner and (1, 1) its bottom right.
#pragma once

#include <memory>
#include <variant>

#include "rastrum/image.h"
#include "rastrum/packed.h"
#include "rastrum/transform.h"

namespace rastrum {

// Linear values.
using FloatImage = Grid<Float4>;

// Alpha is straight. Eight-bit texels are sRGB where they are used as a colour, and plain fractions elsewhere.
struct Texture {
    std::variant<Image, FloatImage> texels;
    std::string name;

    int width() const;
    int height() const;
};
using TexturePtr = std::shared_ptr<const Texture>;

enum class Wrap { repeat, clamp, mirror };

struct Sampler {
    Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
    bool smooth = true;  // false: the nearest texel when magnified
    bool mipmaps = true;
    bool operator==(const Sampler&) const = default;
};

// One use of a texture. It is unused if it has none.
struct TextureMap {
    TexturePtr texture;
    Sampler sampler;
    int uv_set = 0;       // 0 or 1
    Transform transform;  // from the mesh's coordinates to the texture's

    explicit operator bool() const { return bool(texture); }
};

enum class TexelUse { color, data };

// Linear values at the texture's full size, filtered after decoding.
Float4 sample(const Texture& texture, const Sampler& sampler, Float2 uv, TexelUse use);
// `uv` is the mesh's. An unused map gives ones.
Float4 sample(const TextureMap& map, Float2 uv, TexelUse use);

// An sRGB colour as linear light, with its straight alpha.
Float4 linear_color(Rgba8 color);
Float4 linear_color(const Color& color);

}  // namespace rastrum

#include "rastrum/texture.h"

#include "toolkit/scene/texels.h"

namespace rastrum {

int Texture::width() const {
    return std::visit([](const auto& grid) { return grid.width(); }, texels);
}

int Texture::height() const {
    return std::visit([](const auto& grid) { return grid.height(); }, texels);
}

Float4 sample(const Texture& texture, const Sampler& sampler, Float2 uv, TexelUse use) {
    const auto read = [&](const auto& grid) { return detail::filtered(grid, sampler, uv, detail::TexelDecoder(use)); };
    return detail::from_lanes(std::visit(read, texture.texels));
}

Float4 sample(const TextureMap& map, Float2 uv, TexelUse use) {
    return map ? sample(*map.texture, map.sampler, Float2(map.transform(Vec2(uv))), use) : Float4(1);
}

Float4 linear_color(Rgba8 color) { return detail::from_lanes(detail::TexelDecoder(TexelUse::color)(color)); }

Float4 linear_color(const Color& color) { return {Float3(Transfer::srgb().decode(color.rgb())), float(color.a)}; }

}  // namespace rastrum

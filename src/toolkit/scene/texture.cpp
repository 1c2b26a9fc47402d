#include "rastrum/texture.h"

#include <algorithm>
#include <cmath>

#include "toolkit/color/srgb_table.h"

namespace rastrum {
namespace {

int wrapped(int index, int size, Wrap wrap) {
    if (index >= 0 && index < size) return index;
    if (wrap == Wrap::clamp) return std::clamp(index, 0, size - 1);
    const int period = wrap == Wrap::repeat ? size : 2 * size, place = (index % period + period) % period;
    return place < size ? place : period - 1 - place;
}

Float4 decoded(Float4 texel, TexelUse /*use*/) { return texel; }
Float4 decoded(Rgba8 texel, TexelUse use) {
    return use == TexelUse::color ? linear_color(texel) : Float4(texel.r, texel.g, texel.b, texel.a) / 255.0f;
}

template <class Texel>
Float4 filtered(const Grid<Texel>& grid, const Sampler& sampler, Float2 uv, TexelUse use) {
    const auto texel = [&](int x, int y) {
        return decoded(grid(wrapped(x, grid.width(), sampler.wrap_u), wrapped(y, grid.height(), sampler.wrap_v)), use);
    };
    Float2 place = uv * Float2(grid.width(), grid.height()) - (sampler.smooth ? 0.5f : 0.0f);
    if (!(std::abs(place.x) + std::abs(place.y) < 1e9f)) place = Float2(0);
    const Float2 corner = glm::floor(place), part = place - corner;
    const int x = int(corner.x), y = int(corner.y);
    if (!sampler.smooth) return texel(x, y);
    return glm::mix(glm::mix(texel(x, y), texel(x + 1, y), part.x),
                    glm::mix(texel(x, y + 1), texel(x + 1, y + 1), part.x), part.y);
}

}  // namespace

int Texture::width() const {
    return std::visit([](const auto& grid) { return grid.width(); }, texels);
}

int Texture::height() const {
    return std::visit([](const auto& grid) { return grid.height(); }, texels);
}

Float4 sample(const Texture& texture, const Sampler& sampler, Float2 uv, TexelUse use) {
    return std::visit([&](const auto& grid) { return filtered(grid, sampler, uv, use); }, texture.texels);
}

Float4 sample(const TextureMap& map, Float2 uv, TexelUse use) {
    return map ? sample(*map.texture, map.sampler, Float2(map.transform(Vec2(uv))), use) : Float4(1);
}

Float4 linear_color(Rgba8 color) {
    static const detail::SrgbTable& table = detail::SrgbTable::get();
    return {table.decode(color.r), table.decode(color.g), table.decode(color.b), color.a / 255.0f};
}

Float4 linear_color(const Color& color) { return {Float3(Transfer::srgb().decode(color.rgb())), float(color.a)}; }

}  // namespace rastrum

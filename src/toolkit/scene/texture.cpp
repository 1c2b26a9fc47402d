#include "rastrum/texture.h"

#include <algorithm>
#include <cmath>

#include "toolkit/color/srgb_table.h"

namespace rastrum {
namespace {

int wrapped(int index, int size, Wrap wrap) {
    if (wrap == Wrap::clamp) return std::clamp(index, 0, size - 1);
    const int period = wrap == Wrap::repeat ? size : 2 * size;
    const int place = (period & (period - 1)) == 0 ? index & (period - 1) : (index % period + period) % period;
    return place < size ? place : period - 1 - place;
}

// GLM passes a Float4 in halves, through memory, which costs more than the arithmetic of filtering.
using Lanes = float __attribute__((vector_size(sizeof(Float4))));

Lanes decoded(const Float4& texel, TexelUse /*use*/) { return Lanes{texel.r, texel.g, texel.b, texel.a}; }
inline Lanes decoded(Rgba8 texel, TexelUse use) {
    if (use == TexelUse::data) return Lanes{float(texel.r), float(texel.g), float(texel.b), float(texel.a)} / 255.0f;
    static const detail::SrgbTable& table = detail::SrgbTable::get();
    return Lanes{table.decode(texel.r), table.decode(texel.g), table.decode(texel.b), texel.a / 255.0f};
}

Float4 from_lanes(Lanes lanes) { return {lanes[0], lanes[1], lanes[2], lanes[3]}; }

template <class Texel>
Float4 filtered(const Grid<Texel>& grid, const Sampler& sampler, Float2 uv, TexelUse use) {
    Float2 place = uv * Float2(grid.width(), grid.height()) - (sampler.smooth ? 0.5f : 0.0f);
    if (!(std::abs(place.x) + std::abs(place.y) < 1e9f)) place = Float2(0);
    const Float2 corner = glm::floor(place), part = place - corner;
    const int x = int(corner.x), y = int(corner.y);
    const int left = wrapped(x, grid.width(), sampler.wrap_u), top = wrapped(y, grid.height(), sampler.wrap_v);
    if (!sampler.smooth) return from_lanes(decoded(grid(left, top), use));
    const int right = wrapped(x + 1, grid.width(), sampler.wrap_u);
    const auto row = [&](int index) {
        const Texel &first = grid(left, index), &second = grid(right, index);
        return first == second ? decoded(first, use)
                               : decoded(first, use) * (1 - part.x) + decoded(second, use) * part.x;
    };
    return from_lanes(row(top) * (1 - part.y) + row(wrapped(y + 1, grid.height(), sampler.wrap_v)) * part.y);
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

Float4 linear_color(Rgba8 color) { return from_lanes(decoded(color, TexelUse::color)); }

Float4 linear_color(const Color& color) { return {Float3(Transfer::srgb().decode(color.rgb())), float(color.a)}; }

}  // namespace rastrum

// Reading a texture between its texels. It is inline for the ray tracer, which takes many taps for each hit.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "rastrum/texture.h"
#include "toolkit/color/srgb_table.h"
#include "toolkit/scene/lanes.h"

namespace rastrum::detail {

class TexelDecoder {
public:
    explicit TexelDecoder(TexelUse use) : table_(use == TexelUse::color ? &SrgbTable::get() : nullptr) {}

    Lanes operator()(const Float4& texel) const { return to_lanes(texel); }
    Lanes operator()(Rgba8 texel) const {
        if (!table_) return Lanes{float(texel.r), float(texel.g), float(texel.b), float(texel.a)} / 255.0f;
        return Lanes{table_->decode(texel.r), table_->decode(texel.g), table_->decode(texel.b),
                     texel.a == 255 ? 1 : texel.a / 255.0f};
    }

private:
    const SrgbTable* table_;
};

inline bool is_same_texel(Rgba8 a, Rgba8 b) { return std::bit_cast<uint32_t>(a) == std::bit_cast<uint32_t>(b); }
inline bool is_same_texel(const Float4& a, const Float4& b) { return a == b; }

inline int wrapped_texel(int index, int size, Wrap wrap) {
    if (wrap == Wrap::clamp) return std::clamp(index, 0, size - 1);
    const int period = wrap == Wrap::repeat ? size : 2 * size;
    const int rest = (period & (period - 1)) == 0 ? index & (period - 1) : index % period;
    const int place = rest < 0 ? rest + period : rest;
    return place < size ? place : period - 1 - place;
}

template <class Texel>
Lanes filtered(const Grid<Texel>& grid, const Sampler& sampler, Float2 uv, const TexelDecoder& decode) {
    Float2 place = uv * Float2(grid.width(), grid.height()) - (sampler.smooth ? 0.5f : 0.0f);
    if (!(std::abs(place.x) + std::abs(place.y) < 1e9f)) place = Float2(0);
    // SSE2 has no instruction that rounds down.
    const auto below = [](float value) { return int(value) - (value < float(int(value))); };
    const int x = below(place.x), y = below(place.y);
    const int left = wrapped_texel(x, grid.width(), sampler.wrap_u);
    const Texel* const upper = &grid(0, wrapped_texel(y, grid.height(), sampler.wrap_v));
    if (!sampler.smooth) return decode(upper[left]);
    const int right = wrapped_texel(x + 1, grid.width(), sampler.wrap_u);
    const Texel* const lower = &grid(0, wrapped_texel(y + 1, grid.height(), sampler.wrap_v));
    if (is_same_texel(upper[left], upper[right]) && is_same_texel(upper[left], lower[left]) &&
        is_same_texel(upper[left], lower[right]))
        return decode(upper[left]);
    const Float2 part = place - Float2(x, y);
    const auto across = [&](const Texel* row) {
        return decode(row[left]) * (1 - part.x) + decode(row[right]) * part.x;
    };
    return across(upper) * (1 - part.y) + across(lower) * part.y;
}

}  // namespace rastrum::detail

// A row of trilinear taps along the footprint's longer diameter: McCormack and others, "Feline", 1999.
#include "toolkit/ray/mipmap.h"

#include <bit>

#include "toolkit/ray/sampling.h"

namespace rastrum::ray {
namespace {

constexpr double kMaxTaps = 8;

Rgba8 to_texel(Float4 value, TexelUse use) {
    const auto byte = [](float fraction) { return uint8_t(std::lrint(fraction * 255)); };
    if (use == TexelUse::data) return {byte(value.r), byte(value.g), byte(value.b), byte(value.a)};
    const detail::SrgbTable& table = detail::SrgbTable::get();
    const Float3 light = glm::min(Float3(value), 1.0f);
    return {table.encode(light.r), table.encode(light.g), table.encode(light.b), byte(value.a)};
}

// A bilinear tap at the middle of each new texel is the mean of the four old ones.
template <class Texel, class Store>
Texture halved_as(const Texture& texture, TexelUse use, Store store) {
    Grid<Texel> half((texture.width() + 1) / 2, (texture.height() + 1) / 2);
    const Float2 size(half.width(), half.height());
    for (int y = 0; y < half.height(); ++y)
        for (int x = 0; x < half.width(); ++x)
            half(x, y) = store(sample(texture, {Wrap::clamp, Wrap::clamp}, (Float2(x, y) + 0.5f) / size, use));
    return {std::move(half)};
}

Texture halved_texture(const Texture& texture, TexelUse use) {
    if (std::holds_alternative<Image>(texture.texels))
        return halved_as<Rgba8>(texture, use, [&](Float4 value) { return to_texel(value, use); });
    return halved_as<Float4>(texture, use, [](Float4 value) { return value; });
}

}  // namespace

[[gnu::noinline, gnu::flatten]] detail::Lanes Mipmap::average(const Sampler& sampler,
                                                              const Footprint& footprint) const {
    return std::visit([&](const auto& full) { return average_in(full, sampler, footprint); }, texture_->texels);
}

template <class Texels>
detail::Lanes Mipmap::average_in(const Texels& full, Sampler sampler, const Footprint& footprint) const {
    const Vec2 size(full.width(), full.height()), first = footprint.first * size, second = footprint.second * size;
    const bool is_first_longer = glm::dot(first, first) > glm::dot(second, second);
    const double square = is_first_longer ? glm::dot(first, first) : glm::dot(second, second);
    if (!sampler.mipmaps || !(square > 1 && square < squared(kMaxMagnitude)))
        return detail::filtered(full, sampler, footprint.center, decode_);
    const double longer = std::sqrt(square);
    const double texels = std::max({std::abs(cross(first, second)) / longer, longer / kMaxTaps, 1.0});
    const int taps = int(std::lrint(longer / texels));
    const float share = 1 / float(taps);
    const Vec2 step = (is_first_longer ? footprint.first : footprint.second) * double(share);
    sampler.smooth = true;
    const auto mean_in = [&](size_t index) {
        const auto& grid = index == 0 ? full : std::get<Texels>(halving(index).texels);
        detail::Lanes sum{};
        for (int tap = 0; tap < taps; ++tap)
            sum += detail::filtered(grid, sampler, footprint.center + step * (tap - 0.5 * (taps - 1)), decode_);
        return sum * share;
    };
    if (texels == 1) return mean_in(0);
    const auto whole = uint32_t(std::min(texels, double(kMaxImageSide)));
    const float blend = std::min(float(texels) / float(std::bit_floor(whole)) - 1, 1.0f);
    return mean_in(std::bit_width(whole) - 1) * (1 - blend) + mean_in(std::bit_width(whole)) * blend;
}

const Texture& Mipmap::halving(size_t level) const {
    // Even a call_once that has nothing to do costs more than a tap.
    if (!is_made_.load(std::memory_order_acquire)) make_halvings();
    return halvings_[std::min(level, halvings_.size()) - 1];
}

[[gnu::noinline]] void Mipmap::make_halvings() const {
    std::call_once(made_, [&] {
        halvings_.push_back(halved_texture(*texture_, use_));
        while (halvings_.back().width() > 1 || halvings_.back().height() > 1)
            halvings_.push_back(halved_texture(halvings_.back(), use_));
        is_made_.store(true, std::memory_order_release);
    });
}

void MipmapCache::keep(const Material& material, Store& previous) {
    for (const auto map : kMaterialMaps) {
        const TexturePtr& texture = (material.*map).texture;
        if (!texture) continue;
        for (const TexelUse use : {TexelUse::color, TexelUse::data}) {
            kept_.insert(previous.extract({texture.get(), use}));
            kept_.try_emplace({texture.get(), use}, texture, use);
        }
    }
}

}  // namespace rastrum::ray

// A row of trilinear taps along the footprint's longer diameter: McCormack and others, "Feline", 1999.
#include "toolkit/ray/mipmap.h"

#include <bit>

#include "toolkit/ray/sampling.h"

namespace rastrum::ray {
namespace {

constexpr double kMaxTaps = 8;

// The stored value whose light is nearest, from a table that is finer than the darkest step.
uint8_t to_srgb_byte(float light) {
    constexpr int kSteps = 8191;
    static const std::vector<uint8_t> table = [] {
        std::vector<uint8_t> bytes(kSteps + 1);
        for (int step = 0; step <= kSteps; ++step)
            bytes[step] = std::lround(255 * Transfer::srgb().encode(double(step) / kSteps));
        return bytes;
    }();
    return table[std::lrint(light * kSteps)];
}

Rgba8 to_texel(Float4 value, TexelUse use) {
    const auto byte = [](float fraction) { return uint8_t(std::lrint(fraction * 255)); };
    if (use == TexelUse::data) return {byte(value.r), byte(value.g), byte(value.b), byte(value.a)};
    return {to_srgb_byte(value.r), to_srgb_byte(value.g), to_srgb_byte(value.b), byte(value.a)};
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

Float4 Mipmap::average(const Sampler& sampler, const Footprint& footprint) const {
    const Vec2 size(texture_->width(), texture_->height());
    const double first = glm::length(footprint.first * size), second = glm::length(footprint.second * size);
    const double longer = std::max(first, second);
    if (!sampler.mipmaps || !(longer > 1 && longer < kMaxMagnitude))
        return sample(*texture_, sampler, footprint.center, use_);
    const Vec2 diameter = first > second ? footprint.first : footprint.second;
    const double width = std::abs(cross(footprint.first * size, footprint.second * size)) / longer;
    const double texels = std::max({width, longer / kMaxTaps, 1.0});
    const int taps = int(std::lrint(longer / texels));
    Float4 sum(0);
    for (int tap = 0; tap < taps; ++tap)
        sum += blurred(sampler, footprint.center + diameter * ((tap + 0.5) / taps - 0.5), texels);
    return sum / float(taps);
}

Float4 Mipmap::blurred(Sampler sampler, Vec2 uv, double texels) const {
    sampler.smooth = true;
    const auto whole = uint32_t(std::min(texels, double(kMaxImageSide)));
    const auto exponent = size_t(std::bit_width(whole));
    const float blend = std::min(float(texels) / float(std::bit_floor(whole)) - 1, 1.0f);
    const Float4 finer = sample(level(exponent - 1), sampler, uv, use_);
    return blend == 0 ? finer : glm::mix(finer, sample(level(exponent), sampler, uv, use_), blend);
}

const Texture& Mipmap::level(size_t index) const {
    if (index == 0) return *texture_;
    // Even a call_once that has nothing to do costs more than a tap.
    if (!is_made_.load(std::memory_order_acquire))
        std::call_once(made_, [&] {
            halvings_.push_back(halved_texture(*texture_, use_));
            while (halvings_.back().width() > 1 || halvings_.back().height() > 1)
                halvings_.push_back(halved_texture(halvings_.back(), use_));
            is_made_.store(true, std::memory_order_release);
        });
    return halvings_[std::min(index, halvings_.size()) - 1];
}

void MipmapCache::keep(const Material& material, Store& previous) {
    for (const TextureMap* map : maps_of(material)) {
        if (!*map) continue;
        for (const TexelUse use : {TexelUse::color, TexelUse::data}) {
            kept_.insert(previous.extract({map->texture.get(), use}));
            kept_.try_emplace({map->texture.get(), use}, map->texture, use);
        }
    }
}

}  // namespace rastrum::ray

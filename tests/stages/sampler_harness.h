// Makes textures and runs the generated sampler on them.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <numbers>

#include "engine/convert.h"
#include "engine/texture.h"
#include "jit/routine.h"
#include "stages/format_reference.h"

namespace rastrum::test {

using Images = std::vector<std::shared_ptr<engine::Image>>;
using Rgba = std::array<float, 4>;
using LodSource = stages::SampleRequest::Lod;

using Offset = std::array<int, 3>;

// How far below the true level of detail the sampler's may be. It takes t for log2(1 + t), which is furthest out at
// t = 1 / ln 2 - 1, halves that since lengths are squared, and rounds down to 10 bits after the point.
inline const double kLodError = (std::log2(std::numbers::log2e) - (std::numbers::log2e - 1)) / 2 + 0x1p-10;

struct Lookup {
    std::array<float, 3> coordinates{};  // An array's layer follows the others.
    float reference = 0, lod = 0;
    std::array<float, 3> ddx{}, ddy{};
};

// Every four lookups are a quad. Each instruction set must give the same bytes.
inline std::vector<Rgba> run_sampler(const engine::Texture& texture, LodSource source, std::vector<Lookup> lookups,
                                     Offset offset = {}) {
    const auto generate = [&] {
        const auto pointer = [](size_t i) { return ir::load_pointer(ir::arguments() + i * sizeof(void*)); };
        const auto field = [&](size_t i) {
            return ir::as<ir::F32>(ir::load_items(pointer(1) + i * sizeof(float), sizeof(Lookup), 1)[0]);
        };
        const auto vector = [&](size_t i) { return ir::Vec3{field(i), field(i + 1), field(i + 2)}; };
        stages::SampleRequest request{vector(0), field(3),  source, field(4), field(dimensions(texture.key().shape)),
                                      vector(5), vector(8), offset};
        if (source == LodSource::gradients) request.lod.reset();
        const ir::Vec4 color = emit_sample(texture.key(), pointer(0), request);
        ir::Words words;
        std::transform(color.begin(), color.end(), words.begin(), ir::as<ir::U32, ir::F32>);
        ir::store_items(pointer(2), sizeof(Rgba), words);
    };
    const size_t count = lookups.size();
    lookups.resize(round_up<size_t>(count, ir::kLaneGroup));
    std::vector<Rgba> first;
    for (const Isa isa : runnable_isas()) {
        std::vector<Rgba> colors(lookups.size());
        const std::array<const void*, 3> arguments{texture.arguments(), lookups.data(), colors.data()};
        EXPECT_TRUE(jit::compile("sampler", generate, isa)->run(&arguments, count));
        colors.resize(count);
        if (first.empty()) first = colors;
        EXPECT_EQ(std::memcmp(first.data(), colors.data(), count * sizeof(Rgba)), 0) << isa_name(isa);
    }
    return first;
}

inline void paint(const engine::Image& image, FunctionRef<Rgba(int x, int y)> color_at) {
    std::vector<Rgba> row(image.width());
    const engine::PixelRows source{reinterpret_cast<std::byte*>(row.data()), 0, formats::kRgba32f};
    for (int layer = 0; layer < image.layers(); ++layer) {
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) row[x] = color_at(x, y);
            engine::convert_pixels(source, image.rows(layer).from(0, y), image.width(), 1);
        }
    }
}

// Every level down to one texel. `size` leaves out the border.
inline Images make_levels(stages::TextureShape shape, const Format& format, std::array<int, 3> size, int border = 0) {
    Images images;
    const auto extent = [&](int axis, int level) {
        if (is_array(shape) && axis == 2) return size[axis];
        return axis < dimensions(shape) ? std::max(size[axis] >> level, 1) + 2 * border : 1;
    };
    const int largest = *std::max_element(size.begin(), size.begin() + dimensions(shape));
    for (int level = 0; largest >> level > 0; ++level)
        for (int face = 0; face < (shape == stages::TextureShape::cube ? 6 : 1); ++face)
            images.push_back(
                std::make_shared<engine::Image>(format, extent(0, level), extent(1, level), extent(2, level)));
    return images;
}

inline engine::SamplerState trilinear() {
    return {{.magnify = stages::Filter::linear, .minify = stages::Filter::linear, .mip = stages::MipFilter::linear}};
}

}  // namespace rastrum::test

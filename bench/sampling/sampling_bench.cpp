// The lookups and conversions that robot simulators spend their frames in. An item is one pixel.
#include <benchmark/benchmark.h>

#include <vector>

#include "engine/convert.h"
#include "engine/texture.h"
#include "jit/routine.h"

namespace rastrum {
namespace {

using stages::Filter;
using stages::MipFilter;
using stages::TextureShape;
using stages::Wrap;

constexpr int kPatchSize = 64, kPatchPixels = kPatchSize * kPatchSize;

engine::Texture make_texture(TextureShape shape, const Format& format, int size, const stages::SamplerMode& mode) {
    std::vector<std::shared_ptr<engine::Image>> images;
    for (; size > 0; size /= 2)
        for (int face = 0; face < (shape == TextureShape::cube ? 6 : 1); ++face)
            images.push_back(std::make_shared<engine::Image>(format, size, size));
    return {shape, images, {mode}};
}

// Planes of s, t and r for a patch of quads, turned a little and minified by 1.4. Results go in a fourth.
std::vector<float> make_patch(int texture_size) {
    std::vector<float> planes(size_t{4} * kPatchPixels, 0.5F);
    for (int i = 0; i < kPatchPixels; ++i) {
        const int column = i / 4 % (kPatchSize / 2) * 2 + i % 2, row = i / (2 * kPatchSize) * 2 + i / 2 % 2;
        const float x = float(column) / float(texture_size), y = float(row) / float(texture_size);
        planes[i] = 0.1F + 1.3F * x + 0.5F * y;
        planes[kPatchPixels + i] = 0.2F + 1.3F * y - 0.5F * x;
    }
    return planes;
}

void sample(benchmark::State& state, TextureShape shape, const Format& format, int size,
            const stages::SamplerMode& mode) {
    const engine::Texture texture = make_texture(shape, format, size, mode);
    const auto routine = jit::compile("sample", [&] {
        const ir::Ptr planes = ir::load_pointer(ir::arguments() + sizeof(void*));
        const auto plane = [&](size_t i) { return planes + i * kPatchPixels * sizeof(float); };
        const auto input = [&](size_t i) { return ir::as<ir::F32>(ir::load_item(plane(i))); };
        const auto [red, green, blue, alpha] =
            emit_sample(texture.key(), ir::load_pointer(ir::arguments()), {{input(0), input(1), input(2)}, input(2)});
        ir::store_item(plane(3), ir::as<ir::U32>(red + green + blue + alpha));
    });
    std::vector<float> patch = make_patch(size);
    const std::array<const void*, 2> arguments{texture.arguments(), patch.data()};
    while (state.KeepRunning()) routine->run(&arguments, kPatchPixels);
    state.SetItemsProcessed(state.iterations() * kPatchPixels);
}

constexpr std::array kEdges{Wrap::clamp_to_edge, Wrap::clamp_to_edge, Wrap::clamp_to_edge};
constexpr stages::SamplerMode kBilinear{{}, Filter::linear, Filter::linear};
constexpr stages::SamplerMode kTrilinear{{}, Filter::linear, Filter::linear, MipFilter::linear};
constexpr stages::SamplerMode kTrilinearEdge{kEdges, Filter::linear, Filter::linear, MipFilter::linear};
constexpr stages::SamplerMode kSeamless{
    .magnify = Filter::linear, .minify = Filter::linear, .mip = MipFilter::linear, .seamless = true};
constexpr stages::SamplerMode kShadow{.wrap = kEdges, .compares = true};

BENCHMARK_CAPTURE(sample, bilinear, TextureShape::plane, formats::kRgbx8, 300, kBilinear);
BENCHMARK_CAPTURE(sample, trilinear, TextureShape::plane, formats::kRgbx8, 300, kTrilinear);
BENCHMARK_CAPTURE(sample, trilinear_16_bit, TextureShape::plane, formats::kRgba16, 300, kTrilinear);
BENCHMARK_CAPTURE(sample, cube, TextureShape::cube, formats::kRgbx8, 512, kTrilinearEdge);
BENCHMARK_CAPTURE(sample, seamless_cube, TextureShape::cube, formats::kRgbx8, 512, kSeamless);
BENCHMARK_CAPTURE(sample, shadow, TextureShape::plane, formats::kDepth32f, 4096, kShadow);

void convert(benchmark::State& state, const Format& from, const Format& to, int width, int height) {
    const engine::Image source(from, width, height), target(to, width, height);
    engine::convert_pixels(target.rows(0), source.rows(0), width, height);  // Untouched pages would all be one page.
    while (state.KeepRunning()) engine::convert_pixels(source.rows(0), target.rows(0), width, height);
    state.SetItemsProcessed(state.iterations() * width * height);
}

constexpr Format kRgb8 = array_format(ChannelType::unorm, 8, 3);

BENCHMARK_CAPTURE(convert, copy, formats::kRgba8, formats::kRgba8, 640, 480);
BENCHMARK_CAPTURE(convert, read_rgb, formats::kRgba8, kRgb8, 640, 480);
BENCHMARK_CAPTURE(convert, read_small_rgb, formats::kRgba8, kRgb8, 84, 84);
BENCHMARK_CAPTURE(convert, read_depth, formats::kDepth24, formats::kDepth32f, 640, 480);
BENCHMARK_CAPTURE(convert, upload_rgb, kRgb8, formats::kRgbx8, 640, 480);

void pack_clear_color(benchmark::State& state) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(engine::pack_texel(formats::kRgba8, {0.1F, 0.2F, 0.3F, 1}));
}
BENCHMARK(pack_clear_color);

}  // namespace
}  // namespace rastrum

// How long a kernel takes to compile and to run, for a shader of a growing number of lights.
#include <benchmark/benchmark.h>

#include <array>
#include <cstddef>
#include <numeric>
#include <string>
#include <vector>

#include "ir/builder.h"
#include "ir/ir.h"
#include "ir/passes.h"
#include "jit/routine.h"

namespace rastrum {
namespace {

using ir::as;
using ir::F32;
using ir::Ptr;
using ir::U32;
using ir::Vec3;

constexpr uint32_t kItems = 256;
constexpr size_t kMostLights = 2048;

struct Light {
    std::array<float, 3> position{1, 2, 3}, color{0.3F, 0.2F, 0.1F};
    float shininess = 2;
};

struct ShaderData {
    std::array<float, size_t{kItems} * 8> surfaces{};  // A position and a normal, each padded to four floats.
    std::array<uint32_t, kItems> offsets{}, pixels{};
    std::array<Light, kMostLights> lights;
};

Vec3 normalised(Vec3 v) {
    const F32 scale = F32(1.0F) / sqrt(dot(v, v));
    return {v[0] * scale, v[1] * scale, v[2] * scale};
}

Vec3 first_three(const ir::Words& words) { return {as<F32>(words[0]), as<F32>(words[1]), as<F32>(words[2])}; }

void add_light(Vec3& color, Ptr light, const Vec3& position, const Vec3& normal) {
    const auto field = [&](size_t offset, size_t i) { return ir::load<F32>(light + (offset + i * sizeof(float))); };
    Vec3 direction;
    for (size_t i = 0; i < 3; ++i) direction[i] = field(offsetof(Light, position), i) - position[i];
    const F32 diffuse = max(dot(normalised(direction), normal), 0.0F);
    const ir::Var<F32> strength(diffuse);
    if_then(any(diffuse > 0.0F), [&] { strength.set(diffuse + pow(diffuse, field(offsetof(Light, shininess), 0))); });
    for (size_t i = 0; i < 3; ++i) color[i] = fma(strength.get(), field(offsetof(Light, color), i), color[i]);
}

void emit_shader(size_t lights) {
    const Ptr data = ir::arguments();
    const Vec3 position = first_three(load_items(data, 8 * sizeof(float), 3));
    const Vec3 normal = normalised(first_three(load_items(data + 4 * sizeof(float), 8 * sizeof(float), 3)));
    Vec3 color{0.0F, 0.0F, 0.0F};
    for (size_t i = 0; i < lights; ++i)
        add_light(color, data + (offsetof(ShaderData, lights) + i * sizeof(Light)), position, normal);
    U32 pixel = 0U;
    for (const F32 channel : color) pixel = pixel << 8U | as<U32>(round_to_int(saturate(channel) * 255.0F));
    store_item(data + offsetof(ShaderData, pixels), pixel);
}

// The first argument is the instruction set.
bool choose_isa(benchmark::State& state, Isa& isa) {
    isa = Isa(state.range(0));
    state.SetLabel(std::string(isa_name(isa)));
    if (isa > supported_isa()) state.SkipWithError("this CPU lacks the instructions");
    return isa <= supported_isa();
}

void measure_runs(benchmark::State& state, FunctionRef<void()> generate) {
    Isa isa{};
    if (!choose_isa(state, isa)) return;
    const auto data = std::make_unique<ShaderData>();
    for (size_t i = 0; i < data->surfaces.size(); ++i) data->surfaces[i] = float(i % 13 + 1) / 16;
    for (size_t i = 0; i < kItems; ++i) data->offsets[i] = i * 37 % kItems * 16;
    const auto routine = jit::compile("bench", generate, isa);
    for ([[maybe_unused]] auto iteration : state) routine->run(data.get(), kItems);
    state.SetItemsProcessed(state.iterations() * kItems);
}

void compile_shader(benchmark::State& state) {
    Isa isa{};
    if (!choose_isa(state, isa)) return;
    const auto generate = [&] { emit_shader(state.range(1)); };
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(jit::compile("bench", generate, isa));
    state.counters["instructions"] = ir::prepare(ir::record(generate)).size();
}

void run_shader(benchmark::State& state) {
    measure_runs(state, [&] { emit_shader(state.range(1)); });
}

void gather_words(benchmark::State& state) {
    measure_runs(state, [&] {
        const int count = int(state.range(1));
        const ir::Words words =
            gather(ir::arguments(), load_item(ir::arguments() + offsetof(ShaderData, offsets)), count);
        store_item(ir::arguments() + offsetof(ShaderData, pixels),
                   std::accumulate(words.begin(), words.begin() + count, U32(0U)));
    });
}

BENCHMARK(compile_shader)->ArgsProduct({{0, 1, 2}, {5, 64, kMostLights}})->Unit(benchmark::kMicrosecond);
BENCHMARK(run_shader)->ArgsProduct({{0, 1, 2}, {1, 5, 64}});
BENCHMARK(gather_words)->ArgsProduct({{0, 1, 2}, {1, 2, 4}});

}  // namespace
}  // namespace rastrum

#include "engine/opacity_check.h"

#include <algorithm>
#include <cstring>

#include "engine/programs.h"
#include "jit/back_end.h"

namespace rastrum::engine {
namespace {

bool is_same_in_all(const std::byte* first_word, uint32_t stride, uint32_t count) {
    for (size_t i = 1; i < count; ++i)
        if (std::memcmp(first_word, first_word + i * stride, sizeof(uint32_t)) != 0) return false;
    return true;
}

}  // namespace

std::unique_ptr<OpacityKernel> compile_opacity_kernel(const stages::FragmentShader& shader,
                                                      const stages::FragmentUsage& usage,
                                                      const stages::OpacityKey& key) {
    const ir::Program program = jit::make_program([&] { emit_opacity_kernel(shader, usage, key); });
    auto words = stages::words_deciding_opacity(program);
    if (!words) return std::make_unique<OpacityKernel>();
    return std::make_unique<OpacityKernel>(
        OpacityKernel{jit::make_routine("opacity", program, active_isa(), jit::Cuts::none), std::move(*words)});
}

bool OpacityCheck::holds(const Draw& draw, const std::byte* vertices, uint32_t count) const {
    const OpacityKernel* kernel = kernel_.load(std::memory_order_acquire);
    if (!kernel) kernel_.store(kernel = &program_.opacity_kernel(key_), std::memory_order_release);
    const auto is_shared = [&](uint32_t word) {
        return is_same_in_all(vertices + word, draw.vertex->vertex_bytes, count);
    };
    if (!kernel->routine || !std::all_of(kernel->deciding_words.begin(), kernel->deciding_words.end(), is_shared))
        return false;
    std::array<uint32_t, ir::kLaneGroup> verdicts{};
    const stages::OpacityArguments arguments{
        {.resources = draw.resources_of(Stage::fragment), .alpha_reference = draw.pixel->alpha_reference},
        vertices,
        verdicts.data()};
    return kernel->routine->run(&arguments, 1) && verdicts[0] != 0;
}

}  // namespace rastrum::engine

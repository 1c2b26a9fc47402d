#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <utility>

#include "engine/opacity_check.h"
#include "jit/routine_cache.h"
#include "stages/fragment.h"
#include "stages/geometry.h"
#include "stages/vertex.h"

namespace rastrum::engine {

class VertexProgram {
public:
    explicit VertexProgram(stages::VertexShader shader) : shader_(std::move(shader)), usage_(find_usage(shader_)) {}

    const stages::VertexUsage& usage() const { return usage_; }

    const jit::Routine& position_kernel(const stages::VertexKey& key) {
        return positions_.get(key, [this](const auto& k) { emit_position_kernel(shader_, usage_, k); });
    }
    const jit::Routine& varyings_kernel(const stages::VaryingsKey& key) {
        return varyings_.get(key, [this](const auto& k) { emit_varyings_kernel(shader_, usage_, k); });
    }

private:
    stages::VertexShader shader_;
    stages::VertexUsage usage_;
    jit::RoutineCache<stages::VertexKey> positions_{"positions"};
    jit::RoutineCache<stages::VaryingsKey> varyings_{"varyings"};
};

class GeometryProgram {
public:
    explicit GeometryProgram(stages::GeometryShader shader) : shader_(std::move(shader)), usage_(find_usage(shader_)) {}

    const stages::GeometryShader& shader() const { return shader_; }
    const stages::GeometryUsage& usage() const { return usage_; }

    const jit::Routine& kernel(const stages::GeometryKey& key) {
        return variants_.get(key, [this](const auto& k) { emit_geometry_kernel(shader_, usage_, k); });
    }

    // The vertex kernels that read back what it emits, when the next stage wants `layout`.
    const jit::Routine& position_kernel(const stages::VaryingLayout& layout) {
        return positions_.get(layout, [this](const auto& l) { emit_position_kernel(replay(l), {}, {}); });
    }
    const jit::Routine& varyings_kernel(const stages::VaryingLayout& layout) {
        return varyings_.get(layout, [this](const auto& l) { emit_varyings_kernel(replay(l), {}, {{}, l}); });
    }

private:
    stages::VertexShader replay(const stages::VaryingLayout& wanted) const {
        return [emitted = emitted_layout(wanted, usage_.outputs), this](stages::VertexInvocation& vertex) {
            replay_vertex(vertex, emitted, usage_.outputs, shader_.max_vertices);
        };
    }

    stages::GeometryShader shader_;
    stages::GeometryUsage usage_;
    jit::RoutineCache<stages::GeometryKey> variants_{"geometry"};
    jit::RoutineCache<stages::VaryingLayout> positions_{"positions"}, varyings_{"varyings"};
};

class FragmentProgram {
public:
    explicit FragmentProgram(stages::FragmentShader shader) : shader_(std::move(shader)), usage_(find_usage(shader_)) {}

    const stages::FragmentUsage& usage() const { return usage_; }

    const jit::Routine& kernel(const stages::FragmentKey& key) {
        return variants_.get(key, [this](const auto& k) { emit_fragment_kernel(shader_, usage_, k); });
    }

    // Null if the shader needs whole quads, or is too short to gain.
    const jit::Routine* single_pixel_kernel(const stages::FragmentKey& key);

    const OpacityKernel& opacity_kernel(const stages::OpacityKey& key) {
        return opacity_.get(key, [&] { return compile_opacity_kernel(shader_, usage_, key); });
    }

    // A shader gets kernels of their own for only the first few sets of constant varyings that it meets. Returns the
    // place of this one among them.
    static constexpr size_t kMaxConstantSets = 3;
    std::optional<size_t> admit_constant_set(uint32_t words) {
        for (size_t i = 0; i < kMaxConstantSets; ++i) {
            // Relaxed: the number is all that is shared.
            uint32_t held = constant_sets_[i].load(std::memory_order_relaxed);
            if (held == 0 && constant_sets_[i].compare_exchange_strong(held, words, std::memory_order_relaxed))
                return i;
            if (held == words) return i;
        }
        return std::nullopt;
    }

private:
    std::array<std::atomic<uint32_t>, kMaxConstantSets> constant_sets_{};
    stages::FragmentShader shader_;
    stages::FragmentUsage usage_;
    jit::VariantCache<stages::FragmentKey, std::unique_ptr<jit::Routine>> single_pixels_;
    jit::VariantCache<stages::OpacityKey, OpacityKernel> opacity_;
    jit::RoutineCache<stages::FragmentKey> variants_{"fragments"};
};

}  // namespace rastrum::engine

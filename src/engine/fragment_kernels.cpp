#include "engine/fragment_kernels.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace rastrum::engine {
namespace {

// A bit for each of the first 32 varyings that interpolation would leave as it is. It could change the sign of a zero.
uint32_t constant_words_of(const std::array<const std::byte*, 3>& vertices, uint32_t vertex_bytes) {
    constexpr uint32_t kNegativeZero = 0x80000000, kInfinity = 0x7f800000;
    uint32_t constant = 0;
    for (size_t i = 0; i < std::min<size_t>(vertex_bytes / sizeof(uint32_t), 32); ++i) {
        std::array<uint32_t, 3> words;
        for (int v = 0; v < 3; ++v) std::memcpy(&words[v], vertices[v] + i * sizeof(uint32_t), sizeof(uint32_t));
        const uint32_t is_plain = uint32_t(words[0] != kNegativeZero) & uint32_t((words[0] & kInfinity) != kInfinity);
        constant |= (is_plain & uint32_t(words[0] == words[1]) & uint32_t(words[0] == words[2])) << i;
    }
    return constant;
}

}  // namespace

const jit::Routine& FragmentKernels::for_one(const stages::Triangle& triangle,
                                             const std::array<const std::byte*, 3>& vertices,
                                             uint32_t vertex_bytes) const {
    if (triangle.inverse_w_dx != 0 || triangle.inverse_w_dy != 0 || !std::isnormal(triangle.inverse_w))
        return get(1, stages::ListKind::one_triangle, 0);
    const uint32_t constant = constant_words_of(vertices, vertex_bytes);
    const std::optional<size_t> set = constant != 0 ? program_.admit_constant_set(constant) : std::nullopt;
    return get(set ? 3 + *set : 2, stages::ListKind::one_flat_triangle, set ? constant : 0);
}

const jit::Routine* FragmentKernels::for_single_pixels() const {
    if (!knows_single_pixels_) {
        stages::FragmentKey key = key_;
        key.list = stages::ListKind::single_pixels;
        single_pixels_ = program_.single_pixel_kernel(key);
        knows_single_pixels_ = true;
    }
    return single_pixels_;
}

const jit::Routine& FragmentKernels::get(size_t place, stages::ListKind kind, uint32_t constant_words) const {
    const jit::Routine* routine = routines_[place].load(std::memory_order_acquire);
    if (routine) return *routine;
    stages::FragmentKey key = key_;
    key.list = kind;
    key.constant_words = std::bit_cast<decltype(key.constant_words)>(constant_words);
    routine = &program_.kernel(key);
    routines_[place].store(routine, std::memory_order_release);
    return *routine;
}

}  // namespace rastrum::engine

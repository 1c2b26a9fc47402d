#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace rastrum::test {

// All the memory that a random kernel may touch.
struct RandomKernelData {
    static constexpr uint32_t kItems = 144;
    static constexpr uint32_t kOutputs = 24;
    static constexpr uint32_t kOutputWords = kItems * 8;

    explicit RandomKernelData(uint32_t seed);
    RandomKernelData(const RandomKernelData&) = delete;
    RandomKernelData& operator=(const RandomKernelData&) = delete;

    // The kernel's argument is this object, and it also reaches it through this pointer.
    const RandomKernelData* self = this;
    std::array<uint32_t, 1024> input{};
    std::array<uint32_t, size_t{kItems} * 2> quads{};
    std::array<uint32_t, size_t{kOutputs} * kOutputWords> output{};
};

// Emits about `size` statements that use every feature of the IR in ways whose results are defined.
void emit_random_kernel(uint32_t seed, int size);

}  // namespace rastrum::test

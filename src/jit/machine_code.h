// What a code generator gives back, whatever the CPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "ir/program.h"

namespace rastrum::jit {

// How a frame starts. The generated code lays out the rest.
struct alignas(64) FrameHeader {
    uint32_t count;      // Of items. It is not zero.
    uint32_t exhausted;  // Made non-zero if a loop used up its budget.
};

// The code is position independent. `constants` is aligned like the frame.
using EntryPoint = void (*)(const void* arguments, const void* constants, FrameHeader* frame);

struct MachineCode {
    std::vector<uint8_t> instructions;
    std::vector<uint32_t> constants;
    size_t frame_size = 0;
};

// Whether AVX2 code works on two vectors at once: see pairing.h.
enum class Pairs : uint8_t { if_faster, never, always };

// Only on x86-64.
MachineCode generate_avx2(const ir::Program& program, Pairs pairs);
MachineCode generate_avx512(const ir::Program& program);

}  // namespace rastrum::jit

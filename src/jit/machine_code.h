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
    uint32_t batch_begin, batch_end;
    uint32_t repeats;  // Whether any vector of the batch goes round its loop again.
};

// The code is position independent. `constants` is aligned like the frame.
using EntryPoint = void (*)(const void* arguments, const void* constants, FrameHeader* frame);

struct MachineCode {
    std::vector<uint8_t> instructions;
    std::vector<uint32_t> constants;
    size_t frame_size = 0;
};

// Where a kernel is cut into sweeps: see sweeps.h.
enum class Cuts : uint8_t { where_faster, none, everywhere };

// Only on x86-64.
MachineCode generate_avx2(const ir::Program& program, Cuts cuts);
MachineCode generate_avx512(const ir::Program& program, Cuts cuts);

}  // namespace rastrum::jit

// What the environment and the machine decide for the whole process. Each answer is worked out once.
#pragma once

#include <cstdint>
#include <string_view>

namespace rastrum {

enum class Isa : uint8_t { portable, avx2, avx512 };

std::string_view isa_name(Isa isa);

// The widest instruction set that this CPU and kernel can run.
Isa supported_isa();

// The instruction set in use: RASTRUM_ISA, but never more than the CPU has.
Isa active_isa();

// Whether the system lets this process make machine code. A sandbox may not.
bool allows_executable_memory();

// Threads that render, the caller included: RASTRUM_THREADS, LP_NUM_THREADS, or what affinity and cgroup quota allow.
int thread_count();
inline constexpr int kMaxThreads = 256;

// Whether RASTRUM_DEBUG, a list with commas, names this switch.
bool debug_enabled(std::string_view name);

}  // namespace rastrum

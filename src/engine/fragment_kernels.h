#pragma once

#include <array>
#include <atomic>

#include "engine/programs.h"
#include "stages/triangle.h"

namespace rastrum::engine {

// The kernels of one key, for each kind of list. Each is compiled only when a tile needs it, on that tile's thread.
// They all give the same bytes.
class FragmentKernels {
public:
    FragmentKernels(FragmentProgram& program, const stages::FragmentKey& key) : program_(program), key_(key) {}

    const jit::Routine& for_many_triangles() const { return get(0, stages::ListKind::many_triangles, 0); }
    // Null if there is none.
    const jit::Routine* for_single_pixels() const;
    const jit::Routine& for_one(const stages::Triangle& triangle, const std::array<const std::byte*, 3>& vertices,
                                uint32_t vertex_bytes) const;

private:
    const jit::Routine& get(size_t place, stages::ListKind kind, uint32_t constant_words) const;

    FragmentProgram& program_;
    stages::FragmentKey key_;
    mutable std::array<std::atomic<const jit::Routine*>, 3 + FragmentProgram::kMaxConstantSets> routines_{};
    mutable std::atomic<const jit::Routine*> single_pixels_ = nullptr;
    mutable std::atomic<bool> knows_single_pixels_ = false;
};

}  // namespace rastrum::engine

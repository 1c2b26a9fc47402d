// Finds triangles for which blending and discarding do nothing, so that they can be tested early and hide others.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "engine/commands.h"
#include "jit/routine.h"
#include "stages/opacity.h"

namespace rastrum::engine {

class FragmentProgram;

struct OpacityKernel {
    std::unique_ptr<jit::Routine> routine;  // Null if the vertices cannot decide it.
    std::vector<uint32_t> deciding_words;
};

std::unique_ptr<OpacityKernel> compile_opacity_kernel(const stages::FragmentShader& shader,
                                                      const stages::FragmentUsage& usage,
                                                      const stages::OpacityKey& key);

class OpacityCheck {
public:
    OpacityCheck(FragmentProgram& program, const stages::OpacityKey& key) : program_(program), key_(key) {}

    // For any triangles between `count` shaded vertices. Any thread may ask.
    bool holds(const Draw& draw, const std::byte* vertices, uint32_t count) const;

private:
    FragmentProgram& program_;
    stages::OpacityKey key_;
    mutable std::atomic<const OpacityKernel*> kernel_ = nullptr;
};

}  // namespace rastrum::engine

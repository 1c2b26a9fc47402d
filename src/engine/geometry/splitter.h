#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/function_ref.h"
#include "engine/geometry/assembly.h"
#include "stages/geometry.h"

namespace rastrum::engine {

// Hands out a draw in batches that an Assembly can take, each of one instance and one layer, with no geometry shader
// left to run: what that emits comes as draws of their own.
class DrawSplitter {
public:
    using Take = FunctionRef<void(const Draw& draw, uint32_t first, uint32_t count)>;

    // Takes `count` primitives, from an even `first`. `instance` counts from the draw's first.
    void split(const Draw& draw, uint32_t instance, uint32_t first, uint32_t count, Take take);

private:
    void run_geometry_shader(const Draw& draw, uint32_t first, uint32_t count);
    void take_emitted(const Draw& draw, uint32_t count, Take take);

    std::unique_ptr<Assembly> assembly_;
    std::vector<uint32_t> inputs_, emitted_, indices_, emitted_ids_;
    std::array<uint32_t, stages::kShadedPrimitives> input_ids_{}, counts_{};
};

}  // namespace rastrum::engine

#pragma once

#include "base/function_ref.h"
#include "toolkit/raster/items.h"

namespace rastrum::raster {

// Items gathered into draws. The many of one group are instanced.
class DrawList {
public:
    explicit DrawList(const Items& items);

    // Puts a program in use for an item, given the macros of its mesh and its placement.
    using Prepare = FunctionRef<Program&(const Item& item, Defines defines)>;
    enum class Parts { surfaces, edges };
    void draw(bool reverses_winding, Prepare prepare, Parts parts = Parts::surfaces) const;

private:
    using Placement = std::array<Float4, 6>;  // as shaders/instance.glsl reads it
    struct Batch {
        const Item* item;
        std::vector<Placement> placements;
        std::optional<Buffer> buffer;
    };

    static Placement placement_of(const Item& item);
    static bool share_a_program(const Batch& a, const Batch& b);
    static void draw_batch(const Batch& batch, Program& program, Parts parts);

    std::vector<Batch> batches_;
};

}  // namespace rastrum::raster

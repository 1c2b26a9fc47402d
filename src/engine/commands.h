// What a pass holds: draws and clears, with snapshots of their state. All of it is immutable, and lives in the pass's
// arena or is kept alive by the pass.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "engine/draw_call.h"
#include "engine/samples.h"
#include "engine/state.h"
#include "jit/routine.h"
#include "stages/setup.h"
#include "stages/vertex.h"

namespace rastrum::engine {

// How primitives become covered samples.
struct RasterStage {
    RasterState state;
    stages::ViewArguments view;
    stages::CullState cull_state;
    const jit::Routine* cull = nullptr;
    Rect bounds;

    int samples = 1;
    int positions = 1;  // `samples`, or 1 if the pixel's centre decides for all.
    SampleMasks enabled_samples;
    uint32_t fill_flags = 0;  // The triangle_flags of any filled polygon.
    bool smooths = false, stipples_lines = false;
};

struct VertexStage {
    const jit::Routine* positions = nullptr;
    const jit::Routine* varyings = nullptr;  // Null if nothing reads them.
    uint32_t vertex_bytes = 0;
    stages::OutputUsage outputs;
};

struct GeometryStage {
    const jit::Routine* inputs = nullptr;  // The vertex shader. Null if nothing of it is read.
    const jit::Routine* kernel = nullptr;
    uint32_t input_bytes = 0;
    int output_corners = 0;
    uint32_t max_vertices = 0;
    stages::VaryingLayout emitted;
};

// Any Compare of two numbers below 2^30, as one comparison: a - b + bias < limit, with wrapping arithmetic.
struct RangeTest {
    int32_t bias = 0, limit = 0;
};

struct StencilRule {
    RangeTest test;
    StencilFace face;
};

struct DepthStencilTest {
    bool uses_depth = false, writes_depth = false;
    bool uses_stencil = false, writes_stencil = false;
    RangeTest depth;
    int direction = 0;  // 1 if only lesser and equal depths can pass, -1 for greater, and otherwise 0.
    float least_depth = 0, most_depth = 1;
    float depth_scale = 0;               // The largest stored value, or 0 for floating point.
    std::array<StencilRule, 2> stencil;  // Front and back.
};

// The fragment kernel writes to the tile itself, unless samples, stencil writes or a counter come between.
enum class Merging : uint8_t { later, replaces, blends };

struct ColorWrite {
    bool enabled = false;
    uint8_t listed_words = 0;             // The columns of a QuadList that its kernel writes.
    const jit::Routine* blend = nullptr;  // For merging later. Null to replace.
};

class FragmentKernels;
class OpacityCheck;

// What happens to covered samples.
struct PixelStage {
    const jit::Routine* setup = nullptr;
    uint32_t triangle_stride = 0;

    DepthStencilTest early_test;
    const FragmentKernels* shade = nullptr;  // Null if the early test is all there is to do.
    int kill_positions = 0;                  // How many samples the shader decides on separately; 0 if it never kills.
    bool shader_writes_depth = false;
    // The shader decides what the tests see or count. Then the early test only rejects what is sure to fail.
    bool tests_late = false;
    DepthStencilTest late_test;
    SampleCounter* counter = nullptr;

    std::array<ColorWrite, kMaxColorTargets> colors;
    Merging merging = Merging::later;
    bool hides = false;  // A sample that passes the early test loses all its earlier colour.
    float alpha_reference = 0;
    std::array<float, 4> blend_constant{};

    // Where the check shows that triangles keep every fragment and have an alpha of 1, this stage draws the same.
    const PixelStage* opaque = nullptr;
    const OpacityCheck* opacity_check = nullptr;
};

struct Draw {
    Topology topology = Topology::triangles;
    uint8_t index_bytes = 0;
    bool first_vertex_provokes = false;
    uint32_t first = 0;  // The first vertex, or with indices, what is added to each.
    uint32_t vertices = 0;
    uint32_t primitives = 0;  // Points, lines or triangles, in each instance.
    uint32_t first_instance = 0, instances = 1;
    // If it is not 0, the draw counts as one instance, whose primitives are those of many with this number each.
    uint32_t packed_primitives = 0;
    uint32_t first_primitive_id = 0;
    const std::byte* indices = nullptr;
    const stages::AttributeArguments* attributes = nullptr;
    std::array<stages::Resources, 3> resources;  // By Stage.

    const GeometryStage* geometry = nullptr;
    const VertexStage* vertex = nullptr;  // After a geometry stage, the one that reads back what it emitted.
    const RasterStage* raster = nullptr;
    const PixelStage* pixel = nullptr;

    // Only in a draw of what a geometry shader emitted.
    const uint32_t* primitive_ids = nullptr;
    uint32_t layer = 0;

    // Set once a shader has used up its budget of iterations. The rest of the draw would too, so it is given up.
    std::atomic<bool>* is_abandoned = nullptr;

    uint32_t primitives_in_instance() const { return packed_primitives != 0 ? packed_primitives : primitives; }
    uint32_t place_in_instance(uint32_t primitive) const {
        return packed_primitives != 0 ? primitive % packed_primitives : primitive;
    }
    bool goes_on() const { return !is_abandoned->load(std::memory_order_relaxed); }
    // Every kernel with a shader in it is run through here.
    void run_shader(const jit::Routine& kernel, const void* arguments, uint32_t count) const;
    const stages::Resources& resources_of(Stage stage) const { return resources[size_t(stage)]; }
};

// The colour targets, then depth, then stencil.
inline constexpr int kDepthSurface = kMaxColorTargets, kStencilSurface = kDepthSurface + 1;
inline constexpr int kSurfaces = kStencilSurface + 1;

inline const Surface& surface_at(const Framebuffer& framebuffer, int index) {
    if (index < kMaxColorTargets) return framebuffer.colors[index];
    return index == kDepthSurface ? framebuffer.depth : framebuffer.stencil;
}

template <class Visit>
void for_each_image(const Framebuffer& framebuffer, Visit visit) {
    for (int i = 0; i < kSurfaces; ++i)
        if (const Surface& surface = surface_at(framebuffer, i))
            for (int face = 0; face < (surface.faces ? 6 : 1); ++face) visit(surface.image_of_layer(face));
}

// The area that all of a framebuffer's surfaces share.
Rect shared_bounds(const Framebuffer& framebuffer);

inline constexpr Texel kAllBits{~0U, ~0U, ~0U, ~0U};

struct SurfaceClear {
    int surface = 0;
    Rect area;
    Texel value{}, bits = kAllBits;
};

// One of the two is set.
struct Command {
    const Draw* draw = nullptr;
    const SurfaceClear* clear = nullptr;
};

}  // namespace rastrum::engine

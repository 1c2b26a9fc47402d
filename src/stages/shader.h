// What a front end gives the engine: a function that emits a shader's IR. It is called once for each variant, on any
// thread, and must emit the same each time. What it asks of its invocation is all that the engine prepares, so it
// should ask only for what it uses.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include "ir/ir.h"
#include "stages/sampler.h"

namespace rastrum::stages {

inline constexpr int kMaxAttributes = 32;
inline constexpr int kMaxVaryings = 32;  // Slots of four components.
inline constexpr int kMaxClipDistances = 8;
inline constexpr int kMaxColorTargets = 8;
// The stages share these slots. One shader samples at most kMaxShaderTextures of the textures.
inline constexpr int kMaxTextures = 48, kMaxShaderTextures = 16, kMaxUniformBlocks = 48;

// The outputs that the pipeline itself reads, as slots after the varyings.
inline constexpr int kPositionSlot = kMaxVaryings;
inline constexpr int kPrimitiveSlot = kPositionSlot + 1;
inline constexpr int kPointSizeComponent = 0, kLayerComponent = 1, kPrimitiveIdComponent = 2;  // Of kPrimitiveSlot.
inline constexpr int kClipDistanceSlot = kPrimitiveSlot + 1;                                   // The first of two.
inline constexpr int kOutputSlots = kClipDistanceSlot + kMaxClipDistances / 4;

enum class Interpolation : uint8_t { perspective, flat, linear, centroid_perspective, centroid_linear };

// Its functions may be called inside the IR's control flow. Integers travel as the bits of an F32.
class Invocation {
public:
    virtual ~Invocation() = default;

    // The bytes last given to Renderer::set_uniforms for this stage.
    virtual ir::Ptr uniforms() = 0;
    virtual ir::Ptr uniform_block(int slot) = 0;
    virtual ir::Vec4 sample(int unit, const SampleRequest& request) = 0;
};

// Outputs that nothing reads cost nothing, and those left unassigned are zero.
struct VertexOutputs {
    ir::Vec4 position;                                                     // In clip space.
    std::optional<ir::F32> point_size;                                     // Replaces RasterState::point_size.
    std::array<std::optional<ir::F32>, kMaxClipDistances> clip_distances;  // Each that is set clips.
    std::array<ir::Vec4, kMaxVaryings> varyings;
};

class VertexInvocation : public Invocation, public VertexOutputs {
public:
    virtual ir::Vec4 attribute(int index) = 0;
    virtual ir::U32 vertex_id() = 0;  // With the base vertex added.
    virtual ir::U32 instance_id() = 0;

    std::optional<ir::Bool> edge_flag;  // Whether the polygon edge that starts here is drawn when unfilled.
};

class GeometryInvocation : public Invocation, public VertexOutputs {
public:
    // An output of the vertex shader, from any of the kOutputSlots.
    virtual ir::F32 input(int vertex, int slot, int component) = 0;
    virtual ir::U32 input_primitive_id() = 0;
    // In the active lanes, takes the outputs as they are assigned now, and leaves them all unassigned.
    virtual void emit_vertex() = 0;
    virtual void end_primitive() = 0;

    std::optional<ir::U32> layer, primitive_id;
};

class FragmentInvocation : public Invocation {
public:
    // From any of the kOutputSlots. A slot is read with one interpolation only.
    virtual ir::F32 varying(int slot, int component, Interpolation interpolation) = 0;
    virtual ir::Vec4 window_position() = 0;    // The pixel's centre, its depth and 1 / w.
    virtual ir::Bool front_facing() = 0;       // True for points and lines, unless they outline a back face.
    virtual ir::Bool is_point() = 0;           // Also true at the corners of a polygon drawn as points.
    virtual ir::Vec2 point_coordinates() = 0;  // 0 to 1 across a point, from its lower left corner.
    virtual ir::U32 primitive_id() = 0;
    virtual void discard_if(ir::Bool condition) = 0;

    std::array<ir::Vec4, kMaxColorTargets> colors;
    bool broadcasts_color = true;  // Every target takes colors[0].
    ir::Vec4 second_color;         // For target 0's blend factors. If they use it, no other target is written.
    std::optional<ir::F32> depth;
};

using VertexShader = std::function<void(VertexInvocation&)>;
using FragmentShader = std::function<void(FragmentInvocation&)>;

struct GeometryShader {
    std::function<void(GeometryInvocation&)> emit;
    int input_vertices = 3;  // 1, 2, 3, or with adjacency 4 or 6. A draw of other primitives draws nothing.
    int output_corners = 3;  // Points, line strips or triangle strips.
    int max_vertices = 0;    // Any more are dropped.
};

}  // namespace rastrum::stages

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

inline constexpr int kMaxAttributes = 26;  // Sixteen arrays, and the ten materials that may change at each vertex.
inline constexpr int kMaxVaryings = 32;  // Slots of four components.
inline constexpr int kMaxClipDistances = 8;
inline constexpr int kMaxTextures = 16;
inline constexpr int kMaxColorTargets = 8;

enum class Interpolation : uint8_t { perspective, flat };

class Invocation {
public:
    virtual ~Invocation() = default;

    // The bytes last given to Renderer::set_uniforms for this stage.
    virtual ir::Ptr uniforms() = 0;
    virtual ir::Vec4 sample(int unit, const SampleRequest& request) = 0;
};

// Outputs that nothing reads cost nothing, and those left unassigned are zero.
class VertexInvocation : public Invocation {
public:
    virtual ir::Vec4 attribute(int index) = 0;

    ir::Vec4 position;                  // In clip space.
    std::optional<ir::F32> point_size;  // Replaces RasterState::point_size.
    std::optional<ir::Bool> edge_flag;  // Whether the polygon edge that starts here is drawn when unfilled.
    std::array<std::optional<ir::F32>, kMaxClipDistances> clip_distances;  // Each that is set clips.
    std::array<ir::Vec4, kMaxVaryings> varyings;
};

class FragmentInvocation : public Invocation {
public:
    // A slot is read with one interpolation only.
    virtual ir::F32 varying(int slot, int component, Interpolation interpolation) = 0;
    virtual ir::Vec4 window_position() = 0;    // The pixel's centre, its depth and 1 / w.
    virtual ir::Bool front_facing() = 0;       // True for points and lines, unless they outline a back face.
    virtual ir::Bool is_point() = 0;           // Also true at the corners of a polygon drawn as points.
    virtual ir::Vec2 point_coordinates() = 0;  // 0 to 1 across a point, from its lower left corner.
    virtual void discard_if(ir::Bool condition) = 0;

    std::array<ir::Vec4, kMaxColorTargets> colors;
    bool broadcasts_color = true;  // Every target takes colors[0].
    std::optional<ir::F32> depth;
};

using VertexShader = std::function<void(VertexInvocation&)>;
using FragmentShader = std::function<void(FragmentInvocation&)>;

}  // namespace rastrum::stages

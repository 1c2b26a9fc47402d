// Everything that a lowered shader asks of the pipeline around it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "glsl/types.h"
#include "ir/ir.h"

namespace rastrum::glsl {

// Varyings of the compatibility profile have fixed slots, so that shaders mix with fixed function.
inline constexpr int kVaryingSlots = 32;
inline constexpr int kFrontColorSlot = 0;  // The secondary colour follows each primary one.
inline constexpr int kBackColorSlot = 2;
inline constexpr int kFogSlot = 4;
inline constexpr int kTexCoordSlot = 5;  // The first of eight.
inline constexpr int kFirstFreeSlot = 13;

// The attribute that each conventional one shares its index with, as in table X.1 of ARB_vertex_program.
inline constexpr int kPositionAttribute = 0;
inline constexpr int kNormalAttribute = 2;
inline constexpr int kColorAttribute = 3;
inline constexpr int kSecondaryColorAttribute = 4;
inline constexpr int kFogAttribute = 5;
inline constexpr int kTexCoordAttribute = 8;  // The first of eight.

enum class Semantic : uint8_t {
    none,                    // Only in a Port that is not set yet.
    attribute,               // Generic attribute `index`.
    conventional_attribute,  // gl_Vertex and its like. `index` is one of the k*Attribute constants.
    varying,                 // Slot `index`.
    position,
    point_size,
    clip_vertex,
    clip_distance,  // Distance `index`.
    vertex_id,
    instance_id,
    primitive_id,
    layer,
    frag_coord,
    front_facing,  // Any bit set means true.
    point_coord,
    color,            // Draw buffer `index`.
    second_color,     // The second source for blending draw buffer `index`.
    broadcast_color,  // Every draw buffer.
    depth,
};

// `shade_model` is for colours with no qualifier, which glShadeModel makes flat or smooth.
enum class Interpolation : uint8_t { smooth, flat, noperspective, shade_model };

// One scalar that enters or leaves a stage.
struct Port {
    Semantic semantic = Semantic::none;
    uint8_t index = 0;
    uint8_t component = 0;
    uint8_t vertex = 0;                                   // Of the primitive that a geometry shader reads.
    Interpolation interpolation = Interpolation::smooth;  // Of a fragment shader's varying. One to a slot.
    bool centroid = false;                                // Likewise.

    bool operator==(const Port&) const = default;
};

// Integers among the values and results travel as their bits.
struct TextureRequest {
    enum class Kind : uint8_t {
        implicit,   // The level comes from differences across the quad. `lod`, if given, is a bias.
        level,      // At `lod`, or at 0 without one.
        gradients,  // The level comes from `ddx` and `ddy`.
        fetch,      // One texel. The coordinates, `layer` and `lod` (the sample, if multisampled) are integers.
        size,       // The result is the integer size of level `lod`, then the number of layers.
    };

    Kind kind = Kind::implicit;
    int sampler = 0;  // An index into the stage's samplers.
    SamplerType type;
    ir::Vec3 coordinates;  // type.dimensions() of them, already divided by q. The rest are 0.
    ir::F32 layer;         // Only if type.arrayed.
    ir::F32 reference;     // Only if type.shadow.
    std::optional<ir::F32> lod;
    ir::Vec3 ddx, ddy;
    std::array<int, 3> offset{};
};

// Any function may be called inside the IR's control flow, and more than once for the same thing. So a Host must not
// hand out a value that it made during an earlier call.
class Host {
public:
    virtual ~Host() = default;

    // Laid out as Program::uniform_storage, or as that of an AssemblyProgram. One more word must be readable.
    virtual ir::Ptr uniforms() = 0;
    // At least Program::blocks[index].size readable bytes, and again one more word.
    virtual ir::Ptr uniform_block(int index) = 0;

    // Called only for the scalars that the shader uses. Integers travel as their bits.
    virtual ir::F32 read(const Port& port) = 0;
    // Called outside all control flow at the end of a shader; in a geometry shader, just before each emit_vertex.
    virtual void write(const Port& port, ir::F32 value) = 0;

    virtual ir::Vec4 texture(const TextureRequest& request) = 0;

    // These three act on the active lanes. Discarded lanes go on running, for their neighbours' derivatives.
    virtual void discard_if(ir::Bool condition) = 0;
    virtual void emit_vertex() = 0;
    virtual void end_primitive() = 0;
};

}  // namespace rastrum::glsl

// All that shapes the fixed-function shaders. Keys are compared as bytes, so what cannot matter is left zero.
#pragma once

#include <array>
#include <cstdint>

#include "gl/image/image_state.h"
#include "gl/state/state.h"

namespace rastrum::gl {

// Where the fixed-function varyings are, whichever stage a program replaces.
enum VaryingSlot : uint8_t {
    kColorSlot,
    kSecondaryColorSlot,
    kBackColorSlot,
    kBackSecondaryColorSlot,
    kFogSlot,  // x is the fog coordinate or the distance from the eye, and y the alpha of a faded point.
    kTexCoordSlot0,
    kFixedSlotCount = kTexCoordSlot0 + kMaxTextureUnits,
};

// For each slot, bit 0 is x.
using VaryingMasks = std::array<uint8_t, kFixedSlotCount>;

enum class Purpose : uint8_t {
    primitives,
    trace,  // The raster position, selection and feedback, which want vertices and no fragments.
    pixel_rectangle,
};

// ---- Vertices

struct LightKey {
    bool enabled = false, positional = false, attenuated = false, spot = false;
};

enum class TexGenMode : uint8_t { none, object_linear, eye_linear, sphere_map, reflection_map, normal_map };

struct TexCoordKey {
    std::array<TexGenMode, 4> texgens{};
    bool transformed = false;
};

struct VertexKey {
    AttributeMask tracked_materials = 0, varying_materials = 0;
    std::array<LightKey, kMaxLights> lights;
    std::array<TexCoordKey, kMaxTextureUnits> tex_coords;
    VaryingMasks outputs{};
    uint8_t clip_planes = 0;
    bool in_clip_space = false;  // The position needs no transformation.
    bool lighting = false, local_viewer = false, separate_specular = false, normalizes = false;
    bool fog_coordinate = false, sizes_points = false, edge_flags = false, clamps_colors = false;
    bool point_size_array = false;
};

// ---- Fragments

enum class CombineFunction : uint8_t {
    replace,
    modulate,
    add,
    add_signed,
    interpolate,
    subtract,
    dot3,
    dot3_with_alpha
};

struct CombineArgument {
    // Values from `texture0` up name a unit's texture.
    enum class Source : uint8_t { previous, primary_color, constant, texture0 };

    Source source = Source::previous;
    bool alpha = false, inverted = false;
};

struct CombinerKey {
    CombineFunction function = CombineFunction::replace;
    std::array<CombineArgument, 3> arguments;
    uint8_t doublings = 0;
};

// The older environments, such as GL_DECAL, are written as combiners too. The default one changes nothing.
struct TextureUnitKey {
    uint8_t dimensions = 0;  // 0 if the unit has no texture.
    bool projective = false, compares = false, sprite = false;
    CombinerKey rgb, alpha;
};

enum class FogMode : uint8_t { none, linear, exp, exp2 };

// The textures of a PixelRectangle, in the slots of the geometry stage, which it never has.
enum RectangleUnit : uint8_t { kRectangleColor = 32, kRectangleDepth, kRectangleCoverage };

struct FragmentKey {
    Purpose purpose = Purpose::primitives;
    bool colored = false;  // Whether anything looks at the colour.
    bool flat = false, two_sided = false, color_sum = false, fades_points = false;
    bool clamps_results = false, clamps_inputs = false;  // Vertex colours and texels are most often in range already.
    bool sprites_from_top = false;
    FogMode fog = FogMode::none;
    bool rectangle_color = false, rectangle_depth = false, rectangle_coverage = false;
    std::array<TextureUnitKey, kMaxTextureUnits> units;
};

int argument_count(CombineFunction function);

using UnitTextures = std::array<CompleteTexture, kMaxTextureUnits>;

// Whether points are multisampled, and so fade instead of shrinking below the threshold.
bool points_fade(const Context& context, int samples);

bool colors_are_two_sided(const Context& context, bool after_shader);

VertexKey make_vertex_key(const Context& context, Purpose purpose, const FramebufferInfo& framebuffer,
                          const VaryingMasks& outputs);
// `after_shader` says that the application's own code makes the vertices.
FragmentKey make_fragment_key(const Context& context, Purpose purpose, const UnitTextures& textures,
                              const FramebufferInfo& framebuffer, bool after_shader);

}  // namespace rastrum::gl

// What the caller offers to shaders, and the limits of the compiler itself.
#pragma once

#include <cstddef>
#include <cstdint>

namespace rastrum::glsl {

// In pipeline order.
enum class Stage : uint8_t { vertex, geometry, fragment };
inline constexpr size_t kStageCount = 3;

using StageMask = uint8_t;
constexpr StageMask mask_of(Stage stage) { return 1U << static_cast<unsigned>(stage); }

// The extensions that change a shading language.
enum class Extension : uint8_t {
    arb_compatibility,
    arb_draw_buffers,
    arb_draw_instanced,
    arb_explicit_attrib_location,
    arb_fragment_coord_conventions,
    arb_fragment_program_shadow,
    arb_shader_bit_encoding,
    arb_shader_texture_lod,
    arb_shading_language_packing,
    arb_texture_multisample,
    arb_texture_rectangle,
    arb_uniform_buffer_object,
    ext_blend_func_extended,
    ext_draw_instanced,
    ext_frag_depth,
    ext_texture_array,
    oes_standard_derivatives,
    none,
};

using ExtensionMask = uint64_t;
constexpr ExtensionMask mask_of(Extension extension) { return ExtensionMask{1} << static_cast<unsigned>(extension); }
inline constexpr ExtensionMask kAllExtensions = mask_of(Extension::none) - 1;

// Shaders see these as gl_Max* constants. Each is for one stage unless it says combined.
struct Limits {
    int attributes = 16;           // At most 32.
    int varying_components = 128;  // At most 4 * kVaryingSlots.
    int uniform_components = 16384;
    int uniform_blocks = 14;
    int combined_uniform_blocks = 42;
    int uniform_block_bytes = 65536;
    int samplers = 16;
    int combined_samplers = 48;
    int draw_buffers = 8;  // At most 32.
    int dual_source_draw_buffers = 1;
    int clip_distances = 8;  // Also the number of clip planes.
    int min_texel_offset = -8;
    int max_texel_offset = 7;
    int geometry_output_vertices = 256;
    int geometry_total_output_components = 1024;  // The only one that is not enforced.
    int feedback_interleaved_components = 64;
    int feedback_separate_components = 4;
    int feedback_buffers = 4;
    int lights = 8;
    int fixed_texture_units = 8;
    int texture_coordinates = 8;  // At most 8.
};

struct Options {
    int max_version = 330;      // Of desktop GLSL, or 0 for none. GLSL ES is always offered.
    bool compatibility = true;  // Whether the context has the compatibility profile.
    ExtensionMask extensions = kAllExtensions;
    Limits limits;
};

// Text past one of these is refused. They bound the compiler's time, memory and stack.
inline constexpr size_t kMaxSourceBytes = size_t{16} << 20;
inline constexpr size_t kMaxNameLength = 32768;
inline constexpr size_t kMaxUniformNameLength = 1024;     // With its members and subscripts.
inline constexpr uint32_t kMaxExpandedTokens = 1U << 21;  // All that macros produce in one shader.
inline constexpr uint32_t kMaxMacroNesting = 64;          // Macro calls in the arguments of macro calls.
inline constexpr uint32_t kMaxNesting = 128;              // Statements and expressions inside each other.
inline constexpr uint32_t kMaxInlinedNesting = 256;       // The same, summed along a chain of calls.
inline constexpr uint32_t kMaxStructNesting = 16;
inline constexpr uint32_t kMaxMembers = 1024;  // Of a structure or a block. Also parameters, and overloads of a name.
inline constexpr uint32_t kMaxComponents = 1U << 16;  // Scalars in one type.
inline constexpr uint32_t kMaxOperations = 1U << 21;  // Scalar operations in a shader, and in a stage once inlined.

}  // namespace rastrum::glsl

// What a context offers to shaders, as the compiler and glGet are told it.
#include <utility>

#include "gl/context.h"
#include "gl/program/objects.h"

namespace rastrum::gl {
namespace {

constexpr glsl::Limits kShaderLimits;
static_assert(kShaderLimits.combined_samplers == kMaxTextureImageUnits &&
              kShaderLimits.attributes == kMaxGenericAttributes &&
              kShaderLimits.texture_coordinates == kMaxTextureUnits);

constexpr std::pair<glsl::Extension, const char*> kLanguageExtensions[] = {
    {glsl::Extension::arb_compatibility, "GL_ARB_compatibility"},
    {glsl::Extension::arb_draw_buffers, "GL_ARB_draw_buffers"},
    {glsl::Extension::arb_draw_buffers, "GL_EXT_draw_buffers"},
    {glsl::Extension::arb_draw_instanced, "GL_ARB_draw_instanced"},
    {glsl::Extension::arb_explicit_attrib_location, "GL_ARB_explicit_attrib_location"},
    {glsl::Extension::arb_fragment_coord_conventions, "GL_ARB_fragment_coord_conventions"},
    {glsl::Extension::arb_fragment_program_shadow, "GL_ARB_fragment_program_shadow"},
    {glsl::Extension::arb_shader_bit_encoding, "GL_ARB_shader_bit_encoding"},
    {glsl::Extension::arb_shader_texture_lod, "GL_ARB_shader_texture_lod"},
    {glsl::Extension::arb_shading_language_packing, "GL_ARB_shading_language_packing"},
    {glsl::Extension::arb_texture_multisample, "GL_ARB_texture_multisample"},
    {glsl::Extension::arb_texture_rectangle, "GL_ARB_texture_rectangle"},
    {glsl::Extension::arb_uniform_buffer_object, "GL_ARB_uniform_buffer_object"},
    {glsl::Extension::ext_blend_func_extended, "GL_EXT_blend_func_extended"},
    {glsl::Extension::ext_draw_instanced, "GL_EXT_draw_instanced"},
    {glsl::Extension::ext_frag_depth, "GL_EXT_frag_depth"},
    {glsl::Extension::ext_texture_array, "GL_EXT_texture_array"},
    {glsl::Extension::oes_standard_derivatives, "GL_OES_standard_derivatives"},
};

bool answer_uniform_limit(GLenum name, Answer& answer) {
    const glsl::Limits& limits = kShaderLimits;
    switch (name) {
        case GL_MAX_VERTEX_UNIFORM_COMPONENTS:
        case GL_MAX_GEOMETRY_UNIFORM_COMPONENTS:
        case GL_MAX_FRAGMENT_UNIFORM_COMPONENTS: return answer.set(limits.uniform_components);
        case GL_MAX_VERTEX_UNIFORM_VECTORS:
        case GL_MAX_FRAGMENT_UNIFORM_VECTORS: return answer.set(limits.uniform_components / 4);
        case GL_MAX_VERTEX_UNIFORM_BLOCKS:
        case GL_MAX_GEOMETRY_UNIFORM_BLOCKS:
        case GL_MAX_FRAGMENT_UNIFORM_BLOCKS: return answer.set(limits.uniform_blocks);
        case GL_MAX_COMBINED_UNIFORM_BLOCKS: return answer.set(limits.combined_uniform_blocks);
        case GL_MAX_UNIFORM_BLOCK_SIZE: return answer.set(limits.uniform_block_bytes);
        case GL_MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS:
        case GL_MAX_COMBINED_GEOMETRY_UNIFORM_COMPONENTS:
        case GL_MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS:
            return answer.set(limits.uniform_components + limits.uniform_blocks * limits.uniform_block_bytes / 4);
        case GL_MAX_TEXTURE_IMAGE_UNITS:
        case GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS:
        case GL_MAX_GEOMETRY_TEXTURE_IMAGE_UNITS: return answer.set(limits.samplers);
        case GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS: return answer.set(limits.combined_samplers);
        case GL_MIN_PROGRAM_TEXEL_OFFSET: return answer.set(limits.min_texel_offset);
        case GL_MAX_PROGRAM_TEXEL_OFFSET: return answer.set(limits.max_texel_offset);
        default: return false;
    }
}

bool answer_interface_limit(GLenum name, Answer& answer) {
    const glsl::Limits& limits = kShaderLimits;
    switch (name) {
        case GL_MAX_VARYING_COMPONENTS:
        case GL_MAX_VERTEX_OUTPUT_COMPONENTS:
        case GL_MAX_GEOMETRY_INPUT_COMPONENTS:
        case GL_MAX_GEOMETRY_OUTPUT_COMPONENTS:
        case GL_MAX_FRAGMENT_INPUT_COMPONENTS: return answer.set(limits.varying_components);
        case GL_MAX_VARYING_VECTORS: return answer.set(limits.varying_components / 4);
        case GL_MAX_GEOMETRY_OUTPUT_VERTICES: return answer.set(limits.geometry_output_vertices);
        case GL_MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS: return answer.set(limits.geometry_total_output_components);
        case GL_MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS:
            return answer.set(limits.feedback_interleaved_components);
        case GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS: return answer.set(limits.feedback_separate_components);
        case GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS: return answer.set(limits.feedback_buffers);
        default: return false;
    }
}

}  // namespace

glsl::Options compiler_options(const Context& context) {
    const Profile& profile = context.profile;
    glsl::Options options{.compatibility = profile.is_compatibility(), .extensions = 0};
    if (profile.is_es()) options.max_version = 0;
    for (const auto& [extension, name] : kLanguageExtensions) {
        if (profile.has_extension(name)) options.extensions |= glsl::mask_of(extension);
    }
    return options;
}

bool answer_program_state(Context& context, GLenum name, Answer& answer) {
    switch (name) {
        case GL_CURRENT_PROGRAM: return answer.set(context.programs.current ? context.programs.current->name : 0);
        case GL_SHADER_COMPILER: return answer.set(true);
        case GL_NUM_SHADER_BINARY_FORMATS:
        case GL_NUM_PROGRAM_BINARY_FORMATS: return answer.set(0);
        case GL_SHADER_BINARY_FORMATS:
        case GL_PROGRAM_BINARY_FORMATS: return true;
        default: return answer_uniform_limit(name, answer) || answer_interface_limit(name, answer);
    }
}

}  // namespace rastrum::gl

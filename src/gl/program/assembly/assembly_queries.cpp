// What can be asked about assembly programs. ARB_vertex_program and ARB_fragment_program §6.1.12
#include "gl/context.h"
#include "gl/program/assembly/assembly_state.h"

namespace rastrum::gl {
namespace {

// The two colours, the fog coordinate and the position, besides the texture coordinates.
constexpr uint32_t kFragmentAttributes = 4 + kMaxTextureUnits;

// Nothing is emulated, so each native count and limit is the plain one.
struct Resource {
    GLenum used_name, native_name, limit_name, native_limit_name;
    uint32_t used, limit;
};

bool answer_resource(std::initializer_list<Resource> resources, GLenum name, Answer& answer) {
    for (const Resource& each : resources) {
        if (name == each.used_name || name == each.native_name) return answer.set(each.used);
        if (name == each.limit_name || name == each.native_limit_name) return answer.set(each.limit);
    }
    return false;
}

#define RASTRUM_RESOURCE_NAMES(what)                                                      \
    GL_PROGRAM_##what##_ARB, GL_PROGRAM_NATIVE_##what##_ARB, GL_MAX_PROGRAM_##what##_ARB, \
        GL_MAX_PROGRAM_NATIVE_##what##_ARB

bool answer_common_resource(const glsl::AssemblyCounts& counts, bool is_vertex, GLenum name, Answer& answer) {
    const glsl::AssemblyLimits& limits = kAssemblyLimits;
    return answer_resource(
        {{RASTRUM_RESOURCE_NAMES(INSTRUCTIONS), counts.instructions, limits.instructions},
         {RASTRUM_RESOURCE_NAMES(TEMPORARIES), counts.temporaries, limits.temporaries},
         {RASTRUM_RESOURCE_NAMES(PARAMETERS), counts.parameters, limits.parameters},
         {RASTRUM_RESOURCE_NAMES(ATTRIBS), counts.attributes, is_vertex ? kMaxGenericAttributes : kFragmentAttributes},
         {RASTRUM_RESOURCE_NAMES(ADDRESS_REGISTERS), counts.address_registers,
          is_vertex ? limits.address_registers : 0}},
        name, answer);
}

bool answer_fragment_resource(const glsl::AssemblyCounts& counts, GLenum name, Answer& answer) {
    const uint32_t limit = kAssemblyLimits.instructions;
    return answer_resource(
        {{RASTRUM_RESOURCE_NAMES(ALU_INSTRUCTIONS), counts.instructions - counts.texture_instructions, limit},
         {RASTRUM_RESOURCE_NAMES(TEX_INSTRUCTIONS), counts.texture_instructions, limit},
         {RASTRUM_RESOURCE_NAMES(TEX_INDIRECTIONS), counts.texture_indirections, limit}},
        name, answer);
}

#undef RASTRUM_RESOURCE_NAMES

bool answer_target(const AssemblyTarget& target, GLenum name, Answer& answer) {
    const std::shared_ptr<const LoadedAssembly> loaded = target.bound->loaded();
    switch (name) {
        case GL_PROGRAM_BINDING_ARB: return answer.set(target.bound->name);
        case GL_PROGRAM_FORMAT_ARB: return answer.set(GL_PROGRAM_FORMAT_ASCII_ARB);
        case GL_PROGRAM_LENGTH_ARB: return answer.set(loaded ? loaded->text.size() : 0);
        case GL_PROGRAM_UNDER_NATIVE_LIMITS_ARB: return answer.set(true);
        case GL_MAX_PROGRAM_ENV_PARAMETERS_ARB: return answer.set(kAssemblyLimits.environment_parameters);
        case GL_MAX_PROGRAM_LOCAL_PARAMETERS_ARB: return answer.set(kAssemblyLimits.local_parameters);
        default: break;
    }
    const glsl::AssemblyCounts counts = loaded ? loaded->counts : glsl::AssemblyCounts{};
    return answer_common_resource(counts, target.is_vertex(), name, answer) ||
           (!target.is_vertex() && answer_fragment_resource(counts, name, answer));
}

}  // namespace

Error query_program_arb(Context& context, GLenum target_name, GLenum name, Answer& answer) {
    const AssemblyTarget* const target = context.assembly->find(target_name);
    if (!target) return kBadAssemblyTarget;
    return answer_target(*target, name, answer) ? Error{} : kBadNameError;
}

Error apply_get_program_string_arb(Context& context, GLenum target_name, GLenum name, void* text) {
    const AssemblyTarget* const target = context.assembly->find(target_name);
    if (!target) return kBadAssemblyTarget;
    if (name != GL_PROGRAM_STRING_ARB) return kBadNameError;
    const std::shared_ptr<const LoadedAssembly> loaded = target->bound->loaded();
    if (loaded && text) loaded->text.copy(static_cast<char*>(text), loaded->text.size());
    return {};
}

bool answer_assembly_state(const Context& context, GLenum name, Answer& answer) {
    if (!context.profile.is_compatibility()) return false;
    switch (name) {
        case GL_PROGRAM_ERROR_POSITION_ARB: return answer.set(context.assembly->error_position);
        case GL_MAX_PROGRAM_MATRICES_ARB: return answer.set(kMaxProgramMatrices);
        case GL_MAX_PROGRAM_MATRIX_STACK_DEPTH_ARB: return answer.set(kMaxMatrixStackDepth);
        case GL_CURRENT_MATRIX_ARB: return answer.set(current_stack(context).top);
        case GL_TRANSPOSE_CURRENT_MATRIX_ARB: return answer.set(transpose(current_stack(context).top));
        case GL_CURRENT_MATRIX_STACK_DEPTH_ARB: return answer.set(current_stack(context).depth());
        default: return false;
    }
}

}  // namespace rastrum::gl

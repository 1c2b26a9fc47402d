// The commands that build, link and use program objects. GL 3.3 §2.11.2
#include <algorithm>

#include "base/log.h"
#include "base/settings.h"
#include "gl/context.h"
#include "gl/draw/transform_feedback.h"
#include "gl/program/building.h"
#include "gl/program/executable.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

constexpr glsl::Limits kLinkLimits;
constexpr Error kProgramCaptures{GL_INVALID_OPERATION, "transform feedback is using the program"};

void install(Context& context, std::shared_ptr<Executable> executable) {
    context.renderer();  // A waiting batch belongs to the old one.
    ProgramState& state = context.programs;
    state.interface = executable ? &executable->interface : nullptr;
    state.executable = std::move(executable);
    context.dirty.set(kProgramParts);
}

Error bind_name(std::vector<glsl::Binding>& bindings, const GLchar* name, GLuint location, GLuint index) {
    if (!name) return {};
    if (std::string_view(name).starts_with("gl_"))
        return {GL_INVALID_OPERATION, "names that start with gl_ are reserved"};
    std::erase_if(bindings, [&](const glsl::Binding& binding) { return binding.name == name; });
    bindings.push_back({name, int(location), int(index)});
    return {};
}

}  // namespace

GLuint apply_create_program(Context& context) {
    const auto program = std::make_shared<ProgramObject>();
    program->is_program = true;
    return context.programs.names->add(program);
}

void apply_delete_program(Context& context, GLuint name) {
    if (name == 0) return;
    if (const auto program = find_program_object(context, name)) context.programs.names->mark_deleted(*program);
}

GLboolean apply_is_program(Context& context, GLuint name) {
    const auto object = context.programs.names->find(name);
    return object && object->is_program;
}

Error apply_attach_shader(Context& context, GLuint program_name, GLuint shader_name) {
    const auto program = find_program_object(context, program_name);
    const auto shader = program ? find_shader_object(context, shader_name) : nullptr;
    if (!shader) return {};
    for (const auto& attached : program->shaders) {
        if (attached == shader) return {GL_INVALID_OPERATION, "the shader is already attached"};
        if (context.profile.is_es() && attached->type == shader->type) {
            return {GL_INVALID_OPERATION, "OpenGL ES takes one shader for each stage"};
        }
    }
    program->shaders.push_back(shader);
    context.programs.names->retain(*shader);
    return {};
}

Error apply_detach_shader(Context& context, GLuint program_name, GLuint shader_name) {
    const auto program = find_program_object(context, program_name);
    const auto shader = program ? find_shader_object(context, shader_name) : nullptr;
    if (!shader) return {};
    if (std::erase(program->shaders, shader) == 0) return {GL_INVALID_OPERATION, "the shader is not attached"};
    context.programs.names->release(*shader);
    return {};
}

Error apply_bind_attrib_location(Context& context, GLuint name, GLuint location, const GLchar* variable) {
    const auto program = find_program_object(context, name);
    if (!program) return {};
    if (location >= GLuint(kLinkLimits.attributes)) return {GL_INVALID_VALUE, "there is no such attribute"};
    return bind_name(program->options.attributes, variable, location, 0);
}

Error apply_bind_frag_data_location_indexed(Context& context, GLuint name, GLuint color, GLuint index,
                                            const GLchar* variable) {
    const auto program = find_program_object(context, name);
    if (!program) return {};
    if (index > 1) return {GL_INVALID_VALUE, "index must be 0 or 1"};
    if (color >= GLuint(index == 0 ? kLinkLimits.draw_buffers : kLinkLimits.dual_source_draw_buffers)) {
        return {GL_INVALID_VALUE, "there is no such draw buffer"};
    }
    return bind_name(program->options.outputs, variable, color, index);
}

Error apply_bind_frag_data_location(Context& context, GLuint name, GLuint color, const GLchar* variable) {
    return apply_bind_frag_data_location_indexed(context, name, color, 0, variable);
}

Error apply_transform_feedback_varyings(Context& context, GLuint name, GLsizei count, const GLchar* const* varyings,
                                        GLenum mode) {
    if (!is_one_of(mode, GL_INTERLEAVED_ATTRIBS, GL_SEPARATE_ATTRIBS)) {
        return {GL_INVALID_ENUM, "bufferMode must be INTERLEAVED_ATTRIBS or SEPARATE_ATTRIBS"};
    }
    if (count < 0) return kNegativeCountError;
    if (mode == GL_SEPARATE_ATTRIBS && count > kLinkLimits.feedback_buffers) {
        return {GL_INVALID_VALUE, "there are more varyings than buffers"};
    }
    if (count > 0 && (!varyings || std::count(varyings, varyings + count, nullptr) > 0)) {
        return {GL_INVALID_VALUE, "a name is null"};
    }
    const auto program = find_program_object(context, name);
    if (!program) return {};
    program->options.feedback_varyings.assign(varyings, varyings + count);
    program->options.separate_feedback = mode == GL_SEPARATE_ATTRIBS;
    return {};
}

Error apply_link_program(Context& context, GLuint name) {
    const auto program = find_program_object(context, name);
    if (!program) return {};
    if (context.feedbacks->use(*program)) return kProgramCaptures;
    link_program_object(context, *program);
    program->validated = false;
    if (program->executable) program->executable->binary_retrievable = program->binary_retrievable;
    if (!program->log.empty() && debug_enabled("source")) log_line(program->log);
    if (program->executable && program == context.programs.current) install(context, program->executable);
    return {};
}

Error apply_use_program(Context& context, GLuint name) {
    ProgramState& state = context.programs;
    if (context.feedbacks->bound->is_capturing()) return {GL_INVALID_OPERATION, "transform feedback is active"};
    std::shared_ptr<ProgramObject> program;
    if (name != 0) {
        program = find_program_object(context, name);
        if (!program) return {};
        if (!program->executable) return kNotLinkedError;
        state.names->retain(*program);
    }
    if (state.current) state.names->release(*state.current);
    install(context, program ? program->executable : nullptr);
    state.current = std::move(program);
    return {};
}

void apply_validate_program(Context& context, GLuint name) {
    const auto program = find_program_object(context, name);
    if (!program) return;
    program->validated = program->executable && !program->executable->samplers_conflict;
    if (program->executable) program->log = program->validated ? "" : kSamplerConflictError.message;
}

// ---- ARB_get_program_binary, which has no formats: compiling takes no longer than loading would.

Error apply_program_parameteri(Context& context, GLuint name, GLenum parameter, GLint value) {
    const auto program = find_program_object(context, name);
    if (!program) return {};
    if (parameter != GL_PROGRAM_BINARY_RETRIEVABLE_HINT) return kBadNameError;
    if (value != GL_FALSE && value != GL_TRUE) return {GL_INVALID_VALUE, "the value must be TRUE or FALSE"};
    program->binary_retrievable = value == GL_TRUE;
    return {};
}

Error apply_get_program_binary(Context& context, GLuint name, GLsizei capacity, GLsizei* length, GLenum*, void*) {
    if (length) *length = 0;
    if (!find_program_object(context, name)) return {};
    return capacity < 0 ? kNegativeCountError : Error{GL_INVALID_OPERATION, "there are no formats of program binary"};
}

Error apply_program_binary(Context& context, GLuint name, GLenum, const void*, GLsizei length) {
    const auto program = find_program_object(context, name);
    if (!program) return {};
    if (length < 0) return kNegativeCountError;
    if (context.feedbacks->use(*program)) return kProgramCaptures;
    program->executable = nullptr;
    return {GL_INVALID_ENUM, "there are no formats of program binary"};
}

}  // namespace rastrum::gl

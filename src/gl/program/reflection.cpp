// What can be asked about a program. GL 3.3 §2.11 and §6.1.10
#include <algorithm>

#include "gl/context.h"
#include "gl/program/executable.h"
#include "gl/program/objects.h"
#include "gl/program/type_names.h"

namespace rastrum::gl {
namespace {

constexpr Error kBadVariableError{GL_INVALID_VALUE, "the program has no active variable with that index"};

// A program that is not linked has nothing active.
const glsl::Program& linked_code(const ProgramObject& program) {
    static const auto* const kEmpty = new glsl::Program;
    return program.executable ? *program.executable->code : *kEmpty;
}

template <class Variable>
size_t longest_name(const std::vector<Variable>& variables) {
    size_t longest = 0;
    for (const Variable& variable : variables) longest = std::max(longest, queried_length(variable.name));
    return longest;
}

bool answer_object_parameter(const ProgramObject& program, GLenum parameter, Answer& answer) {
    const Executable* const executable = program.executable.get();
    switch (parameter) {
        case GL_DELETE_STATUS: return answer.set(program.deleted);
        case GL_LINK_STATUS: return answer.set(executable != nullptr);
        case GL_VALIDATE_STATUS: return answer.set(program.validated);
        case GL_INFO_LOG_LENGTH: return answer.set(queried_length(program.log));
        case GL_ATTACHED_SHADERS: return answer.set(program.shaders.size());
        case GL_PROGRAM_BINARY_LENGTH: return answer.set(0);
        case GL_PROGRAM_BINARY_RETRIEVABLE_HINT: return answer.set(executable && executable->binary_retrievable);
        case GL_TRANSFORM_FEEDBACK_BUFFER_MODE:
            return answer.set(program.options.separate_feedback ? GL_SEPARATE_ATTRIBS : GL_INTERLEAVED_ATTRIBS);
        default: return false;
    }
}

bool answer_variable_count(const glsl::Program& code, GLenum parameter, Answer& answer) {
    switch (parameter) {
        case GL_ACTIVE_ATTRIBUTES: return answer.set(code.attributes.size());
        case GL_ACTIVE_ATTRIBUTE_MAX_LENGTH: return answer.set(longest_name(code.attributes));
        case GL_ACTIVE_UNIFORMS: return answer.set(code.uniforms.size());
        case GL_ACTIVE_UNIFORM_MAX_LENGTH: return answer.set(longest_name(code.uniforms));
        case GL_ACTIVE_UNIFORM_BLOCKS: return answer.set(code.blocks.size());
        case GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH: return answer.set(longest_name(code.blocks));
        case GL_TRANSFORM_FEEDBACK_VARYINGS: return answer.set(code.feedback.size());
        case GL_TRANSFORM_FEEDBACK_VARYING_MAX_LENGTH: return answer.set(longest_name(code.feedback));
        default: return false;
    }
}

Error answer_geometry(const Executable* executable, GLenum parameter, Answer& answer) {
    if (!executable || !executable->interface.has_geometry) {
        return {GL_INVALID_OPERATION, "the program has no linked geometry shader"};
    }
    const GLenum output = executable->interface.geometry_output;
    switch (parameter) {
        case GL_GEOMETRY_VERTICES_OUT: answer.set(executable->code->geometry.max_vertices); break;
        case GL_GEOMETRY_INPUT_TYPE: answer.set(executable->interface.geometry_input); break;
        default: answer.set(output == GL_POINTS ? GL_POINTS : output == GL_LINES ? GL_LINE_STRIP : GL_TRIANGLE_STRIP);
    }
    return {};
}

template <class Variable>
Error describe_variable(Context& context, GLuint name, std::vector<Variable> glsl::Program::*list, GLuint index,
                        GLsizei capacity, GLsizei* length, GLint* size, GLenum* type, GLchar* text) {
    const auto program = find_program_object(context, name);
    if (!program) return {};
    const std::vector<Variable>& variables = linked_code(*program).*list;
    if (index >= variables.size()) return kBadVariableError;
    const Variable& variable = variables[index];
    if (const Error error = return_text(variable.name, capacity, length, text)) return error;
    if (size) *size = GLint(variable.type.array_size());
    if (type) *type = type_enumerant(variable.type);
    return {};
}

GLint locate(Context& context, GLuint name, const GLchar* variable,
             int (glsl::Program::*find)(std::string_view) const) {
    const auto executable = find_executable(context, name);
    return executable && variable ? (*executable->code.*find)(variable) : -1;
}

std::optional<GLint> uniform_property(const glsl::Uniform& uniform, GLenum parameter) {
    const auto in_block = [&](uint32_t value) { return uniform.block < 0 ? -1 : GLint(value); };
    switch (parameter) {
        case GL_UNIFORM_TYPE: return type_enumerant(uniform.type);
        case GL_UNIFORM_SIZE: return uniform.type.array_size();
        case GL_UNIFORM_NAME_LENGTH: return queried_length(uniform.name);
        case GL_UNIFORM_BLOCK_INDEX: return uniform.block;
        case GL_UNIFORM_OFFSET: return in_block(uniform.offset);
        case GL_UNIFORM_ARRAY_STRIDE: return in_block(uniform.array_stride);
        case GL_UNIFORM_MATRIX_STRIDE: return in_block(uniform.matrix_stride);
        case GL_UNIFORM_IS_ROW_MAJOR: return uniform.row_major;
        default: return std::nullopt;
    }
}

bool answer_block(const Executable& executable, GLuint index, GLenum parameter, Answer& answer) {
    const glsl::UniformBlock& block = executable.code->blocks[index];
    const auto used_by = [&](glsl::Stage stage) { return answer.set((block.stages & glsl::mask_of(stage)) != 0); };
    switch (parameter) {
        case GL_UNIFORM_BLOCK_BINDING: return answer.set(executable.block_bindings[index]);
        case GL_UNIFORM_BLOCK_DATA_SIZE: return answer.set(block.size);
        case GL_UNIFORM_BLOCK_NAME_LENGTH: return answer.set(queried_length(block.name));
        case GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS: return answer.set(block.uniforms.size());
        case GL_UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER: return used_by(glsl::Stage::vertex);
        case GL_UNIFORM_BLOCK_REFERENCED_BY_GEOMETRY_SHADER: return used_by(glsl::Stage::geometry);
        case GL_UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER: return used_by(glsl::Stage::fragment);
        default: return false;
    }
}

}  // namespace

Error query_program(Context& context, GLuint name, GLenum parameter, Answer& answer) {
    const auto program = find_program_object(context, name);
    if (!program || answer_object_parameter(*program, parameter, answer)) return {};
    if (answer_variable_count(linked_code(*program), parameter, answer)) return {};
    if (parameter < GL_GEOMETRY_VERTICES_OUT || parameter > GL_GEOMETRY_OUTPUT_TYPE || context.profile.is_es()) {
        return kBadNameError;
    }
    return answer_geometry(program->executable.get(), parameter, answer);
}

Error apply_get_program_info_log(Context& context, GLuint name, GLsizei capacity, GLsizei* length, GLchar* text) {
    const auto program = find_program_object(context, name);
    return program ? return_text(program->log, capacity, length, text) : Error{};
}

Error apply_get_attached_shaders(Context& context, GLuint name, GLsizei capacity, GLsizei* count, GLuint* shaders) {
    if (capacity < 0) return kNegativeCountError;
    const auto program = find_program_object(context, name);
    if (!program) return {};
    const GLsizei written = std::min(capacity, GLsizei(program->shaders.size()));
    for (GLsizei i = 0; shaders && i < written; ++i) shaders[i] = program->shaders[i]->name;
    if (count) *count = written;
    return {};
}

// ---- Variables

Error apply_get_active_attrib(Context& context, GLuint name, GLuint index, GLsizei capacity, GLsizei* length,
                              GLint* size, GLenum* type, GLchar* text) {
    return describe_variable(context, name, &glsl::Program::attributes, index, capacity, length, size, type, text);
}

Error apply_get_active_uniform(Context& context, GLuint name, GLuint index, GLsizei capacity, GLsizei* length,
                               GLint* size, GLenum* type, GLchar* text) {
    return describe_variable(context, name, &glsl::Program::uniforms, index, capacity, length, size, type, text);
}

Error apply_get_active_uniform_name(Context& context, GLuint name, GLuint index, GLsizei capacity, GLsizei* length,
                                    GLchar* text) {
    return apply_get_active_uniform(context, name, index, capacity, length, nullptr, nullptr, text);
}

Error apply_get_transform_feedback_varying(Context& context, GLuint name, GLuint index, GLsizei capacity,
                                           GLsizei* length, GLsizei* size, GLenum* type, GLchar* text) {
    return describe_variable(context, name, &glsl::Program::feedback, index, capacity, length, size, type, text);
}

GLint apply_get_attrib_location(Context& context, GLuint name, const GLchar* variable) {
    return locate(context, name, variable, &glsl::Program::attribute_location);
}

GLint apply_get_uniform_location(Context& context, GLuint name, const GLchar* variable) {
    return locate(context, name, variable, &glsl::Program::uniform_location);
}

GLint apply_get_frag_data_location(Context& context, GLuint name, const GLchar* variable) {
    return locate(context, name, variable, &glsl::Program::output_location);
}

GLint apply_get_frag_data_index(Context& context, GLuint name, const GLchar* variable) {
    return locate(context, name, variable, &glsl::Program::output_index);
}

// ---- Uniform blocks. An index of -1 converts to GL_INVALID_INDEX.

Error apply_get_uniform_indices(Context& context, GLuint name, GLsizei count, const GLchar* const* variables,
                                GLuint* indices) {
    const auto program = find_program_object(context, name);
    if (!program) return {};
    if (count < 0) return kNegativeCountError;
    for (GLsizei i = 0; variables && indices && i < count; ++i) {
        indices[i] = GLuint(variables[i] ? linked_code(*program).uniform_index(variables[i]) : -1);
    }
    return {};
}

Error apply_get_active_uniformsiv(Context& context, GLuint name, GLsizei count, const GLuint* indices, GLenum parameter,
                                  GLint* output) {
    if (count < 0) return kNegativeCountError;
    const auto program = find_program_object(context, name);
    if (!program || !indices) return {};
    const std::vector<glsl::Uniform>& uniforms = linked_code(*program).uniforms;
    if (std::any_of(indices, indices + count, [&](GLuint i) { return i >= uniforms.size(); })) return kBadVariableError;
    for (GLsizei i = 0; i < count; ++i) {
        const std::optional<GLint> value = uniform_property(uniforms[indices[i]], parameter);
        if (!value) return kBadNameError;
        if (output) output[i] = *value;
    }
    return {};
}

GLuint apply_get_uniform_block_index(Context& context, GLuint name, const GLchar* block) {
    const auto program = find_program_object(context, name);
    return GLuint(program && block ? linked_code(*program).block_index(block) : -1);
}

Error apply_get_active_uniform_block_name(Context& context, GLuint name, GLuint index, GLsizei capacity,
                                          GLsizei* length, GLchar* text) {
    const auto program = find_program_object(context, name);
    if (!program) return {};
    const std::vector<glsl::UniformBlock>& blocks = linked_code(*program).blocks;
    return index < blocks.size() ? return_text(blocks[index].name, capacity, length, text) : kBadBlockError;
}

Error apply_get_active_uniform_blockiv(Context& context, GLuint name, GLuint index, GLenum parameter, GLint* output) {
    const auto program = find_program_object(context, name);
    if (!program) return {};
    const std::vector<glsl::UniformBlock>& blocks = linked_code(*program).blocks;
    if (index >= blocks.size()) return kBadBlockError;
    if (parameter == GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES) {
        if (output) std::copy(blocks[index].uniforms.begin(), blocks[index].uniforms.end(), output);
        return {};
    }
    Answer answer;
    if (!answer_block(*program->executable, index, parameter, answer)) return kBadNameError;
    answer.write(output);
    return {};
}

}  // namespace rastrum::gl

// Environment and local parameters. ARB_vertex_program §2.14.1, and EXT_gpu_program_parameters
#include <span>
#include <vector>

#include "gl/context.h"
#include "gl/list/record.h"
#include "gl/program/assembly/assembly_state.h"

namespace rastrum::gl {
namespace {

enum class Scope { environment, local };

Error check_parameter_range(Scope scope, GLuint first, GLsizei count) {
    if (count < 0) return kNegativeCountError;
    const uint32_t limit =
        scope == Scope::local ? kAssemblyLimits.local_parameters : kAssemblyLimits.environment_parameters;
    return require(uint64_t{first} + count <= limit, GL_INVALID_VALUE, "a parameter's index is past the last");
}

ParameterBank& bank_of(AssemblyTarget& target, Scope scope) {
    return scope == Scope::local ? target.bound->locals : target.environment;
}

Error set_parameters(Context& context, Scope scope, GLenum target_name, GLuint first, GLsizei count,
                     const GLfloat* values) {
    AssemblyTarget* const target = context.assembly->find(target_name);
    if (!target) return kBadAssemblyTarget;
    if (const Error error = check_parameter_range(scope, first, count)) return error;
    if (values && bank_of(*target, scope).write(first, std::as_bytes(std::span(values, 4 * size_t(count))))) {
        context.dirty.set(target->uniforms());
    }
    return {};
}

void record_parameters(Context& context, Scope scope, GLenum target, GLuint first, GLsizei count,
                       const GLfloat* values) {
    if (const Error error = check_parameter_range(scope, first, count)) return record_error(context, error);
    const std::span given(values, values ? 4 * size_t(count) : 0);
    record(context, [scope, target, first, copy = std::vector(given.begin(), given.end())](Context& caller) {
        check(caller, set_parameters(caller, scope, target, first, GLsizei(copy.size() / 4), copy.data()));
    });
}

Error answer_parameter(Context& context, Scope scope, GLenum target_name, GLuint index, Answer& answer) {
    AssemblyTarget* const target = context.assembly->find(target_name);
    if (!target) return kBadAssemblyTarget;
    if (const Error error = check_parameter_range(scope, index, 1)) return error;
    Vec4 value{};
    bank_of(*target, scope).read(index, std::as_writable_bytes(std::span(value)));
    answer.set(value);
    return {};
}

}  // namespace

Error apply_program_env_parameter4f_arb(Context& context, GLenum target, GLuint index, GLfloat x, GLfloat y, GLfloat z,
                                        GLfloat w) {
    return set_parameters(context, Scope::environment, target, index, 1, Vec4{x, y, z, w}.data());
}
Error apply_program_local_parameter4f_arb(Context& context, GLenum target, GLuint index, GLfloat x, GLfloat y,
                                          GLfloat z, GLfloat w) {
    return set_parameters(context, Scope::local, target, index, 1, Vec4{x, y, z, w}.data());
}

Error apply_program_env_parameters4fv_ext(Context& context, GLenum target, GLuint first, GLsizei count,
                                          const GLfloat* values) {
    return set_parameters(context, Scope::environment, target, first, count, values);
}
Error apply_program_local_parameters4fv_ext(Context& context, GLenum target, GLuint first, GLsizei count,
                                            const GLfloat* values) {
    return set_parameters(context, Scope::local, target, first, count, values);
}

void compile_program_env_parameters4fv_ext(Context& context, GLenum target, GLuint first, GLsizei count,
                                           const GLfloat* values) {
    record_parameters(context, Scope::environment, target, first, count, values);
}
void compile_program_local_parameters4fv_ext(Context& context, GLenum target, GLuint first, GLsizei count,
                                             const GLfloat* values) {
    record_parameters(context, Scope::local, target, first, count, values);
}

Error query_program_env_parameter_arb(Context& context, GLenum target, GLuint index, Answer& answer) {
    return answer_parameter(context, Scope::environment, target, index, answer);
}
Error query_program_local_parameter_arb(Context& context, GLenum target, GLuint index, Answer& answer) {
    return answer_parameter(context, Scope::local, target, index, answer);
}

}  // namespace rastrum::gl

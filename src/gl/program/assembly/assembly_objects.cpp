// Naming, binding and loading assembly programs. ARB_vertex_program §2.14.1
#include <string>
#include <string_view>
#include <utility>

#include "gl/context.h"
#include "gl/list/record.h"
#include "gl/program/assembly/assembly_state.h"
#include "gl/program/objects.h"

namespace rastrum::gl {
namespace {

constexpr Error kBadProgramText{GL_INVALID_VALUE, "the string is null, or its length is negative"};

bool is_program_text(GLsizei length, const void* text) { return length == 0 || (length > 0 && text); }

void bind_assembly(Context& context, AssemblyTarget& target, std::shared_ptr<AssemblyObject> object) {
    target.bound = std::move(object);
    // Even if it was bound already, since that is how a context comes to see another's changes.
    context.dirty.set(Dirty::programs | target.uniforms());
}

// A text with an error leaves the object as it was.
Error load_assembly(Context& context, GLenum target_name, GLenum format, std::string_view text) {
    AssemblyState& state = *context.assembly;
    const AssemblyTarget* const target = state.find(target_name);
    if (!target) return kBadAssemblyTarget;
    if (format != GL_PROGRAM_FORMAT_ASCII_ARB) return {GL_INVALID_ENUM, "format must be PROGRAM_FORMAT_ASCII_ARB"};
    glsl::AssemblyResult result = glsl::assemble(target->stage, text, compiler_options(context), kAssemblyLimits);
    state.error_position = result.error_position;
    state.log = std::move(result.log);
    if (!result.program) return {GL_INVALID_OPERATION, state.log.c_str()};
    target->bound->load(std::make_shared<LoadedAssembly>(target->stage, std::string(text), result.program));
    context.dirty.set(Dirty::programs);
    return {};
}

}  // namespace

Error apply_gen_programs_arb(Context& context, GLsizei count, GLuint* names) {
    if (count < 0) return kNegativeCountError;
    if (names) context.shared->assembly_programs.generate({names, size_t(count)});
    return {};
}

Error apply_delete_programs_arb(Context& context, GLsizei count, const GLuint* names) {
    if (count < 0) return kNegativeCountError;
    for (const GLuint name : std::span(names, names ? count : 0)) {
        const std::shared_ptr<AssemblyObject> object = context.shared->assembly_programs.remove(name);
        for (AssemblyTarget* target : {&context.assembly->vertex, &context.assembly->fragment}) {
            if (target->bound == object) bind_assembly(context, *target, target->unnamed);
        }
    }
    return {};
}

GLboolean apply_is_program_arb(Context& context, GLuint name) {
    return context.shared->assembly_programs.find(name) != nullptr;
}

Error apply_bind_program_arb(Context& context, GLenum target_name, GLuint name) {
    AssemblyTarget* const target = context.assembly->find(target_name);
    if (!target) return kBadAssemblyTarget;
    auto object =
        name == 0 ? target->unnamed : context.shared->assembly_programs.find_or_create(name, name, target->stage);
    if (object->stage != target->stage) return {GL_INVALID_OPERATION, "the program was made for the other target"};
    bind_assembly(context, *target, std::move(object));
    return {};
}

Error apply_program_string_arb(Context& context, GLenum target, GLenum format, GLsizei length, const void* text) {
    if (!is_program_text(length, text)) return kBadProgramText;
    return load_assembly(context, target, format, {static_cast<const char*>(text), size_t(length)});
}

void compile_program_string_arb(Context& context, GLenum target, GLenum format, GLsizei length, const void* text) {
    if (!is_program_text(length, text)) return record_error(context, kBadProgramText);
    const std::string_view given(static_cast<const char*>(text), length);
    record(context, [target, format, copy = std::string(given)](Context& caller) {
        check(caller, load_assembly(caller, target, format, copy));
    });
}

}  // namespace rastrum::gl

// The commands of ARB_shader_objects that take either a shader or a program.
#include "gl/context.h"
#include "gl/program/objects.h"

namespace rastrum::gl {
namespace {

template <class T>
Error get_object_parameter(Context& context, GLuint name, GLenum parameter, T* output) {
    const auto object = find_named_object(context, name);
    if (!object) return {};
    Answer answer;
    if (parameter == GL_OBJECT_TYPE_ARB) {
        answer.set(object->is_program ? GL_PROGRAM_OBJECT_ARB : GL_SHADER_OBJECT_ARB);
    } else if (const Error error =
                   (object->is_program ? query_program : query_shader)(context, name, parameter, answer)) {
        return error;
    }
    answer.write(output);
    return {};
}

}  // namespace

void apply_delete_object_arb(Context& context, GLhandleARB name) {
    if (name == 0) return;
    if (const auto object = find_named_object(context, name)) context.programs.names->mark_deleted(*object);
}

Error validate_get_handle_arb(const Context&, GLenum parameter) {
    return parameter == GL_PROGRAM_OBJECT_ARB ? Error{} : kBadNameError;
}

GLhandleARB apply_get_handle_arb(Context& context, GLenum) {
    return context.programs.current ? context.programs.current->name : 0;
}

Error apply_get_object_parameteriv_arb(Context& context, GLhandleARB name, GLenum parameter, GLint* output) {
    return get_object_parameter(context, name, parameter, output);
}

Error apply_get_object_parameterfv_arb(Context& context, GLhandleARB name, GLenum parameter, GLfloat* output) {
    return get_object_parameter(context, name, parameter, output);
}

Error apply_get_info_log_arb(Context& context, GLhandleARB name, GLsizei capacity, GLsizei* length, GLcharARB* text) {
    const auto object = find_named_object(context, name);
    return object ? return_text(object->log, capacity, length, text) : Error{};
}

Error apply_get_attached_objects_arb(Context& context, GLhandleARB name, GLsizei capacity, GLsizei* count,
                                     GLhandleARB* shaders) {
    return apply_get_attached_shaders(context, name, capacity, count, shaders);
}

}  // namespace rastrum::gl

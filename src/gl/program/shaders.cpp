// The commands of shader objects. GL 3.3 §2.11.1
#include <cstring>

#include "gl/context.h"
#include "gl/program/building.h"
#include "gl/state/enums.h"

namespace rastrum::gl {

Error validate_create_shader(const Context& context, GLenum type) {
    return require(is_one_of(type, GL_VERTEX_SHADER, GL_FRAGMENT_SHADER) ||
                       (type == GL_GEOMETRY_SHADER && context.profile.is_desktop()),
                   GL_INVALID_ENUM, "this context has no such kind of shader");
}

GLuint apply_create_shader(Context& context, GLenum type) {
    const auto shader = std::make_shared<ShaderObject>();
    shader->type = type;
    return context.programs.names->add(shader);
}

void apply_delete_shader(Context& context, GLuint name) {
    if (name == 0) return;
    if (const auto shader = find_shader_object(context, name)) context.programs.names->mark_deleted(*shader);
}

GLboolean apply_is_shader(Context& context, GLuint name) {
    const auto object = context.programs.names->find(name);
    return object && !object->is_program;
}

Error apply_shader_source(Context& context, GLuint name, GLsizei count, const GLchar* const* strings,
                          const GLint* lengths) {
    const auto shader = find_shader_object(context, name);
    if (!shader) return {};
    if (count < 0) return kNegativeCountError;
    if (!strings) return {GL_INVALID_VALUE, "the array of strings is null"};
    std::string source;
    for (GLsizei i = 0; i < count; ++i) {
        if (!strings[i]) return {GL_INVALID_OPERATION, "a string is null"};
        // Applications often count a string's final null in its length.
        const bool counted = lengths && lengths[i] >= 0;
        source.append(strings[i], counted ? strnlen(strings[i], lengths[i]) : std::strlen(strings[i]));
    }
    shader->source = std::move(source);
    shader->has_source = true;
    return {};
}

void apply_compile_shader(Context& context, GLuint name) {
    if (const auto shader = find_shader_object(context, name)) compile_shader_object(context, *shader);
}

Error query_shader(Context& context, GLuint name, GLenum parameter, Answer& answer) {
    const auto shader = find_shader_object(context, name);
    if (!shader) return {};
    switch (parameter) {
        case GL_SHADER_TYPE: answer.set(shader->type); return {};
        case GL_DELETE_STATUS: answer.set(shader->deleted); return {};
        case GL_COMPILE_STATUS: answer.set(shader->compiled != nullptr); return {};
        case GL_INFO_LOG_LENGTH: answer.set(queried_length(shader->log)); return {};
        case GL_SHADER_SOURCE_LENGTH: answer.set(shader->has_source ? shader->source.size() + 1 : 0); return {};
        default: return kBadNameError;
    }
}

Error apply_get_shader_info_log(Context& context, GLuint name, GLsizei capacity, GLsizei* length, GLchar* text) {
    const auto shader = find_shader_object(context, name);
    return shader ? return_text(shader->log, capacity, length, text) : Error{};
}

Error apply_get_shader_source(Context& context, GLuint name, GLsizei capacity, GLsizei* length, GLchar* text) {
    const auto shader = find_shader_object(context, name);
    return shader ? return_text(shader->source, capacity, length, text) : Error{};
}

// ---- ARB_ES2_compatibility

Error apply_shader_binary(Context&, GLsizei count, const GLuint*, GLenum, const void*, GLsizei length) {
    if (count < 0 || length < 0) return kNegativeCountError;
    return {GL_INVALID_ENUM, "there are no formats of shader binary"};
}

// Every precision is that of 32 bits.
Error apply_get_shader_precision_format(Context&, GLenum type, GLenum precision, GLint* range, GLint* bits) {
    if (!is_one_of(type, GL_VERTEX_SHADER, GL_FRAGMENT_SHADER) || !is_between(precision, GL_LOW_FLOAT, GL_HIGH_INT)) {
        return {GL_INVALID_ENUM, "there is no such kind of shader or precision"};
    }
    const bool is_float = precision <= GL_HIGH_FLOAT;
    if (range) range[0] = is_float ? 127 : 31, range[1] = is_float ? 127 : 30;
    if (bits) *bits = is_float ? 23 : 0;
    return {};
}

}  // namespace rastrum::gl

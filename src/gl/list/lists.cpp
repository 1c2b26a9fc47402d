#include "gl/list/lists.h"

#include <cstring>
#include <exception>

#include "gl/draw/rules.h"
#include "gl/state/enums.h"
#include "gl/vertex/immediate.h"

namespace rastrum::gl {
namespace {

// glGenLists says that a longer range is not available, since each name takes memory.
constexpr GLsizei kMaxListRange = 1 << 22;

bool executes_while_compiling(const Context& context) { return context.lists->mode == GL_COMPILE_AND_EXECUTE; }

void run_list(Context& context, GLuint name) {
    const std::shared_ptr<const DisplayList> list = context.shared->lists.find(name);
    int& nesting = context.lists->nesting;
    if (!list || nesting == kMaxListNesting) return;
    ++nesting;
    try {
        for (const std::unique_ptr<RecordedCommand>& command : list->commands) command->run(context);
    } catch (const std::exception&) {
        report_out_of_memory(context, "glCallList");
    }
    --nesting;
}

Error check_list_names(GLsizei count, GLenum type) {
    if (!is_between(type, GL_BYTE, GL_4_BYTES)) return {GL_INVALID_ENUM, "type is not one that list names can have"};
    return count < 0 ? kNegativeCountError : Error{};
}

template <class T>
GLuint read_offset(const GLubyte* bytes, size_t index) {
    T value;
    std::memcpy(&value, bytes + index * sizeof(T), sizeof(T));
    if constexpr (std::is_floating_point_v<T>) return GLuint(nearest_int(std::trunc(value)));
    return GLuint(value);
}

GLuint list_offset(GLenum type, const void* names, size_t index) {
    const auto* const bytes = static_cast<const GLubyte*>(names);
    switch (type) {
        case GL_BYTE: return read_offset<GLbyte>(bytes, index);
        case GL_UNSIGNED_BYTE: return bytes[index];
        case GL_SHORT: return read_offset<GLshort>(bytes, index);
        case GL_UNSIGNED_SHORT: return read_offset<GLushort>(bytes, index);
        case GL_INT:
        case GL_UNSIGNED_INT: return read_offset<GLuint>(bytes, index);
        case GL_FLOAT: return read_offset<GLfloat>(bytes, index);
        default: break;
    }
    const size_t size = type - GL_2_BYTES + 2;  // Most significant first.
    GLuint offset = 0;
    for (size_t i = 0; i < size; ++i) offset = offset << 8 | bytes[index * size + i];
    return offset;
}

}  // namespace

void append_to_list(Context& context, std::unique_ptr<RecordedCommand> command) {
    const RecordedCommand& appended = *command;
    context.lists->compiler.add_command(std::move(command));
    if (executes_while_compiling(context)) appended.run(context);
}

void record_attribute(Context& context, int attribute, const Vec4& value) {
    context.lists->compiler.add_attribute(attribute, value);
    if (executes_while_compiling(context)) set_attribute(context, attribute, value);
}

void compile_begin(Context& context, GLenum mode) {
    const auto begin = [mode](Context& caller) { check(caller, apply_begin(caller, mode)); };
    if (check_primitive_mode(context, mode) || context.lists->compiler.is_inside_primitive())
        return record_anywhere(context, begin);
    context.lists->compiler.begin(mode);
    if (executes_while_compiling(context)) begin(context);
}

void compile_end(Context& context) {
    const auto end = [](Context& caller) { check(caller, apply_end(caller)); };
    if (!context.lists->compiler.is_inside_primitive()) return record_anywhere(context, end);
    context.lists->compiler.end();
    if (executes_while_compiling(context)) end(context);
}

void compile_primitive_restart_nv(Context& context) {
    if (const std::optional<GLenum> mode = context.lists->compiler.open_mode()) {
        compile_end(context);
        compile_begin(context, *mode);
    } else {
        record_anywhere(context, [](Context& caller) { check(caller, apply_primitive_restart_nv(caller)); });
    }
}

Error apply_new_list(Context& context, GLuint name, GLenum mode) {
    if (name == 0) return {GL_INVALID_VALUE, "list is 0"};
    if (!is_one_of(mode, GL_COMPILE, GL_COMPILE_AND_EXECUTE))
        return {GL_INVALID_ENUM, "mode must be COMPILE or COMPILE_AND_EXECUTE"};
    if (context.lists->name != 0) return {GL_INVALID_OPERATION, "another list is being made"};
    context.lists->name = name;
    context.lists->mode = mode;
    context.dispatch = &kCompileDispatch;
    return {};
}

Error apply_end_list(Context& context) {
    if (context.lists->name == 0) return {GL_INVALID_OPERATION, "there was no glNewList"};
    const GLuint name = std::exchange(context.lists->name, 0);
    context.lists->mode = 0;
    context.dispatch = context.execution;
    // If this throws, the unfinished list goes with it.
    ListCompiler compiler = std::exchange(context.lists->compiler, {});
    context.shared->lists.replace(name, std::make_shared<const DisplayList>(compiler.finish()));
    context.lists->compiler = std::move(compiler);
    return {};
}

Error validate_gen_lists(const Context&, GLsizei range) { return range < 0 ? kNegativeCountError : Error{}; }

GLuint apply_gen_lists(Context& context, GLsizei range) {
    return range == 0 || range > kMaxListRange ? 0 : context.shared->lists.generate_range(range);
}

GLboolean apply_is_list(Context& context, GLuint name) { return context.shared->lists.contains(name); }

Error apply_delete_lists(Context& context, GLuint first, GLsizei range) {
    if (range < 0) return kNegativeCountError;
    context.shared->lists.remove_range(first, range);
    return {};
}

void apply_list_base(Context& context, GLuint base) noexcept { context.list_base = base; }

void apply_call_list(Context& context, GLuint name) { run_list(context, name); }

Error apply_call_lists(Context& context, GLsizei count, GLenum type, const void* names) {
    if (const Error error = check_list_names(count, type)) return error;
    const GLuint base = context.list_base;
    for (GLsizei i = 0; names && i < count; ++i) run_list(context, base + list_offset(type, names, i));
    return {};
}

void compile_call_lists(Context& context, GLsizei count, GLenum type, const void* names) {
    if (const Error error = check_list_names(count, type)) return record_error(context, error);
    std::vector<GLuint> offsets;
    for (GLsizei i = 0; names && i < count; ++i) offsets.push_back(list_offset(type, names, i));
    record_anywhere(context, [copy = std::move(offsets)](Context& caller) {
        check(caller, apply_call_lists(caller, GLsizei(copy.size()), GL_UNSIGNED_INT, copy.data()));
    });
}

}  // namespace rastrum::gl

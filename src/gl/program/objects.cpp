#include "gl/program/objects.h"

#include <mutex>

#include "gl/context.h"

namespace rastrum::gl {
namespace {

template <class Object>
std::shared_ptr<Object> find_of_kind(Context& context, GLuint name, bool is_program, const char* complaint) {
    const std::shared_ptr<NamedObject> object = find_named_object(context, name);
    if (!object || !check(context, require(object->is_program == is_program, GL_INVALID_OPERATION, complaint))) {
        return nullptr;
    }
    return std::static_pointer_cast<Object>(object);
}

}  // namespace

GLuint ProgramNames::add(const std::shared_ptr<NamedObject>& object) {
    object->name = table_.generate_range(1);
    table_.replace(object->name, object);
    return object->name;
}

void ProgramNames::retain(NamedObject& object) {
    const std::lock_guard lock(mutex_);
    ++object.users;
}

void ProgramNames::release(NamedObject& object) {
    const std::lock_guard lock(mutex_);
    --object.users;
    remove_if_unused(object);
}

void ProgramNames::mark_deleted(NamedObject& object) {
    const std::lock_guard lock(mutex_);
    object.deleted = true;
    remove_if_unused(object);
}

void ProgramNames::remove_if_unused(NamedObject& object) {
    if (!object.deleted || object.users > 0) return;
    if (object.is_program) {
        for (const auto& shader : std::exchange(static_cast<ProgramObject&>(object).shaders, {})) {
            --shader->users;
            remove_if_unused(*shader);
        }
    }
    table_.remove(object.name);
}

ProgramState::ProgramState(const ProgramState* share)
    : names(share ? share->names : std::make_shared<ProgramNames>()) {}

ProgramState::~ProgramState() {
    if (current) names->release(*current);
}

std::shared_ptr<NamedObject> find_named_object(Context& context, GLuint name) {
    std::shared_ptr<NamedObject> object = context.programs.names->find(name);
    if (!object) report(context, {GL_INVALID_VALUE, "no shader or program has that name"});
    return object;
}

std::shared_ptr<ShaderObject> find_shader_object(Context& context, GLuint name) {
    return find_of_kind<ShaderObject>(context, name, false, "that is the name of a program, not of a shader");
}

std::shared_ptr<ProgramObject> find_program_object(Context& context, GLuint name) {
    return find_of_kind<ProgramObject>(context, name, true, "that is the name of a shader, not of a program");
}

std::shared_ptr<Executable> find_executable(Context& context, GLuint name) {
    const std::shared_ptr<ProgramObject> program = find_program_object(context, name);
    if (!program) return nullptr;
    if (!program->executable) report(context, kNotLinkedError);
    return program->executable;
}

Error return_text(std::string_view text, GLsizei capacity, GLsizei* length, GLchar* output) {
    if (capacity < 0) return {GL_INVALID_VALUE, "bufSize is negative"};
    size_t written = 0;
    if (output && capacity > 0) {
        written = text.copy(output, capacity - 1);
        output[written] = '\0';
    }
    if (length) *length = GLsizei(written);
    return {};
}

}  // namespace rastrum::gl

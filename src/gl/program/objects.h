// Shader and program objects, which share one set of names. GL 3.3 §2.11.1 and §2.11.2
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/fork_safe_mutex.h"
#include "gl/name_table.h"
#include "gl/program/program_state.h"
#include "glsl/program.h"

namespace rastrum::gl {

struct NamedObject {
    GLuint name = 0;
    bool is_program = false;
    bool deleted = false;
    int users = 0;  // Programs that a shader is attached to, or contexts that a program is current in.
    std::string log;
};

struct ShaderObject : NamedObject {
    GLenum type = GL_VERTEX_SHADER;
    std::string source;
    bool has_source = false;
    std::shared_ptr<const glsl::Shader> compiled;  // Null unless the last compilation succeeded.
    size_t cost = 0;                               // Of keeping that in a cache.
};

struct ProgramObject : NamedObject {
    std::vector<std::shared_ptr<ShaderObject>> shaders;
    glsl::LinkOptions options;               // For the next link.
    std::shared_ptr<Executable> executable;  // Null unless the last link succeeded.
    bool validated = false, binary_retrievable = false;
};

// A deleted object keeps its name until it has no user. Any thread may call any function.
class ProgramNames {
public:
    GLuint add(const std::shared_ptr<NamedObject>& object);
    std::shared_ptr<NamedObject> find(GLuint name) const { return table_.find(name); }

    void retain(NamedObject& object);
    void release(NamedObject& object);
    void mark_deleted(NamedObject& object);

private:
    void remove_if_unused(NamedObject& object);

    ForkSafeMutex mutex_;
    NameTable<NamedObject> table_;
};

inline constexpr Error kNotLinkedError{GL_INVALID_OPERATION, "the program has not been linked successfully"};
inline constexpr Error kBadBlockError{GL_INVALID_VALUE, "the program has no active uniform block with that index"};

// If the name is not of that kind, these report the error and give null.
std::shared_ptr<NamedObject> find_named_object(Context& context, GLuint name);
std::shared_ptr<ShaderObject> find_shader_object(Context& context, GLuint name);
std::shared_ptr<ProgramObject> find_program_object(Context& context, GLuint name);
// Also an error if the program is not linked.
std::shared_ptr<Executable> find_executable(Context& context, GLuint name);

Error apply_get_attached_shaders(Context& context, GLuint name, GLsizei capacity, GLsizei* count, GLuint* shaders);
Error query_shader(Context& context, GLuint name, GLenum parameter, Answer& answer);
Error query_program(Context& context, GLuint name, GLenum parameter, Answer& answer);

// The language versions, extensions and limits that the context offers.
glsl::Options compiler_options(const Context& context);

// What a query of a string's length gives: it counts the final null, but is 0 for no text.
inline size_t queried_length(std::string_view text) { return text.empty() ? 0 : text.size() + 1; }

// As glGetShaderSource: gives as much as fits with a final null, and its length without that.
Error return_text(std::string_view text, GLsizei capacity, GLsizei* length, GLchar* output);

}  // namespace rastrum::gl

#include "gl/fuzz/arguments.h"

#include <algorithm>
#include <memory>

#include "gl/fuzz/recipes.h"

namespace rastrum::test {
namespace {

// More than any command with small arguments reaches. Untouched pages cost nothing.
constexpr size_t kClientBytes = size_t{96} << 20, kInputSpacing = 8192, kInputs = 8;

std::byte* client_memory() { return static_cast<std::byte*>(std::calloc(kClientBytes, 1)); }

bool mentions(std::string_view command, std::initializer_list<std::string_view> words) {
    return std::any_of(words.begin(), words.end(), [&](auto word) { return command.find(word) != command.npos; });
}

bool is_bound(GLenum binding) {
    GLint name = 0;
    glGetIntegerv(binding, &name);
    return name != 0;
}

bool sets_vertex_array(std::string_view command) {
    return mentions(command, {"Pointer", "InterleavedArrays"}) && !command.starts_with("glGet");
}

// The binding that turns the command's pointer into an offset, or 0.
GLenum binding_of(std::string_view command) {
    if (sets_vertex_array(command)) return GL_ARRAY_BUFFER_BINDING;
    if (mentions(command, {"Elements"})) return GL_ELEMENT_ARRAY_BUFFER_BINDING;
    if (!mentions(command, {"TexImage", "TexSubImage", "Pixels"})) return 0;
    return mentions(command, {"glGet", "glRead"}) ? GL_PIXEL_PACK_BUFFER_BINDING : GL_PIXEL_UNPACK_BUFFER_BINDING;
}

}  // namespace

bool Arguments::begin(std::string_view command, bool has_pointers) {
    command_ = command;
    inputs_used_ = 0;
    const GLenum binding = binding_of(command);
    points_into_buffer_ = binding != 0 && is_bound(binding);
    reads_client_arrays_ = uses_client_arrays_ && mentions(command, {"Arrays", "Element"});
    // The last two are simply a lot of work.
    const bool is_tame = reads_client_arrays_ || mentions(command, {"PixelStore", "Divisor", "Instanced", "EvalMesh"});
    const bool takes_null = mentions(command, {"glTexImage", "glBufferData", "glBufferStorage"});
    is_wild_ = choices_.one_in(6) && !is_tame && (!has_pointers || points_into_buffer_ || takes_null) &&
               !(mentions(command, {"MultiDraw"}));
    return !sets_vertex_array(command) || points_into_buffer_ || uses_client_arrays_;
}

int64_t Arguments::whole(const Parameter& parameter) {
    if (reads_client_arrays_ && parameter.name == "type") return choices_.one_of({GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT});
    switch (parameter.kind) {
        case Kind::enumerant:
            return choices_.one_in(16) ? choices_.below(1 << 16) : choices_.among(parameter.enumerants);
        case Kind::bits:
            return choices_.one_in(4) ? choices_.below(1 << 16)
                                      : choices_.among(parameter.enumerants) | choices_.among(parameter.enumerants);
        case Kind::value:
            if (choices_.one_in(2) && !command_.starts_with("glPixelStore"))
                return choices_.among(parameter.enumerants);
            break;
        case Kind::name:
            if (!is_wild_) return choices_.below(kNamesInUse);
            break;
        default: break;
    }
    // Drawing two thousand million vertices is allowed too.
    const bool is_work = parameter.name == "count" && mentions(command_, {"DrawArrays"});
    if (is_wild_ && !is_work && choices_.one_in(2)) return choices_.wild();
    const int32_t number = choices_.small();
    return reads_client_arrays_ ? std::abs(number) : number;
}

const GLchar* Arguments::text(const Parameter& parameter) {
    const std::string_view chosen = parameter.name == "string"
                                        ? choices_.among(shader_sources()).text
                                        : choices_.one_of({"position", "color", "image", "values", "values[1]", "Block",
                                                           "uv", "gl_Position", "", "values["});
    auto* copy = static_cast<GLchar*>(input());
    *std::copy(chosen.begin(), chosen.end(), copy) = 0;
    return copy;
}

// Vertex arrays go on pointing here, so it is never freed.
void* Arguments::input() {
    static std::byte* const memory = client_memory();
    return memory + inputs_used_++ % kInputs * kInputSpacing;
}

void* Arguments::output() {
    static std::byte* const memory = client_memory();
    return memory;
}

}  // namespace rastrum::test

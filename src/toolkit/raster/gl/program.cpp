#include "toolkit/raster/gl/program.h"

#include <algorithm>
#include <array>

#include "toolkit/support/check.h"

namespace rastrum::raster {
namespace {

struct ShaderFile {
    std::string_view name, text;
};
constexpr ShaderFile kShaderFiles[] = {
#include "raster_shaders.inc"
};

void append_shader_file(std::string_view name, std::string& source) {
    const auto* file = std::ranges::find(kShaderFiles, name, &ShaderFile::name);
    if (file == std::end(kShaderFiles)) detail::fail({"there is no shader ", name});
    constexpr std::string_view kInclude = "#include \"";
    std::string_view rest = file->text;
    for (size_t at = rest.find(kInclude); at != std::string_view::npos; at = rest.find(kInclude)) {
        const size_t start = at + kInclude.size(), end = rest.find('"', start);
        source += rest.substr(0, at);
        append_shader_file(rest.substr(start, end - start), source);
        rest.remove_prefix(end + 1);
    }
    source += rest;
}

void attach_shader(GLuint program, GLenum stage, std::string_view name, const Defines& defines) {
    std::string source = "#version 330 core\n" + defines.text();
    append_shader_file(name, source);
    const char* text = source.c_str();
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 1, &text, nullptr);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);  // It lasts as long as the program.

    GLint compiled = GL_FALSE;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) return;
    std::array<char, 1024> log{};
    gl->GetShaderInfoLog(shader, log.size(), nullptr, log.data());
    detail::fail({"the OpenGL driver cannot compile ", name, ": ", log.data()});
}

}  // namespace

Defines& Defines::flag(std::string_view name, bool on) { return on ? value(name, "1") : *this; }

Defines& Defines::value(std::string_view name, std::string_view text) {
    text_.append("#define ").append(name).append(" ").append(text).append("\n");
    return *this;
}

Program::Program(const ShaderNames& shaders, const Defines& defines) : name_(gl->CreateProgram()) {
    attach_shader(name_, GL_VERTEX_SHADER, shaders.vertex, defines);
    if (!shaders.geometry.empty()) attach_shader(name_, GL_GEOMETRY_SHADER, shaders.geometry, defines);
    attach_shader(name_, GL_FRAGMENT_SHADER, shaders.fragment, defines);
    gl->LinkProgram(name_);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked) return;
    std::array<char, 1024> log{};
    gl->GetProgramInfoLog(name_, log.size(), nullptr, log.data());
    detail::fail({"the OpenGL driver cannot link ", shaders.fragment, ": ", log.data()});
}

Program::Uniform& Program::find(const std::string& name) {
    const auto [entry, is_new] = uniforms_.try_emplace(name);
    if (is_new) entry->second.location = gl->GetUniformLocation(name_, name.c_str());
    return entry->second;
}

void Program::set(const std::string& name, int value) { gl->Uniform1i(find(name).location, value); }

void Program::set(const std::string& name, double value) { gl->Uniform1f(find(name).location, float(value)); }

void Program::set(const std::string& name, Vec2 value) {
    const glm::vec2 floats(value);
    gl->Uniform2fv(find(name).location, 1, &floats.x);
}

void Program::set(const std::string& name, Vec3 value) {
    const glm::vec3 floats(value);
    gl->Uniform3fv(find(name).location, 1, &floats.x);
}

void Program::set(const std::string& name, Vec4 value) {
    const glm::vec4 floats(value);
    set(name, std::span(&floats, 1));
}

void Program::set(const std::string& name, const Mat3& value) {
    const glm::mat3 floats(value);
    gl->UniformMatrix3fv(find(name).location, 1, GL_FALSE, &floats[0].x);
}

void Program::set(const std::string& name, const Mat4& value) {
    const glm::mat4 floats(value);
    gl->UniformMatrix4fv(find(name).location, 1, GL_FALSE, &floats[0].x);
}

void Program::set(const std::string& name, std::span<const glm::vec4> values) {
    if (!values.empty()) gl->Uniform4fv(find(name).location, GLsizei(values.size()), &values[0].x);
}

// Unit 0 is left for making and changing textures.
void Program::set(const std::string& name, const GlTexture& texture, const GlSampler* sampler) {
    Uniform& uniform = find(name);
    if (uniform.location < 0) return;
    if (uniform.unit == 0) gl->Uniform1i(uniform.location, uniform.unit = ++units_);
    gl->ActiveTexture(GL_TEXTURE0 + uniform.unit);
    texture.bind();
    gl->BindSampler(uniform.unit, sampler ? sampler->name() : 0);
    gl->ActiveTexture(GL_TEXTURE0);
}

Program& Programs::use(const ShaderNames& shaders, const Defines& defines) {
    const std::string key =
        std::string(shaders.vertex).append(shaders.geometry).append(shaders.fragment).append(defines.text());
    Program& program = programs_.try_emplace(key, shaders, defines).first->second;
    program.use();
    return program;
}

void Programs::cover_target() const {
    gl->Disable(GL_CULL_FACE);
    gl->BindVertexArray(no_vertices_.name());
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace rastrum::raster

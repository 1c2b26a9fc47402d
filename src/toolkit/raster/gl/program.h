#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "rastrum/vector.h"
#include "toolkit/raster/gl/objects.h"

namespace rastrum::raster {

// The macros that specialise a shader.
class Defines {
public:
    Defines& flag(std::string_view name, bool on = true);
    Defines& value(std::string_view name, std::string_view text);
    Defines& value(std::string_view name, size_t number) { return value(name, std::to_string(number)); }
    const std::string& text() const { return text_; }

private:
    std::string text_;
};

// Files in shaders/, in which a line `#include "NAME"` stands for another.
struct ShaderNames {
    std::string_view vertex, fragment, geometry;
};

// A linked program. Its setters need it to be in use, and ignore a name that this variant does not have.
class Program {
public:
    Program(const ShaderNames& shaders, const Defines& defines);
    ~Program() { gl->DeleteProgram(name_); }
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    void use() const { gl->UseProgram(name_); }
    void set(const std::string& name, int value);
    void set(const std::string& name, double value);
    void set(const std::string& name, Vec2 value);
    void set(const std::string& name, Vec3 value);
    void set(const std::string& name, Vec4 value);
    void set(const std::string& name, const Mat3& value);
    void set(const std::string& name, const Mat4& value);
    void set(const std::string& name, std::span<const glm::vec4> values);
    // Units are shared between programs, so this lasts until another is used.
    void set(const std::string& name, const GlTexture& texture, const GlSampler* sampler = nullptr);

private:
    struct Uniform {
        GLint location = -1, unit = 0;
    };
    Uniform& find(const std::string& name);

    GLuint name_;
    std::unordered_map<std::string, Uniform> uniforms_;
    int units_ = 0;
};

// Compiles each variant once.
class Programs {
public:
    Program& use(const ShaderNames& shaders, const Defines& defines);
    // Draws over the whole viewport, with a program that starts with cover.vert.
    void cover_target() const;

private:
    std::map<std::string, Program> programs_;
    VertexArray no_vertices_;
};

}  // namespace rastrum::raster

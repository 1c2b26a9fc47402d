#include "gl/program/building.h"

#include "gl/context.h"
#include "gl/program/executable.h"
#include "gl/recent_cache.h"

namespace rastrum::gl {
namespace {

// Costs are in bytes of source. Trees and code take some tens of times as much memory.
constexpr size_t kSourceBudget = size_t{1} << 20, kCostOfAnyShader = size_t{4} << 10;

struct Linked {
    std::vector<std::shared_ptr<const glsl::Shader>> shaders;  // The key has their addresses, so they must live.
    std::shared_ptr<const Executable> original;                // Null if the link failed.
    std::string log;
};

template <class Result>
RecentCache<Result>& built_lately() {
    static auto& cache = *new RecentCache<Result>(kSourceBudget);
    return cache;
}

glsl::Stage stage_of_type(GLenum type) {
    if (type == GL_VERTEX_SHADER) return glsl::Stage::vertex;
    return type == GL_FRAGMENT_SHADER ? glsl::Stage::fragment : glsl::Stage::geometry;
}

// Every list and name has its length, so that no two requests give the same bytes.
std::string link_key(const Context& context, const ProgramObject& program) {
    std::string key;
    const auto add = [&](const auto&... values) { (key.append(key_bytes(values)), ...); };
    const auto add_name = [&](const std::string& name) { add(name.size()), key += name; };
    const glsl::LinkOptions& options = program.options;
    add(context.profile.api, options.separate_feedback, program.shaders.size(), options.attributes.size(),
        options.outputs.size());
    for (const auto& shader : program.shaders) add(uintptr_t(shader->compiled.get()));
    for (const auto* bindings : {&options.attributes, &options.outputs}) {
        for (const glsl::Binding& binding : *bindings) add(binding.location, binding.index), add_name(binding.name);
    }
    for (const std::string& varying : options.feedback_varyings) add_name(varying);
    return key;
}

Linked link_afresh(const Context& context, const ProgramObject& program) {
    Linked linked;
    for (const auto& shader : program.shaders) linked.shaders.push_back(shader->compiled);
    // In the compatibility profile, a program with no shaders is all fixed function.
    glsl::LinkResult result = program.shaders.empty() && context.profile.is_compatibility()
                                  ? glsl::LinkResult{std::make_shared<glsl::Program>()}
                                  : glsl::link(linked.shaders, program.options);
    if (result.program) linked.original = Executable::create(result.program);
    linked.log = result.program && !linked.original ? "error: transform feedback has too few varyings to spare\n"
                                                    : std::move(result.log);
    return linked;
}

}  // namespace

// The compiler's options follow from the API.
void compile_shader_object(const Context& context, ShaderObject& shader) {
    const std::string key = std::string(key_bytes(context.profile.api)).append(key_bytes(shader.type)) + shader.source;
    const size_t cost = kCostOfAnyShader + shader.source.size();
    glsl::CompileResult result{nullptr, "error: the shader has been given no source\n"};
    if (shader.has_source) {
        result = built_lately<glsl::CompileResult>().get(key, cost, [&] {
            return glsl::compile(stage_of_type(shader.type), shader.source, compiler_options(context));
        });
    }
    shader.compiled = std::move(result.shader);
    shader.log = std::move(result.log);
    shader.cost = cost;
}

void link_program_object(const Context& context, ProgramObject& program) {
    const std::string key = link_key(context, program);
    size_t cost = kCostOfAnyShader + key.size();
    for (const auto& shader : program.shaders) cost += shader->cost;
    Linked linked = built_lately<Linked>().get(key, cost, [&] { return link_afresh(context, program); });
    program.executable = linked.original ? linked.original->duplicate() : nullptr;
    program.log = std::move(linked.log);
}

void apply_release_shader_compiler(Context&) {
    built_lately<Linked>().clear();
    built_lately<glsl::CompileResult>().clear();
}

}  // namespace rastrum::gl

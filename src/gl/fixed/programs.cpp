#include "gl/fixed/programs.h"

#include <algorithm>

#include "gl/fixed/shaders.h"
#include "gl/recent_cache.h"
#include "stages/shader_usage.h"

namespace rastrum::gl {
namespace {

// Contexts keep what they are drawing with.
template <class Program, class Key>
std::shared_ptr<const Program> find_cached(const Key& key) {
    constexpr size_t kCapacity = 512;
    static auto& cache = *new RecentCache<std::shared_ptr<const Program>>(kCapacity);
    return cache.get(key_bytes(key), 1, [&] { return std::make_shared<const Program>(key); });
}

// A shader asks for its uniforms in the same order each time, so every emission finds the same layout.
template <class Shader, class Key>
Shader make_shader(const Key& key) {
    return [key](auto& invocation) {
        UniformLayout layout;
        emit_shader(key, layout, invocation);
    };
}

}  // namespace

FixedVertexProgram::FixedVertexProgram(const VertexKey& shader_key) : key(shader_key) {
    attributes = attributes_of_fixed_function(
        stages::find_usage([&](stages::VertexInvocation& probe) { emit_shader(key, uniforms, probe); }).attributes);
    vertex = engine::make_vertex_program(make_shader<stages::VertexShader>(key));
}

FixedFragmentProgram::FixedFragmentProgram(const FragmentKey& shader_key) : key(shader_key) {
    const stages::FragmentUsage usage =
        stages::find_usage([&](stages::FragmentInvocation& probe) { emit_shader(key, uniforms, probe); });
    std::copy_n(usage.varyings.components.begin(), varyings.size(), varyings.begin());
    fragment = engine::make_fragment_program(make_shader<stages::FragmentShader>(key));
}

std::shared_ptr<const FixedVertexProgram> find_program(const VertexKey& key) {
    return find_cached<FixedVertexProgram>(key);
}
std::shared_ptr<const FixedFragmentProgram> find_program(const FragmentKey& key) {
    return find_cached<FixedFragmentProgram>(key);
}

}  // namespace rastrum::gl

// From source to machine code. The code of samplers and of the rest of the pipeline is not included.
#include <benchmark/benchmark.h>

#include <random>
#include <stdexcept>

#include "glsl/plain_host.h"
#include "glsl/program.h"
#include "glsl/text/diagnostics.h"
#include "jit/routine.h"

namespace rastrum::glsl {
namespace {

constexpr std::string_view kVertexShader = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 uv;

uniform mat4 model;
uniform mat4 view_projection;
uniform mat4 light_matrix;
uniform mat3 normal_matrix;

out Surface {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec2 uv;
    vec4 shadow;
} surface;

void main() {
    vec4 world = model * vec4(position, 1.0);
    surface.position = world.xyz;
    surface.normal = normalize(normal_matrix * normal);
    surface.tangent = vec4(normalize(mat3(model) * tangent.xyz), tangent.w);
    surface.uv = uv;
    surface.shadow = light_matrix * world;
    gl_Position = view_projection * world;
}
)";

constexpr std::string_view kFragmentShader = R"(#version 330 core
#define MAX_LIGHTS 8
const float PI = 3.14159265;

struct Light {
    vec3 position;
    vec3 color;
    float range;
};

uniform Light lights[MAX_LIGHTS];
uniform int light_count;
uniform vec3 eye;
uniform vec3 ambient;
uniform vec4 base_color;
uniform float roughness;
uniform float metallic;
uniform sampler2D color_map;
uniform sampler2D normal_map;
uniform sampler2DShadow shadow_map;

in Surface {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec2 uv;
    vec4 shadow;
} surface;

out vec4 result;

vec3 surface_normal() {
    vec3 n = normalize(gl_FrontFacing ? surface.normal : -surface.normal);
    vec3 t = normalize(surface.tangent.xyz);
    vec3 bump = texture(normal_map, surface.uv).xyz * 2.0 - 1.0;
    return normalize(mat3(t, cross(n, t) * surface.tangent.w, n) * bump);
}

float distribution(float n_h, float alpha) {
    float d = n_h * n_h * (alpha * alpha - 1.0) + 1.0;
    return alpha * alpha / (PI * d * d);
}

float visibility(float n_x, float k) {
    return 1.0 / (n_x * (1.0 - k) + k);
}

// Cook and Torrance's model.
vec3 shade(Light light, vec3 n, vec3 v, vec3 albedo) {
    vec3 to_light = light.position - surface.position;
    float fade = clamp(1.0 - length(to_light) / light.range, 0.0, 1.0);
    vec3 l = normalize(to_light);
    float n_l = dot(n, l);
    if (n_l <= 0.0) return vec3(0.0);
    vec3 h = normalize(l + v);
    float alpha = roughness * roughness;
    vec3 f0 = mix(vec3(0.04), albedo, metallic);
    vec3 fresnel = f0 + (1.0 - f0) * pow(1.0 - max(dot(v, h), 0.0), 5.0);
    float g = visibility(n_l, alpha / 2.0) * visibility(max(dot(n, v), 0.0), alpha / 2.0);
    vec3 specular = fresnel * distribution(max(dot(n, h), 0.0), alpha) * g / 4.0;
    return ((1.0 - fresnel) * (1.0 - metallic) * albedo / PI + specular) * light.color * n_l * fade;
}

void main() {
    vec4 albedo = base_color * texture(color_map, surface.uv);
    if (albedo.a < 0.1) discard;
    vec3 n = surface_normal();
    vec3 v = normalize(eye - surface.position);
    vec3 color = vec3(0.0);
    for (int i = 0; i < light_count; ++i) color += shade(lights[i], n, v, albedo.rgb);
    color = color * textureProj(shadow_map, surface.shadow) + ambient * albedo.rgb;
    result = vec4(pow(color / (color + 1.0), vec3(1.0 / 2.2)), albedo.a);
}
)";

std::shared_ptr<const Program> link_pair(std::string_view vertex, std::string_view fragment) {
    const CompileResult first = compile(Stage::vertex, vertex, {}), second = compile(Stage::fragment, fragment, {});
    const LinkResult result = link(std::array{first.shader, second.shader}, {});
    if (!result.program) throw std::runtime_error(first.log + second.log + result.log);
    return result.program;
}

void make_machine_code(const Program& program) {
    for (const std::optional<LinkedStage>& stage : program.stages) {
        if (!stage) continue;
        benchmark::DoNotOptimize(jit::compile("shader", [&] {
            test::PlainHost host;
            lower(*stage, host);
        }));
    }
}

// Statements that all feed the result, one in eight behind a branch.
std::string long_shader(int64_t statements) {
    std::mt19937 random(1);
    std::string text = "#version 330\nout uvec4 result;\nvoid main() {\n";
    for (int i = 0; i < 8; ++i) text += join("uint v", i, " = uint(gl_FragCoord.x) + ", i, "u;\n");
    for (int64_t i = 0; i < statements; ++i) {
        const int64_t from = (i + 7) % 8, shift = 1 + random() % 15;
        if (random() % 8 == 0) text += join("if ((v", from, " & 4u) != 0u) ");
        text += join("v", i % 8, " += (v", from, " >> ", shift, ") ^ ", random(), "u;\n");
    }
    return text + "result = uvec4(v0, v1, v2, v3) ^ uvec4(v4, v5, v6, v7);\n}\n";
}

void typical_pair_to_program(benchmark::State& state) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(link_pair(kVertexShader, kFragmentShader));
}

void typical_pair_to_machine_code(benchmark::State& state) {
    while (state.KeepRunning()) make_machine_code(*link_pair(kVertexShader, kFragmentShader));
}

void statements_to_machine_code(benchmark::State& state) {
    const std::string text = long_shader(state.range(0));
    while (state.KeepRunning()) make_machine_code(*link_pair("#version 330\nvoid main() {}", text));
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(typical_pair_to_program)->Unit(benchmark::kMicrosecond);
BENCHMARK(typical_pair_to_machine_code)->Unit(benchmark::kMicrosecond);
BENCHMARK(statements_to_machine_code)->Arg(200)->Arg(2000)->Arg(20000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace rastrum::glsl

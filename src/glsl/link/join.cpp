// The shaders of one stage become one.
#include <algorithm>

#include "glsl/builtins/variables.h"
#include "glsl/link/linker.h"

namespace rastrum::glsl {
namespace {

void add_globals(JoinedStage& stage, Unit& unit) {
    const Shader& shader = *unit.shader;
    unit.globals.assign(shader.variables.size(), -1);
    for (const Variable* variable : shader.variables) {
        if (variable->storage == Storage::local && !(variable->is_constant && variable->usage.indexed)) continue;
        unit.globals[variable->id] = static_cast<int>(
            stage.globals.add({.variable = variable, .type = variable->type, .usage = variable->usage}));
    }
    for (const Block* block : shader.blocks) {
        JoinedBlock joined{block, block->length, block->max_index};
        for (const Variable* member : block->members) joined.members.push_back(unit.globals[member->id]);
        stage.globals.add(joined);
    }
}

void join_per_vertex(PerVertex& joined, const PerVertex& other) {
    if (conflict(joined, other)) fail_link("shaders of one stage declare gl_PerVertex in different ways");
    if (other.redeclared || other.used) joined = other;
}

template <class T>
void join_setting(T& joined, T other, T unset, const char* what) {
    if (other == unset) return;
    if (joined != unset && joined != other) fail_link("the geometry shaders declare different ", what);
    joined = other;
}

void join_geometry_layout(const JoinedStage& stage, GeometryLayout& layout) {
    for (const Unit& unit : stage.units) {
        const GeometryLayout& other = unit.shader->geometry;
        join_setting(layout.input, other.input, Primitive::none, "input primitives");
        join_setting(layout.output, other.output, Primitive::none, "output primitives");
        join_setting(layout.max_vertices, other.max_vertices, -1, "values of max_vertices");
    }
    if (layout.input == Primitive::none) fail_link("no geometry shader declares its input primitive");
    if (layout.output == Primitive::none) fail_link("no geometry shader declares its output primitive");
    if (layout.max_vertices < 0) fail_link("no geometry shader declares max_vertices");
}

void size_to_primitive(std::string_view name, uint32_t& length, int max_index, uint32_t vertices) {
    if ((length != Type::kUnsized && length != vertices) || max_index >= static_cast<int>(vertices)) {
        fail_link("input ", Quoted{name}, " does not fit a primitive of ", vertices, " vertices");
    }
    length = vertices;
}

void size_geometry_inputs(JoinedStage& stage, uint32_t vertices) {
    for (Global& global : stage.globals.list) {
        const Variable& variable = *global.variable;
        if (variable.storage != Storage::input || variable.block || variable.builtin) continue;
        size_to_primitive(variable.name, global.type.length, global.usage.max_index, vertices);
    }
    for (JoinedBlock& block : stage.globals.blocks) {
        if (block.declaration->storage == Storage::input)
            size_to_primitive(block.declaration->instance, block.length, block.max_index, vertices);
    }
}

// If one shader redeclares gl_FragCoord, all that use it must do so, and alike.
FragCoordLayout join_frag_coord(const JoinedStage& stage) {
    const auto uses_it = [](const Variable* variable) {
        return variable->name == "gl_FragCoord" && variable->usage.referenced;
    };
    const Shader* first = nullptr;
    for (const Unit& unit : stage.units) {
        const Shader& shader = *unit.shader;
        if (!shader.frag_coord && std::ranges::none_of(shader.variables, uses_it)) continue;
        if (!first) first = &shader;
        if (first->frag_coord != shader.frag_coord)
            fail_link("the fragment shaders declare gl_FragCoord in different ways");
    }
    return first ? first->frag_coord.value_or(FragCoordLayout{}) : FragCoordLayout{};
}

void settle_sizes(JoinedStage& stage) {
    for (JoinedBlock& block : stage.globals.blocks) {
        if (block.length == Type::kUnsized) block.length = std::max(block.max_index + 1, 1);
    }
    uint64_t total = 0;
    for (Global& global : stage.globals.list) {
        const Variable& variable = *global.variable;
        // Uniforms wait for the other stages.
        if (variable.storage == Storage::uniform) continue;
        settle_size(global);
        if (variable.block) global.instances = stage.globals.find_block(variable.block->name, variable.storage)->length;
        total += uint64_t{global.type.components()} * std::max(global.instances, 1U);
    }
    if (total > kMaxOperations)
        fail_link("the globals of the ", stage.stage, " have more than ", kMaxOperations, " components");
}

void check_builtin_outputs(const JoinedStage& stage) {
    const auto writes = [&](std::string_view name) {
        const Global* global = stage.builtin(name);
        return global && global->usage.writes > 0;
    };
    if (stage.stage == Stage::vertex && !stage.es && stage.version < 140 && !writes("gl_Position")) {
        fail_link("before GLSL 1.40, a vertex shader must write gl_Position");
    }
    if (writes("gl_ClipVertex") && writes("gl_ClipDistance"))
        fail_link("the ", stage.stage, " writes both gl_ClipVertex and gl_ClipDistance");
    if (writes("gl_FragColor") && writes("gl_FragData"))
        fail_link("the fragment shaders write both gl_FragColor and gl_FragData");
}

}  // namespace

bool conflict(const PerVertex& a, const PerVertex& b) {
    return (a.redeclared || a.used) && (b.redeclared || b.used) && a.members != b.members;
}

void join_stage(JoinedStage& stage, Program& program) {
    for (Unit& unit : stage.units) {
        stage.version = std::max(stage.version, unit.shader->language.version);
        stage.all_invariant |= unit.shader->language.all_invariant;
        add_globals(stage, unit);
        join_per_vertex(stage.per_vertex_in, unit.shader->per_vertex_in);
        join_per_vertex(stage.per_vertex_out, unit.shader->per_vertex_out);
    }
    join_functions(stage);
    if (stage.stage == Stage::geometry) {
        join_geometry_layout(stage, program.geometry);
        size_geometry_inputs(stage, vertex_count(program.geometry.input));
    }
    if (stage.stage == Stage::fragment) program.frag_coord = join_frag_coord(stage);
    settle_sizes(stage);
    check_builtin_outputs(stage);
}

}  // namespace rastrum::glsl

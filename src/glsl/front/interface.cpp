// What may enter and leave each stage: GLSL 3.30 §4.3.4 and §4.3.6, and their forerunners.
#include "glsl/front/declarations.h"

namespace rastrum::glsl {
namespace {

bool has_integers(const Type& type) { return type.contains(Base::int32) || type.contains(Base::uint32); }

void check_attribute_type(const Context& c, const Variable& variable) {
    if (variable.type.structure) fail(variable.at, "a vertex shader's input cannot be a structure");
    if (variable.type.is_array()) c.require({150}, variable.at, "an array as a vertex shader's input");
}

void check_color_type(const Variable& variable) {
    if (variable.type.structure || variable.type.columns > 1) {
        fail(variable.at, "a fragment shader's output cannot be ", variable.type);
    }
}

void check_varying_type(const Context& c, const Variable& variable) {
    const Type& type = variable.type;
    if (type.structure) c.require({150, 300}, variable.at, "a structure that passes between stages");
    if (type.structure && c.language.es && (type.contains_array() || type.structure->nesting > 1)) {
        fail(variable.at,
             "in GLSL ES, a structure between stages can neither be nor hold an array, nor hold a structure");
    }
    const bool is_interpolated = c.language.stage == Stage::fragment || c.language.es;
    if (is_interpolated && has_integers(type) && variable.interpolation != Interpolation::flat) {
        fail(variable.at, Quoted{variable.name}, " holds integers, so it must be flat");
    }
}

void resize_to_primitive(Location at, std::string_view name, uint32_t& length, int max_index, uint32_t vertices) {
    if (max_index >= static_cast<int>(vertices)) {
        fail(at, "element ", max_index, " of ", Quoted{name}, " was used, but the primitive has ", vertices,
             " vertices");
    }
    length = vertices;
}

}  // namespace

void check_interface(const Context& c, const Qualifiers& qualifiers, const Variable& variable) {
    const bool is_input = variable.storage == Storage::input, is_output = variable.storage == Storage::output;
    const bool is_attribute = is_input && c.language.stage == Stage::vertex;
    const bool is_color = is_output && c.language.stage == Stage::fragment;
    const bool is_varying = (is_input || is_output) && !is_attribute && !is_color;
    if ((qualifiers.interpolation || qualifiers.centroid) && !is_varying) {
        fail(qualifiers.at, Quoted{variable.name}, " is not interpolated, so it cannot have this qualifier");
    }
    if (qualifiers.interpolation && qualifiers.storage == Tok::kw_varying) {
        fail(qualifiers.at, "an interpolation qualifier goes with 'in' or 'out', not 'varying'");
    }
    if (!is_input && !is_output) return;
    if (variable.type.contains(Base::boolean)) fail(variable.at, "an input or an output cannot hold 'bool'");
    if (has_integers(variable.type)) c.require(kSince130, variable.at, "an integer input or output");
    if (is_attribute) check_attribute_type(c, variable);
    if (is_color) check_color_type(variable);
    if (is_varying) check_varying_type(c, variable);
}

void size_geometry_input(Context& c, Location at, std::string_view name, uint32_t& length) {
    if (c.language.stage != Stage::geometry) return;
    if (length == 0) fail(at, Quoted{name}, " is an input of a geometry shader, so it must be an array");
    if (length == Type::kUnsized) {
        if (c.shader.geometry.input != Primitive::none) length = c.input_vertices;
        return;
    }
    if (c.input_vertices != 0 && length != c.input_vertices) {
        fail(at, Quoted{name}, " has size ", length, ", but the input primitive has ", c.input_vertices, " vertices");
    }
    c.input_vertices = length;
}

void set_input_primitive(Context& c, Location at, Primitive primitive) {
    const uint32_t vertices = vertex_count(primitive);
    if (vertices == 0) fail(at, "the input primitive must be points, lines or triangles, with or without adjacency");
    if (c.input_vertices != 0 && c.input_vertices != vertices) {
        fail(at, "this primitive has ", vertices, " vertices, but earlier declarations say ", c.input_vertices);
    }
    if (c.shader.geometry.input == primitive) return;
    c.shader.geometry.input = primitive;
    c.input_vertices = vertices;
    for (Variable* variable : c.shader.variables) {
        if (variable->storage != Storage::input || variable->block || variable->builtin) continue;
        resize_to_primitive(at, variable->name, variable->type.length, variable->usage.max_index, vertices);
    }
    for (Block* block : c.shader.blocks) {
        if (block->storage == Storage::input)
            resize_to_primitive(at, block->instance, block->length, block->max_index, vertices);
    }
}

}  // namespace rastrum::glsl

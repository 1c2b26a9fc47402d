#include "glsl/front/builtin_symbols.h"

#include <vector>

#include "glsl/builtins/variables.h"
#include "glsl/front/declarations.h"

namespace rastrum::glsl {
namespace {

// Built-in names lie outside every scope, so nothing ever removes them.
void bind(Context& c, Name* name, const Symbol& symbol) { name->symbol = c.arena.make<Symbol>(symbol); }

Variable* make_builtin(Context& c, const BuiltinVariable& row, Storage storage) {
    Type type = row.type;
    if (!row.structure.empty())
        type = {.base = Base::structure, .structure = c.lookup(c.names.intern(row.structure))->structure};
    if (row.length && !type.is_unsized()) type.length = c.limits.*row.length;
    Variable* variable = c.make_variable(row.name, type, storage, c.tokens.peek().at);
    variable->builtin = &row;
    return variable;
}

Variable* make_constant(Context& c, const BuiltinConstant& row) {
    Variable* variable = c.make_variable(row.name, kInt, Storage::global, c.tokens.peek().at);
    variable->read_only = variable->is_constant = true;
    variable->value = {c.arena.make<uint32_t>(static_cast<uint32_t>(c.limits.*row.limit / row.divisor)), 1};
    return variable;
}

Block* make_geometry_inputs(Context& c) {
    auto* block = c.arena.make<Block>("gl_PerVertex", "gl_in", Storage::input, Packing::shared, Type::kUnsized);
    size_geometry_input(c, c.tokens.peek().at, block->instance, block->length);
    std::vector<Variable*> members;
    for (const BuiltinVariable& row : builtin_variables()) {
        if (!row.is_per_vertex() || !c.language.has(row.since)) continue;
        members.push_back(make_builtin(c, row, Storage::input));
        members.back()->block = block;
    }
    block->members = c.arena.copy(members);
    c.shader.blocks.push_back(block);
    return block;
}

}  // namespace

void declare_builtin(Context& c, Name* name) {
    if (const BuiltinVariable* row = find_builtin_variable(c.language, name->text)) {
        bind(c, name, {.variable = make_builtin(c, *row, row->storage)});
    } else if (const BuiltinConstant* constant = find_builtin_constant(c.language, name->text)) {
        bind(c, name, {.variable = make_constant(c, *constant)});
    } else if (const BuiltinStruct* structure = find_builtin_struct(c.language, name->text)) {
        bind(c, name, {.kind = Symbol::Kind::type, .structure = c.arena.make<Struct>(name->text, structure->fields)});
    } else if (name->text == "gl_in" && c.language.stage == Stage::geometry) {
        bind(c, name, {.kind = Symbol::Kind::block_instance, .block = make_geometry_inputs(c)});
    }
}

}  // namespace rastrum::glsl

// Declarations and redeclarations of variables.
#include <algorithm>

#include "glsl/builtins/variables.h"
#include "glsl/front/declarations.h"
#include "glsl/front/expressions.h"

namespace rastrum::glsl {
namespace {

void check_invariant(const Context& c, Location at, const Variable& variable) {
    const bool in_fragment = c.language.stage == Stage::fragment;
    const bool valid_input =
        variable.storage == Storage::input && c.language.stage != Stage::vertex && !c.language.is_es3();
    const bool valid_output = variable.storage == Storage::output && (!in_fragment || c.language.has({130, 100}));
    if (!valid_input && !valid_output)
        fail(at, Quoted{variable.name}, " does not pass between stages, so it cannot be invariant");
    if (variable.usage.referenced) fail(at, Quoted{variable.name}, " is made invariant after it was used");
}

void check_variable_layout(const Context& c, const Qualifiers& qualifiers, const Variable& variable) {
    const Layout& layout = qualifiers.layout;
    const bool is_attribute = c.language.stage == Stage::vertex && qualifiers.storage == Tok::kw_in;
    const bool is_color = c.language.stage == Stage::fragment && variable.storage == Storage::output;
    if (layout.has_geometry_part()) fail(qualifiers.at, "this layout cannot qualify a variable");
    if (layout.packing || (layout.has_block_part() && !(variable.block && variable.storage == Storage::uniform))) {
        fail(qualifiers.at, "this layout is for uniform blocks");
    }
    if (layout.has_frag_coord_part() && variable.name != "gl_FragCoord")
        fail(qualifiers.at, "this layout is for gl_FragCoord");
    if (layout.location && !is_attribute && !is_color)
        fail(qualifiers.at, "only a vertex shader's 'in' and a fragment shader's 'out' take a location");
    if (layout.index && (!is_color || !layout.location || *layout.index > 1)) {
        fail(qualifiers.at, "an index is 0 or 1, and goes with the location of a fragment output");
    }
}

void resize_array(Context& c, const Declarator& declarator, Variable& variable) {
    const auto& [name, type] = declarator;
    if (!variable.type.is_unsized() || !type.is_array() || type.element() != variable.type.element()) {
        fail(name.at, name, " is already declared as ", variable.type);
    }
    if (type.is_unsized()) return;
    if (variable.usage.max_index >= static_cast<int>(type.length)) {
        fail(name.at, "element ", variable.usage.max_index, " of ", name, " was used before, so its size is too small");
    }
    if (variable.builtin && static_cast<int>(type.length) > c.limits.*variable.builtin->length) {
        fail(name.at, name, " can have at most ", c.limits.*variable.builtin->length, " elements");
    }
    c.charge(name.at, type.components());
    variable.type = type;
}

void redeclare_frag_coord(Context& c, const Qualifiers& qualifiers, const Variable& variable) {
    c.require({150, kNever, Extension::arb_fragment_coord_conventions}, qualifiers.at, "redeclaring gl_FragCoord");
    std::optional<FragCoordLayout>& layout = c.shader.frag_coord;
    if (!layout && variable.usage.referenced) fail(qualifiers.at, "gl_FragCoord is redeclared after it was used");
    if (layout && layout != qualifiers.layout.frag_coord)
        fail(qualifiers.at, "gl_FragCoord was redeclared with another layout");
    layout = qualifiers.layout.frag_coord;
}

// Outside a block, only a few built-in variables can be redeclared, each for its own purpose.
void redeclare_global_builtin(Context& c, const Qualifiers& qualifiers, const Declarator& declarator,
                              Variable& variable) {
    const Token& name = declarator.name;
    if (storage_of(c, qualifiers) != variable.storage)
        fail(name.at, name, " is redeclared with another storage qualifier");
    if (variable.builtin->is_per_vertex() && c.shader.per_vertex_out.redeclared) {
        fail(name.at, name, " is redeclared after gl_PerVertex was");
    }
    if (variable.builtin->semantic == Semantic::frag_coord) {
        redeclare_frag_coord(c, qualifiers, variable);
    } else if (!variable.type.is_unsized() && !(variable.builtin->is_color() && c.language.has({130}))) {
        fail(name.at, name, " cannot be redeclared");
    }
    redeclare_builtin(c, qualifiers, declarator, variable);
}

Variable* find_redeclared(Context& c, const Token& name) {
    const Symbol* symbol = c.lookup(name.name);
    if (!symbol || !symbol->variable) return nullptr;
    Variable* variable = symbol->variable;
    if (variable->builtin) return c.at_global_scope() ? variable : nullptr;
    return c.scopes.declared_here(name.name) && variable->type.is_unsized() ? variable : nullptr;
}

void check_initializer(Context& c, const Variable& variable, const Expr& initializer) {
    const Quoted name{variable.name};
    const Location at = initializer.at;
    if (variable.storage == Storage::input || variable.storage == Storage::output ||
        variable.type.contains(Base::sampler)) {
        fail(at, name, " cannot have an initializer");
    }
    if (variable.storage == Storage::uniform) c.require({120}, at, "initializing a uniform");
    if (variable.type.is_array()) c.require(kSince120, at, "initializing an array");
    if (initializer.type != variable.type || variable.type.is_unsized()) {
        fail(at, "cannot initialize ", name, ", of type ", variable.type, ", with ", initializer.type);
    }
    const bool needs_constant = variable.read_only || (variable.storage == Storage::global && c.language.es);
    if (needs_constant && (!initializer.is_constant || (initializer.has_comma && c.language.is_es3()))) {
        fail(at, "the initializer of ", name, " must be a constant expression");
    }
}

// Gives the expression that is left to run, if any.
Expr* initialize(Context& c, Variable& variable, Expr* initializer) {
    initializer = convert(c, initializer, variable.type);
    check_initializer(c, variable, *initializer);
    variable.has_initializer = true;
    if (!initializer->is_constant || (variable.storage == Storage::local && !variable.read_only)) return initializer;
    variable.value = fold_constant(*initializer, c.arena);
    variable.is_constant = variable.read_only && variable.storage != Storage::uniform;
    return nullptr;
}

Variable* add_variable(Context& c, const Qualifiers& qualifiers, const Declarator& declarator) {
    const auto& [name, type] = declarator;
    Variable* variable = c.make_variable(name.name->text, type, storage_of(c, qualifiers), name.at);
    c.declare(name, {.variable = variable});
    variable->read_only |= qualifiers.is_const;
    apply_qualifiers(c, qualifiers, *variable);
    if (type.contains(Base::sampler) && variable->storage != Storage::uniform)
        fail(name.at, "sampler ", name, " must be a uniform");
    if (type.is_unsized() && c.language.es) fail(name.at, "array ", name, " needs a size");
    return variable;
}

}  // namespace

void apply_qualifiers(const Context& c, const Qualifiers& qualifiers, Variable& variable) {
    check_variable_layout(c, qualifiers, variable);
    if (qualifiers.invariant) check_invariant(c, qualifiers.at, variable);
    variable.invariant |= qualifiers.invariant;
    variable.centroid = qualifiers.centroid;
    variable.interpolation = qualifiers.interpolation;
    variable.location = qualifiers.layout.location.value_or(-1);
    variable.index = qualifiers.layout.index.value_or(0);
    variable.precision = resolve_precision(c, qualifiers.at, qualifiers.precision, variable.type);
    check_interface(c, qualifiers, variable);
}

void redeclare_builtin(Context& c, const Qualifiers& qualifiers, const Declarator& declarator, Variable& variable) {
    if (declarator.type != variable.type) resize_array(c, declarator, variable);
    apply_qualifiers(c, qualifiers, variable);
    variable.redeclared = true;
}

Stmt* declare_variable(Context& c, const Qualifiers& qualifiers, Declarator declarator, Expr* initializer) {
    const Token& name = declarator.name;
    if (initializer && declarator.type.is_unsized() && initializer->type.is_array())
        declarator.type.length = initializer->type.length;
    if (qualifiers.is_const && !initializer) fail(name.at, "constant ", name, " needs an initializer");
    Variable* variable = find_redeclared(c, name);
    const bool is_new = variable == nullptr;
    if (is_new) {
        variable = add_variable(c, qualifiers, declarator);
    } else if (variable->builtin) {
        redeclare_global_builtin(c, qualifiers, declarator, *variable);
    } else if (storage_of(c, qualifiers) == variable->storage && !qualifiers.is_const) {
        resize_array(c, declarator, *variable);
    } else {
        fail(name.at, name, " is already declared in this scope");
    }
    if (variable->storage == Storage::input && !variable->builtin)
        size_geometry_input(c, name.at, name.text, variable->type.length);
    if (initializer) initializer = initialize(c, *variable, initializer);
    if (!initializer && (variable->is_constant || variable->storage != Storage::local || !is_new)) return nullptr;
    if (variable->storage == Storage::global) c.function->globals.push_back(variable);
    return c.arena.make<Stmt>(Stmt::Kind::declaration, initializer, variable);
}

Stmt* parse_variables(Context& c, const Qualifiers& qualifiers, const Type& type) {
    Stmt* first = nullptr;
    Stmt** end = &first;
    do {
        const Declarator declarator = parse_declarator(c, type);
        Expr* initializer = c.tokens.accept(Tok::assign) ? parse_assignment(c) : nullptr;
        end = append_list(end, declare_variable(c, qualifiers, declarator, initializer));
    } while (c.tokens.accept(Tok::comma));
    c.tokens.expect(Tok::semicolon, "';'");
    return first;
}

void parse_invariant_statement(Context& c) {
    do {
        const Token name = c.tokens.take_identifier();
        const Symbol* symbol = c.lookup(name.name);
        if (!symbol || !symbol->variable) fail(name.at, name, " is not declared");
        if (!c.at_global_scope()) fail(name.at, "'invariant' is allowed only outside functions");
        check_invariant(c, name.at, *symbol->variable);
        symbol->variable->invariant = true;
    } while (c.tokens.accept(Tok::comma));
    c.tokens.expect(Tok::semicolon, "';'");
}

}  // namespace rastrum::glsl

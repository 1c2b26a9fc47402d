#include "glsl/front/context.h"

#include <algorithm>

#include "glsl/front/builtin_symbols.h"

namespace rastrum::glsl {

Context::Context(Shader& output, std::string_view source, const Options& options, std::string& messages)
    : shader(output),
      arena(output.arena),
      language(output.language),
      limits(options.limits),
      log(messages),
      names(arena),
      tokens(source, options, output.language, arena, names, log),
      scopes(arena),
      function(&output.functions.emplace_back()) {
    function->defined = true;
}

void Context::charge(Location at, uint64_t operations) {
    cost += operations;
    if (cost > kMaxOperations) fail(at, "the shader has more than ", kMaxOperations, " operations");
    function->cost += static_cast<uint32_t>(operations);
}

void Context::refund(uint32_t operations) {
    cost -= operations;
    function->cost -= operations;
}

Expr* Context::make(Expr::Kind kind, Location at, const Type& type, std::span<Expr* const> operands) {
    Expr* expr = arena.make<Expr>(Expr{.kind = kind, .is_constant = true, .at = at, .type = type});
    expr->operands = arena.copy(operands);
    for (const Expr* operand : operands) {
        expr->is_constant &= operand->is_constant;
        expr->has_effects |= operand->has_effects;
        expr->has_comma |= operand->has_comma;
        // A chain such as a + b + c is lowered in a loop, so it can have any length.
        const bool chained = kind == Expr::Kind::binary && operand->kind == kind && operand == operands[0];
        expr->depth = std::max<uint16_t>(expr->depth, operand->depth + (chained ? 0 : 1));
    }
    if (expr->depth > kMaxNesting) fail(at, "expressions are nested more than ", kMaxNesting, " deep");
    function->depth = std::max<uint32_t>(function->depth, expr->depth + 2 * branch_depth);
    charge(at, type.components());
    return expr;
}

Expr* Context::literal(Location at, const Type& type, uint32_t bits) {
    Expr* expr = make(Expr::Kind::literal, at, type, {});
    expr->words = arena.make<uint32_t>(bits);
    return expr;
}

Variable* Context::make_variable(std::string_view name, const Type& type, Storage storage, Location at) {
    auto* variable = arena.make<Variable>(name, type, storage, at, static_cast<uint32_t>(shader.variables.size()));
    variable->read_only = storage == Storage::input || storage == Storage::uniform;
    variable->branch_depth = storage == Storage::local ? branch_depth : 0;
    shader.variables.push_back(variable);
    charge(at, type.components());
    return variable;
}

int64_t Context::constant_integer(const Expr* expr, const char* what) {
    if (!expr->type.is_scalar() || !expr->type.is_integer())
        fail(expr->at, what, " must be an integer, not ", expr->type);
    if (!expr->is_constant) fail(expr->at, what, " must be a constant expression");
    const uint32_t bits = fold_constant(*expr, arena)[0];
    return expr->type == kInt ? int64_t{static_cast<int32_t>(bits)} : int64_t{bits};
}

Symbol* Context::lookup(Name* name) {
    if (!name->symbol && name->text.starts_with("gl_")) declare_builtin(*this, name);
    return name->symbol;
}

void Context::declare(const Token& name, const Symbol& symbol) {
    check_not_reserved(name.at, name.text);
    // GLSL 1.10 keeps functions apart from variables.
    const bool may_share = language.version == 110 && symbol.kind == Symbol::Kind::variable;
    if (scopes.declared_here(name.name) || (name.name->functions && at_global_scope() && !may_share)) {
        fail(name.at, name, " is already declared in this scope");
    }
    scopes.declare(name.name, symbol);
}

void check_not_reserved(Location at, std::string_view name) {
    if (name.starts_with("gl_")) fail(at, "names that begin with 'gl_' are reserved: ", Quoted{name});
}

}  // namespace rastrum::glsl

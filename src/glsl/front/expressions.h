// Each function checks its operands by the rules of the language and makes the node.
#pragma once

#include <span>

#include "glsl/front/context.h"

namespace rastrum::glsl {

// parse_expression.cpp
Expr* parse_expression(Context& c);
Expr* parse_assignment(Context& c);
Expr* parse_conditional(Context& c);

// operators.cpp
// `expr` itself if it has the type or cannot be converted to it.
Expr* convert(Context& c, Expr* expr, const Type& to);
void check_condition(const Expr* condition);
// Checks that `target` can be written, and records that it is.
void note_write(Context& c, const Expr* target);
Expr* make_unary(Context& c, Location at, Tok op, Expr* operand);
Expr* make_increment(Context& c, Location at, Expr::Kind kind, Tok op, Expr* target);
Expr* make_binary(Context& c, Location at, Tok op, Expr* left, Expr* right);
Expr* make_assignment(Context& c, Location at, Tok op, Expr* target, Expr* value);
Expr* make_conditional(Context& c, Location at, Expr* condition, Expr* if_true, Expr* if_false);

// selectors.cpp
Expr* make_reference(Context& c, Location at, Variable* variable, Expr* block_index = nullptr);
Expr* make_block_member(Context& c, Block& block, Expr* index, const Token& member);
Expr* make_index(Context& c, Location at, Expr* operand, Expr* index);
Expr* make_selection(Context& c, Expr* operand, const Token& member);
Expr* make_length(Context& c, Location at, uint32_t length);

// calls.cpp
Expr* make_constructor(Context& c, Location at, Type type, std::span<Expr*> arguments);
Expr* make_call(Context& c, Location at, Name* name, std::span<Expr*> arguments);

}  // namespace rastrum::glsl

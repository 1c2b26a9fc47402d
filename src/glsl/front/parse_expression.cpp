// Recursive descent. What is not on the recursive path stays out of line, so that deep nesting needs little stack.
#include <bit>
#include <utility>
#include <vector>

#include "glsl/front/declarations.h"
#include "glsl/front/expressions.h"
#include "glsl/text/characters.h"
#include "glsl/text/keywords.h"

namespace rastrum::glsl {
namespace {

Expr* float_literal(Context& c, const Token& token) {
    // The suffix came with GLSL 1.20, but shaders of 1.10 use it often and every driver lets them.
    const bool suffixed = token.text.ends_with('f') || token.text.ends_with('F');
    if (suffixed && c.language.es) c.require(kSince120, token.at, "the suffix 'f'");
    const auto value = parse_float(token.text.substr(0, token.text.size() - (suffixed ? 1 : 0)));
    if (!value) fail(token.at, token, " is not a valid number");
    return c.literal(token.at, kFloat, std::bit_cast<uint32_t>(*value));
}

[[gnu::noinline]] Expr* parse_number(Context& c) {
    const Token token = c.tokens.take();
    const bool hexadecimal = token.text.starts_with("0x") || token.text.starts_with("0X");
    if (!hexadecimal && token.text.find_first_of(".eE") != std::string_view::npos) return float_literal(c, token);
    const bool is_unsigned = has_unsigned_suffix(token.text);
    if (is_unsigned) c.require(kSince130, token.at, "an unsigned number");
    const auto value = parse_integer(token.text);
    if (!value) fail(token.at, token, " is not a valid number");
    if (*value > UINT32_MAX && c.language.has(kSince130)) fail(token.at, token, " does not fit in 32 bits");
    return c.literal(token.at, is_unsigned ? kUint : kInt, static_cast<uint32_t>(*value));
}

std::vector<Expr*> parse_arguments(Context& c) {
    std::vector<Expr*> arguments;
    c.tokens.expect(Tok::left_paren, "'('");
    if (at_void_list(c)) c.tokens.skip();
    if (c.tokens.accept(Tok::right_paren)) return arguments;
    arguments.reserve(4);
    do {
        arguments.push_back(parse_assignment(c));
    } while (c.tokens.accept(Tok::comma));
    c.tokens.expect(Tok::right_paren, "')' or ','");
    return arguments;
}

[[gnu::noinline]] Expr* parse_constructor(Context& c) {
    const Location at = c.tokens.peek().at;
    const Type type = c.constructor_type ? *std::exchange(c.constructor_type, std::nullopt) : parse_type(c);
    std::vector<Expr*> arguments = parse_arguments(c);
    return make_constructor(c, at, type, arguments);
}

[[gnu::noinline]] Expr* parse_call(Context& c, Location at, Name* name) {
    std::vector<Expr*> arguments = parse_arguments(c);
    return make_call(c, at, name, arguments);
}

Expr* parse_subscript(Context& c) {
    if (!c.tokens.accept(Tok::left_bracket)) return nullptr;
    Expr* index = parse_expression(c);
    c.tokens.expect(Tok::right_bracket, "']'");
    return index;
}

bool at_length_call(Context& c) {
    return c.tokens.peek().text == "length" && c.tokens.peek_second().kind == Tok::left_paren;
}

Expr* parse_length_call(Context& c, uint32_t length) {
    const Location at = c.tokens.skip();
    c.tokens.skip();
    c.tokens.expect(Tok::right_paren, "')', since length() takes no arguments");
    return make_length(c, at, length);
}

[[gnu::noinline]] Expr* parse_block_access(Context& c, Block& block) {
    Expr* index = parse_subscript(c);
    c.tokens.expect(Tok::dot, "'.' and a member of the block");
    if (!index && at_length_call(c)) return parse_length_call(c, block.length);
    return make_block_member(c, block, index, c.tokens.take_identifier());
}

[[noreturn, gnu::noinline]] void fail_undeclared(Location at, const Name* name) {
    if (name->keyword && name->keyword->kind != Tok::identifier) fail(at, name, " needs ", name->keyword->available);
    fail(at, name, name->text.starts_with("gl_") ? " does not exist in this stage and version" : " is not declared");
}

Expr* parse_name(Context& c) {
    if (at_type(c)) return parse_constructor(c);
    Name* name = c.tokens.peek().name;
    const Location at = c.tokens.skip();
    if (c.tokens.at(Tok::left_paren)) return parse_call(c, at, name);
    const Symbol* symbol = c.lookup(name);
    if (!symbol || symbol->kind == Symbol::Kind::block_name) fail_undeclared(at, name);
    return symbol->block ? parse_block_access(c, *symbol->block) : make_reference(c, at, symbol->variable);
}

Expr* parse_primary(Context& c) {
    if (c.constructor_type) return parse_constructor(c);
    switch (c.tokens.peek().kind) {
        case Tok::identifier: return parse_name(c);
        case Tok::type_name: return parse_constructor(c);
        case Tok::number: return parse_number(c);
        case Tok::kw_true: return c.literal(c.tokens.skip(), kBool, 1);
        case Tok::kw_false: return c.literal(c.tokens.skip(), kBool, 0);
        default: break;
    }
    c.tokens.expect(Tok::left_paren, "an expression");
    Expr* inner = parse_expression(c);
    c.tokens.expect(Tok::right_paren, "')'");
    return inner;
}

[[gnu::noinline]] Expr* parse_member(Context& c, Expr* operand) {
    if (!at_length_call(c)) return make_selection(c, operand, c.tokens.take_identifier());
    Expr* length = parse_length_call(c, operand->type.length);
    return operand->has_effects ? make_binary(c, length->at, Tok::comma, operand, length) : length;
}

Expr* parse_postfix(Context& c) {
    Expr* expr = parse_primary(c);
    for (;;) {
        const Tok kind = c.tokens.peek().kind;
        if (Expr* index = parse_subscript(c)) {
            expr = make_index(c, index->at, expr, index);
        } else if (c.tokens.accept(Tok::dot)) {
            expr = parse_member(c, expr);
        } else if (kind == Tok::increment || kind == Tok::decrement) {
            expr = make_increment(c, c.tokens.skip(), Expr::Kind::post_increment, kind, expr);
        } else {
            return expr;
        }
    }
}

Expr* parse_unary(Context& c) {
    const Tok op = c.tokens.peek().kind;
    const bool increments = op == Tok::increment || op == Tok::decrement;
    if (!increments && op != Tok::plus && op != Tok::minus && op != Tok::bang && op != Tok::tilde) {
        return parse_postfix(c);
    }
    const Nested nested = c.nest();
    const Location at = c.tokens.skip();
    Expr* operand = parse_unary(c);
    return increments ? make_increment(c, at, Expr::Kind::pre_increment, op, operand) : make_unary(c, at, op, operand);
}

Expr* parse_binary(Context& c, int lowest) {
    const Nested nested = c.nest();
    Expr* left = parse_unary(c);
    while (precedence(c.tokens.peek().kind) >= lowest) {
        const Tok op = c.tokens.peek().kind;
        const Location at = c.tokens.skip();
        std::optional<InBranch> short_circuit;
        if (op == Tok::logical_and || op == Tok::logical_or) short_circuit.emplace(c);
        left = make_binary(c, at, op, left, parse_binary(c, precedence(op) + 1));
    }
    return left;
}

}  // namespace

Expr* parse_conditional(Context& c) {
    Expr* condition = parse_binary(c, 1);
    if (!c.tokens.at(Tok::question)) return condition;
    const Nested nested = c.nest();
    const InBranch branch(c);
    const Location at = c.tokens.skip();
    Expr* if_true = parse_expression(c);
    c.tokens.expect(Tok::colon, "':'");
    return make_conditional(c, at, condition, if_true, parse_assignment(c));
}

Expr* parse_assignment(Context& c) {
    Expr* target = parse_conditional(c);
    const Tok op = c.tokens.peek().kind;
    if (!is_assignment(op)) return target;
    const Nested nested = c.nest();
    const Location at = c.tokens.skip();
    return make_assignment(c, at, op, target, parse_assignment(c));
}

Expr* parse_expression(Context& c) {
    Expr* expr = parse_assignment(c);
    while (c.tokens.at(Tok::comma)) {
        const Location at = c.tokens.skip();
        expr = make_binary(c, at, Tok::comma, expr, parse_assignment(c));
    }
    return expr;
}

}  // namespace rastrum::glsl

#include <unordered_set>
#include <utility>

#include "glsl/front/declarations.h"
#include "glsl/front/expressions.h"

namespace rastrum::glsl {
namespace {

Stmt* parse_statement(Context& c);

Stmt* make_statement(Context& c, Stmt::Kind kind, Expr* expr = nullptr) {
    c.charge(c.tokens.peek().at, 1);
    c.function->depth = std::max(c.function->depth, 2 * c.branch_depth + 2);
    return c.arena.make<Stmt>(kind, expr);
}

Stmt* parse_expression_statement(Context& c) {
    Stmt* statement = make_statement(c, Stmt::Kind::expression, parse_expression(c));
    c.tokens.expect(Tok::semicolon, "';'");
    return statement;
}

Stmt* parse_scoped(Context& c) {
    const Scope scope(c.scopes);
    return parse_statement(c);
}

Expr* parse_parenthesised(Context& c) {
    c.tokens.expect(Tok::left_paren, "'('");
    Expr* expr = parse_expression(c);
    c.tokens.expect(Tok::right_paren, "')'");
    return expr;
}

// A chain of `else if` is parsed in a loop, so it can have any length.
[[gnu::noinline]] Stmt* parse_if(Context& c) {
    Stmt* first = nullptr;
    Stmt** next = &first;
    std::optional<InBranch> branch;
    while (c.tokens.accept(Tok::kw_if)) {
        Stmt* arm = *next = make_statement(c, Stmt::Kind::branch, parse_parenthesised(c));
        check_condition(arm->expr);
        if (!branch) branch.emplace(c);
        arm->body = parse_scoped(c);
        if (!c.tokens.accept(Tok::kw_else)) return first;
        next = &arm->otherwise;
    }
    *next = parse_scoped(c);
    return first;
}

// While it lives, `break` leaves this statement, and `continue` repeats it if it is a loop.
class InBreakable {
public:
    InBreakable(Context& c, Stmt* statement)
        : context_(c), branch_(c), breakable_(std::exchange(c.breakable, statement)), loop_(c.loop) {
        if (statement->kind == Stmt::Kind::loop) c.loop = statement;
    }
    InBreakable(const InBreakable&) = delete;
    InBreakable& operator=(const InBreakable&) = delete;
    ~InBreakable() {
        context_.breakable = breakable_;
        context_.loop = loop_;
    }

private:
    Context& context_;
    InBranch branch_;
    Stmt* breakable_;
    Stmt* loop_;
};

Stmt* make_loop(Context& c) {
    Stmt* statement = make_statement(c, Stmt::Kind::loop);
    statement->loop = c.arena.make<Loop>();
    return statement;
}

[[gnu::noinline]] void parse_loop_condition(Context& c, Stmt& statement) {
    if (at_type(c) && c.tokens.peek_second().kind == Tok::identifier) {
        const Qualifiers none{.at = c.tokens.peek().at};
        const Declarator declarator = parse_declarator(c, parse_type(c));
        c.tokens.expect(Tok::assign, "'='");
        statement.loop->declaration = declare_variable(c, none, declarator, parse_assignment(c));
        Variable* variable = statement.loop->declaration->variable;
        variable->usage.written_in_branch = true;
        statement.expr = make_reference(c, none.at, variable);
    } else {
        statement.expr = parse_expression(c);
    }
    check_condition(statement.expr);
}

// GLSL 1.30 §6.3: the body of `for` and `while` shares the scope of the loop's own declarations.
Stmt* parse_loop_body(Context& c) {
    if (!c.tokens.at(Tok::left_brace) || !c.language.has({130, 100})) return parse_statement(c);
    return parse_braces(c);
}

[[gnu::noinline]] Stmt* parse_while(Context& c) {
    const Scope scope(c.scopes);
    Stmt* statement = make_loop(c);
    const InBreakable inside(c, statement);
    c.tokens.expect(Tok::left_paren, "'('");
    parse_loop_condition(c, *statement);
    c.tokens.expect(Tok::right_paren, "')'");
    statement->body = parse_loop_body(c);
    return statement;
}

[[gnu::noinline]] Stmt* parse_do(Context& c) {
    Stmt* statement = make_loop(c);
    const InBreakable inside(c, statement);
    statement->loop->tests_first = false;
    statement->body = parse_scoped(c);
    c.tokens.expect(Tok::kw_while, "'while'");
    check_condition(statement->expr = parse_parenthesised(c));
    c.tokens.expect(Tok::semicolon, "';'");
    return statement;
}

// Whether a `for` declares one number that only its step changes, and its head has no other effect.
bool has_counter(const Stmt* start, const Stmt& statement) {
    const Expr* step = statement.loop->step;
    if (!start || start->next || !start->variable || !start->expr || start->expr->has_effects || !step) return false;
    if (!statement.expr || statement.expr->has_effects || statement.loop->declaration) return false;
    const Variable* counter = start->variable;
    if (!counter->type.is_scalar() || counter->usage.writes != 1 || !step->writes()) return false;
    const Expr& target = *step->operands[0];
    return target.kind == Expr::Kind::variable && target.variable == counter && !step->operands[1]->has_effects;
}

[[gnu::noinline]] Stmt* parse_for(Context& c) {
    const Scope scope(c.scopes);
    c.tokens.expect(Tok::left_paren, "'('");
    Stmt* start = c.tokens.accept(Tok::semicolon) ? nullptr : parse_declaration(c);
    Stmt* statement = make_loop(c);
    Loop& loop = *statement->loop;
    const InBreakable inside(c, statement);
    const uint32_t cost_before = c.function->cost;
    loop.first_call = c.function->calls.size();
    if (!c.tokens.at(Tok::semicolon)) parse_loop_condition(c, *statement);
    c.tokens.expect(Tok::semicolon, "';'");
    if (!c.tokens.at(Tok::right_paren)) loop.step = parse_expression(c);
    c.tokens.expect(Tok::right_paren, "')'");
    statement->body = parse_loop_body(c);
    loop.cost = c.function->cost - cost_before;
    loop.end_call = c.function->calls.size();
    if (has_counter(start, *statement)) {
        loop.counter = start->variable;
        loop.start = start->expr;
    }
    *append_list(&start, start) = statement;
    return start;
}

[[gnu::noinline]] Stmt* parse_label(Context& c, const Type& type, std::unordered_set<int64_t>& seen) {
    constexpr int64_t kDefault = INT64_MIN;
    const bool is_default = c.tokens.at(Tok::kw_default);
    const Location at = c.tokens.skip();
    const Expr* expr = is_default ? nullptr : parse_expression(c);
    const int64_t value = expr ? c.constant_integer(expr, "a case label") : kDefault;
    if (expr && expr->type != type) fail(at, "the case label is ", expr->type, ", but the switch is on ", type);
    if (!seen.insert(value).second) fail(at, "the switch already has this label");
    c.tokens.expect(Tok::colon, "':'");
    if (c.tokens.at(Tok::right_brace)) fail(at, "a statement must follow the last label");
    return make_statement(c, Stmt::Kind::label, expr ? c.literal(at, type, static_cast<uint32_t>(value)) : nullptr);
}

[[gnu::noinline]] Stmt* parse_switch(Context& c) {
    Stmt* statement = make_statement(c, Stmt::Kind::switch_on, parse_parenthesised(c));
    const Type& type = statement->expr->type;
    if (type != kInt && type != kUint) fail(statement->expr->at, "a switch must be on an integer, not ", type);
    const Scope scope(c.scopes);
    const InBreakable inside(c, statement);
    std::unordered_set<int64_t> seen;
    c.tokens.expect(Tok::left_brace, "'{'");
    for (Stmt** end = &statement->body; !c.tokens.accept(Tok::right_brace);) {
        const bool at_label = c.tokens.at(Tok::kw_case) || c.tokens.at(Tok::kw_default);
        if (!at_label && seen.empty()) fail(c.tokens.peek().at, "a switch must begin with a label");
        end = append_list(end, at_label ? parse_label(c, type, seen) : parse_statement(c));
    }
    // A variable declared under one label, and so still in scope, may be used under the next: in another branch.
    for (const Stmt* member = statement->body; member; member = member->next) {
        const Variable* variable = member->variable;
        const Symbol* symbol = variable ? c.names.intern(variable->name)->symbol : nullptr;
        if (symbol && symbol->variable == variable)
            member->variable->usage.written_in_branch = member->variable->spans_labels = true;
    }
    return statement;
}

Stmt* parse_return(Context& c, Location at) {
    Function& function = *c.function;
    Expr* value = c.tokens.at(Tok::semicolon) ? nullptr : parse_expression(c);
    if (value && function.result.is_void()) fail(at, "function ", Quoted{function.name}, " returns no value");
    if (const Type given = value ? value->type : kVoid; given != function.result) {
        fail(at, "function ", Quoted{function.name}, " returns ", function.result, ", not ", given);
    }
    function.returns = true;
    function.returns_in_branch |= c.branch_depth > 0;
    return make_statement(c, Stmt::Kind::return_from, value);
}

Stmt* parse_jump_without_end(Context& c, Tok kind, Location at) {
    if (kind == Tok::kw_return) return parse_return(c, at);
    if (kind == Tok::kw_break) {
        if (!c.breakable) fail(at, "'break' is outside any loop or switch");
        c.breakable->has_break = true;
        return make_statement(c, Stmt::Kind::break_out);
    }
    if (kind == Tok::kw_continue) {
        if (!c.loop) fail(at, "'continue' is outside any loop");
        c.loop->has_continue = true;
        return make_statement(c, Stmt::Kind::continue_on);
    }
    if (c.language.stage != Stage::fragment) fail(at, "only a fragment shader can discard");
    c.function->discards = true;
    return make_statement(c, Stmt::Kind::discard);
}

[[gnu::noinline]] Stmt* parse_jump(Context& c) {
    const Tok kind = c.tokens.peek().kind;
    Stmt* statement = parse_jump_without_end(c, kind, c.tokens.skip());
    c.tokens.expect(Tok::semicolon, "';'");
    return statement;
}

// Gives a list. Names are already resolved, so braces leave no trace in it.
Stmt* parse_statement(Context& c) {
    const Nested nested = c.nest();
    switch (c.tokens.peek().kind) {
        case Tok::left_brace: {
            const Scope scope(c.scopes);
            return parse_braces(c);
        }
        case Tok::semicolon: c.tokens.skip(); return nullptr;
        case Tok::kw_if: return parse_if(c);
        case Tok::kw_while: c.tokens.skip(); return parse_while(c);
        case Tok::kw_do: c.tokens.skip(); return parse_do(c);
        case Tok::kw_for: c.tokens.skip(); return parse_for(c);
        case Tok::kw_switch: c.tokens.skip(); return parse_switch(c);
        case Tok::kw_case:
        case Tok::kw_default: fail(c.tokens.peek().at, "a label must stand directly inside a switch");
        case Tok::kw_break:
        case Tok::kw_continue:
        case Tok::kw_return:
        case Tok::kw_discard: return parse_jump(c);
        default: return parse_declaration(c);
    }
}

// Those declarations that have qualifiers and no type. Says whether it was one.
bool parse_untyped_declaration(Context& c, const Qualifiers& qualifiers) {
    if (qualifiers.has_layout && c.tokens.accept(Tok::semicolon)) {
        apply_default_layout(c, qualifiers);
    } else if (c.tokens.at(Tok::identifier) && c.tokens.peek_second().kind == Tok::left_brace) {
        parse_block(c, qualifiers);
    } else if (qualifiers.invariant && qualifiers.storage == Tok::end && !at_type(c)) {
        parse_invariant_statement(c);
    } else {
        return false;
    }
    return true;
}

}  // namespace

[[gnu::noinline]] Stmt* parse_declaration(Context& c) {
    if (c.tokens.at(Tok::kw_precision)) {
        parse_precision_statement(c);
        return nullptr;
    }
    const bool may_be_expression = !c.at_global_scope() && !is_qualifier(c.tokens.peek().kind);
    if (may_be_expression && !at_type(c)) return parse_expression_statement(c);
    const Qualifiers qualifiers = parse_qualifiers(c);
    if (parse_untyped_declaration(c, qualifiers)) return nullptr;
    const Type type = parse_type(c);
    if (may_be_expression && c.tokens.at(Tok::left_paren)) {
        c.constructor_type = type;
        return parse_expression_statement(c);
    }
    if (c.tokens.accept(Tok::semicolon)) {
        if (qualifiers.precision != Precision::none) resolve_precision(c, qualifiers.at, qualifiers.precision, type);
        return nullptr;
    }
    if (c.tokens.peek_second().kind != Tok::left_paren) return parse_variables(c, qualifiers, type);
    parse_function(c, qualifiers, type);
    return nullptr;
}

Stmt* parse_braces(Context& c) {
    c.tokens.expect(Tok::left_brace, "'{'");
    Stmt* first = nullptr;
    for (Stmt** end = &first; !c.tokens.accept(Tok::right_brace);) end = append_list(end, parse_statement(c));
    return first;
}

}  // namespace rastrum::glsl

// GLSL 3.30 §5.7 to §5.9.
#include <bit>
#include <optional>

#include "glsl/front/expressions.h"

namespace rastrum::glsl {
namespace {

const char* spelling(Tok op) {
    static constexpr const char* kFromLess[] = {"<", ">", "<=", ">=", "==", "!=", "&&", "||", "^^", "+",
                                                "-", "*", "/",  "%",  "<<", ">>", "&",  "|",  "^"};
    if (op == Tok::bang || op == Tok::tilde) return op == Tok::bang ? "!" : "~";
    return kFromLess[static_cast<int>(op) - static_cast<int>(Tok::less)];
}

// Converts one of the two to the base type of the other, where that is implicit.
void balance(Context& c, Expr*& left, Expr*& right) {
    right = convert(c, right, right->type.with_base(left->type.base));
    left = convert(c, left, left->type.with_base(right->type.base));
}

std::optional<Type> componentwise_type(const Type& a, const Type& b) {
    if (!a.is_numeric() || !b.is_numeric() || a.base != b.base) return std::nullopt;
    if (a.is_scalar()) return b;
    return b.is_scalar() || a == b ? std::optional(a) : std::nullopt;
}

std::optional<Type> product_type(const Type& a, const Type& b) {
    if (!a.is_numeric() || !b.is_numeric() || a.base != b.base) return std::nullopt;
    if (a.is_matrix() && !b.is_scalar()) {
        return a.columns == b.rows ? std::optional(matrix_of(b.columns, a.rows)) : std::nullopt;
    }
    if (a.is_vector() && b.is_matrix()) {
        return a.rows == b.rows ? std::optional(vector_of(a.base, b.columns)) : std::nullopt;
    }
    return componentwise_type(a, b);
}

bool is_whole_value(const Type& type) { return !type.is_void() && !type.is_unsized() && !type.contains(Base::sampler); }

std::optional<Type> binary_type(Tok op, const Type& a, const Type& b) {
    const auto when = [](bool valid, const Type& type) { return valid ? std::optional(type) : std::nullopt; };
    switch (op) {
        case Tok::comma: return b;
        case Tok::plus:
        case Tok::minus:
        case Tok::slash: return componentwise_type(a, b);
        case Tok::star: return product_type(a, b);
        case Tok::percent:
        case Tok::bit_and:
        case Tok::bit_or:
        case Tok::bit_xor: return a.is_integer() ? componentwise_type(a, b) : std::nullopt;
        case Tok::shift_left:
        case Tok::shift_right: return when(a.is_integer() && b.is_integer() && (b.is_scalar() || a.rows == b.rows), a);
        case Tok::equal:
        case Tok::not_equal: return when(a == b && is_whole_value(a), kBool);
        case Tok::logical_and:
        case Tok::logical_or:
        case Tok::logical_xor: return when(a == kBool && b == kBool, kBool);
        default: return when(a == b && a.is_scalar() && a.is_numeric(), kBool);
    }
}

Type checked_binary_type(Context& c, Location at, Tok op, const Type& a, const Type& b) {
    if (op >= Tok::percent && op <= Tok::bit_xor && !c.language.has(kSince130)) {
        fail(at, "operator ", spelling(op), " needs ", kSince130);
    }
    const std::optional<Type> type = binary_type(op, a, b);
    if (!type) fail(at, "operator ", spelling(op), " cannot take ", a, " and ", b);
    if (op != Tok::comma && a.contains_array()) c.require(kSince120, at, "comparing arrays");
    if (op == Tok::star && (a.is_matrix() || b.is_matrix())) c.charge(at, 3 * type->components());
    return *type;
}

bool repeats_a_component(const Expr& swizzle) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < swizzle.type.rows; ++i) seen |= 1U << swizzle.swizzle[i];
    return std::popcount(seen) != swizzle.type.rows;
}

}  // namespace

Expr* convert(Context& c, Expr* expr, const Type& to) {
    return c.language.converts(expr->type, to) ? c.make(Expr::Kind::construct, expr->at, to, {expr}) : expr;
}

void check_condition(const Expr* condition) {
    if (condition->type != kBool) fail(condition->at, "a condition must be 'bool', not ", condition->type);
}

void note_write(Context& c, const Expr* target) {
    if (target->type.contains(Base::sampler)) fail(target->at, "a sampler cannot be written");
    if (target->type.is_unsized()) fail(target->at, "an array without a size cannot be written as a whole");
    for (; target->selects(); target = target->operands[0]) {
        if (target->kind == Expr::Kind::swizzle && repeats_a_component(*target)) {
            fail(target->at, "a swizzle that repeats a component cannot be written");
        }
    }
    if (target->kind != Expr::Kind::variable) fail(target->at, "only a variable or a part of one can be written");
    Variable& variable = *target->variable;
    if (variable.read_only) fail(target->at, Quoted{variable.name}, " is read-only");
    const bool from_callee = variable.storage != Storage::local && c.function->name != "main";
    variable.usage.written_in_branch |= from_callee || c.branch_depth != variable.branch_depth;
    ++variable.usage.writes;
}

Expr* make_unary(Context& c, Location at, Tok op, Expr* operand) {
    const Type& type = operand->type;
    if (op == Tok::tilde) c.require(kSince130, at, "operator ~");
    if (!(op == Tok::bang ? type == kBool : op == Tok::tilde ? type.is_integer() : type.is_numeric())) {
        fail(at, "operator ", spelling(op), " cannot take ", type);
    }
    Expr* expr = c.make(Expr::Kind::unary, at, type, {operand});
    expr->op = op;
    return expr;
}

Expr* make_increment(Context& c, Location at, Expr::Kind kind, Tok op, Expr* target) {
    if (!target->type.is_numeric()) fail(at, "operators ++ and -- cannot take ", target->type);
    note_write(c, target);
    const Base base = target->type.base;
    Expr* one = c.literal(at, {base}, base == Base::float32 ? std::bit_cast<uint32_t>(1.0F) : 1);
    Expr* expr = c.make(kind, at, target->type, {target, one});
    expr->op = op == Tok::increment ? Tok::plus : Tok::minus;
    expr->has_effects = true;
    return expr;
}

Expr* make_binary(Context& c, Location at, Tok op, Expr* left, Expr* right) {
    if (op != Tok::comma) balance(c, left, right);
    Expr* expr = c.make(Expr::Kind::binary, at, checked_binary_type(c, at, op, left->type, right->type), {left, right});
    expr->op = op;
    expr->has_comma |= op == Tok::comma;
    return expr;
}

Expr* make_assignment(Context& c, Location at, Tok op, Expr* target, Expr* value) {
    note_write(c, target);
    if (target->type.is_array()) c.require(kSince120, at, "assigning an array");
    value = convert(c, value, value->type.with_base(target->type.base));
    if (op != Tok::assign) op = operator_of(op);
    const Type result = op == Tok::assign ? value->type : checked_binary_type(c, at, op, target->type, value->type);
    if (result != target->type) fail(at, "cannot assign ", result, " to ", target->type);
    Expr* expr = c.make(Expr::Kind::assign, at, result, {target, value});
    expr->op = op;
    expr->has_effects = true;
    return expr;
}

Expr* make_conditional(Context& c, Location at, Expr* condition, Expr* if_true, Expr* if_false) {
    check_condition(condition);
    balance(c, if_true, if_false);
    const Type& type = if_true->type;
    if (type != if_false->type || (!is_whole_value(type) && !type.is_void())) {
        fail(at, "operator ?: cannot choose between ", type, " and ", if_false->type);
    }
    if (type.is_array()) c.require(kSince120, at, "choosing between arrays");
    return c.make(Expr::Kind::conditional, at, type, {condition, if_true, if_false});
}

}  // namespace rastrum::glsl

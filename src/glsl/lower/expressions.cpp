#include <algorithm>

#include "glsl/builtins/operators.h"
#include "glsl/lower/lowerer.h"

namespace rastrum::glsl {
namespace {

bool is_product(const Expr& expr) { return expr.kind == Expr::Kind::binary && expr.op == Tok::star; }

}  // namespace

Scalars Lowerer::evaluate(const Expr& expr) {
    switch (expr.kind) {
        case Expr::Kind::literal: return places_.constants(expr.type, {expr.words, expr.type.components()});
        case Expr::Kind::unary: return evaluate_unary(expr);
        case Expr::Kind::binary: return evaluate_chain(expr);
        case Expr::Kind::pre_increment:
        case Expr::Kind::post_increment:
        case Expr::Kind::assign: return evaluate_assignment(expr);
        case Expr::Kind::conditional: return evaluate_conditional(expr);
        case Expr::Kind::construct: return evaluate_constructor(expr);
        case Expr::Kind::call: return evaluate_call(expr);
        case Expr::Kind::builtin: return evaluate_builtin(expr);
        case Expr::Kind::texture: return evaluate_texture(expr);
        // An array without a size can be named, but nothing can use its value.
        default: return expr.type.is_unsized() ? Scalars{} : places_.load(*locate(expr));
    }
}

Place* Lowerer::locate(const Expr& expr) {
    if (expr.kind == Expr::Kind::variable) return locate_variable(expr);
    if (!expr.selects()) return arena_.make<Place>(places_.make_store(expr.type, 1, {}, evaluate(expr)), expr.type);
    Place* place = locate(*expr.operands[0]);
    if (expr.kind == Expr::Kind::field) Places::select_field(*place, expr.field);
    if (expr.kind == Expr::Kind::swizzle) Places::select_swizzle(*place, expr.type, expr.swizzle);
    if (expr.kind == Expr::Kind::index) places_.select_element(*place, ir::U32(evaluate(*expr.operands[1])[0]));
    return place;
}

Place* Lowerer::locate_variable(const Expr& expr) {
    const Variable& variable = *expr.variable;
    Store* store = code_ ? stores_[frame_.unit][variable.id] : nullptr;
    if (!store) store = arena_.make<Store>(Store{.kind = Store::Kind::constants, .constants = variable.value});
    const Global* global = store->global;
    auto* place = arena_.make<Place>(store, global ? global->type : variable.type);
    if (global && global->block >= 0) {
        place->layout = {true, variable.row_major};
        place->block = global->block + (expr.operands.empty() ? 0 : static_cast<int>(expr.operands[0]->words[0]));
    } else if (global && !expr.operands.empty()) {
        places_.select_copy(*place, ir::U32(evaluate(*expr.operands[0])[0]), global->instances,
                            global->type.components());
    }
    return place;
}

Scalars Lowerer::evaluate_unary(const Expr& expr) {
    const Scalars operand = evaluate(*expr.operands[0]);
    const std::span<ir::ValueId> result = allocate(expr.type);
    for (size_t i = 0; i < result.size(); ++i) result[i] = scalar_unary(expr.op, expr.type.base, operand[i]);
    return result;
}

Scalars Lowerer::evaluate_chain(const Expr& last) {
    const size_t outer = chain_.size();
    const Expr* first = &last;
    for (; first->kind == Expr::Kind::binary; first = first->operands[0]) chain_.push_back(first);
    Scalars value = evaluate(*first);
    for (; chain_.size() > outer; chain_.pop_back()) value = evaluate_binary(*chain_.back(), value);
    return value;
}

Scalars Lowerer::evaluate_binary(const Expr& expr, Scalars left) {
    const Expr& right = *expr.operands[1];
    if (expr.op == Tok::comma) return evaluate(right);
    const std::span<ir::ValueId> result = allocate(expr.type);
    if ((expr.op == Tok::logical_and || expr.op == Tok::logical_or) && right.has_effects) {
        const ir::Bool first(left[0]);
        const ir::Var<ir::Bool> value(first);
        ir::if_then(expr.op == Tok::logical_and ? first : !first, [&] { value.set(test(right)); });
        result[0] = value.get().id;
    } else {
        apply_binary(expr.op, {expr.operands[0]->type, left, is_product(*expr.operands[0])},
                     {right.type, evaluate(right), is_product(right)}, result);
    }
    return result;
}

Scalars Lowerer::evaluate_assignment(const Expr& expr) {
    const Place& target = *locate(*expr.operands[0]);
    const Scalars value = evaluate(*expr.operands[1]);
    if (expr.op == Tok::assign) {
        places_.store(target, value);
        return value;
    }
    const Scalars old = places_.load(target);
    const std::span<ir::ValueId> result = allocate(expr.type);
    apply_binary(expr.op, {expr.type, old}, {expr.operands[1]->type, value, is_product(*expr.operands[1])}, result);
    places_.store(target, result);
    return expr.kind == Expr::Kind::post_increment ? old : result;
}

Scalars Lowerer::evaluate_conditional(const Expr& expr) {
    const ir::Bool condition = test(*expr.operands[0]);
    const Expr &if_true = *expr.operands[1], &if_false = *expr.operands[2];
    if (const auto known = known_(condition.id)) return evaluate(*known ? if_true : if_false);
    if (if_true.has_effects || if_false.has_effects) {
        const Place& result =
            *arena_.make<Place>(places_.make_store(expr.type, 1, {.written_in_branch = true}, {}), expr.type);
        ir::if_then_else(
            condition, [&] { places_.store(result, evaluate(if_true)); },
            [&] { places_.store(result, evaluate(if_false)); });
        return places_.load(result);
    }
    const Scalars a = evaluate(if_true), b = evaluate(if_false);
    const std::span<ir::ValueId> result = allocate(expr.type);
    MemoryLayout{}.for_each_scalar(expr.type, 0, [&](const Type& scalar, uint32_t i) {
        result[i] = scalar_select(scalar.base, condition, a[i], b[i]);
    });
    return result;
}

Scalars Lowerer::evaluate_constructor(const Expr& expr) {
    const Type& type = expr.type;
    const std::span<ir::ValueId> result = allocate(type);
    const Expr& first = *expr.operands[0];
    if (type.is_matrix() && expr.operands.size() == 1 && !first.type.is_vector()) {
        construct_matrix(type, {first.type, evaluate(first)}, result);
        return result;
    }
    size_t count = 0;
    for (const Expr* operand : expr.operands) {
        for (const ir::ValueId value : evaluate(*operand)) {
            if (count < result.size())
                result[count++] =
                    scalar_convert(operand->type.base, type.is_basic() ? type.base : operand->type.base, value);
        }
    }
    std::ranges::fill(result.subspan(count), result[0]);
    return result;
}

}  // namespace rastrum::glsl

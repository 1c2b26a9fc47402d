#include "glsl/builtins/operators.h"

#include "glsl/builtins/vector_math.h"
#include "glsl/layout.h"
#include "ir/builder.h"

namespace rastrum::glsl {
namespace {

template <class T>
ir::ValueId apply_numeric(Tok op, T a, T b) {
    switch (op) {
        case Tok::plus: return (a + b).id;
        case Tok::minus: return (a - b).id;
        case Tok::star: return (a * b).id;
        case Tok::slash: return (a / b).id;
        case Tok::less: return (a < b).id;
        case Tok::greater: return (a > b).id;
        case Tok::less_equal: return (a <= b).id;
        case Tok::greater_equal: return (a >= b).id;
        case Tok::equal: return (a == b).id;
        default: return (a != b).id;
    }
}

template <class T>
ir::ValueId apply_integer(Tok op, T a, T b) {
    switch (op) {
        case Tok::percent: return (a % b).id;
        case Tok::shift_left: return (a << b).id;
        case Tok::shift_right: return (a >> b).id;
        case Tok::bit_and: return (a & b).id;
        case Tok::bit_or: return (a | b).id;
        case Tok::bit_xor: return (a ^ b).id;
        default: return apply_numeric(op, a, b);
    }
}

ir::Bool apply_logical(Tok op, ir::Bool a, ir::Bool b) {
    if (op == Tok::logical_and) return a & b;
    if (op == Tok::logical_or) return a | b;
    return op == Tok::equal ? !(a ^ b) : a ^ b;
}

ir::Bool all_equal(Operand a, Operand b) {
    ir::Bool result;
    MemoryLayout{}.for_each_scalar(a.type, 0, [&](const Type& scalar, uint32_t i) {
        const ir::Bool same(scalar_binary(Tok::equal, scalar.base, a.scalars[i], b.scalars[i]));
        result = i == 0 ? same : result & same;
    });
    return result;
}

struct Term {
    ir::F32 value;
    bool is_product;
};

std::optional<ir::Vec2> factors_of(Term term) {
    const ir::Instruction& source = ir::Builder::current().program()[ir::Id(term.value.id)];
    if (!term.is_product || source.op != ir::Op::float_multiply) return std::nullopt;
    return ir::Vec2{ir::F32(ir::ValueId(source.in[0])), ir::F32(ir::ValueId(source.in[1]))};
}

// Only the text of an expression decides what is fused, so it gives the same in every shader. A difference of two
// products is not, so that equal ones cancel.
ir::F32 float_sum(Tok op, Term a, Term b) {
    // GLSL does not tell the zeros apart, and offsets such as vec2(step, 0) then leave a coordinate as it was.
    if (ir::Builder::current().constant_of(b.value.id) == 0U) return a.value;
    const std::optional<ir::Vec2> left = factors_of(a), right = factors_of(b);
    if (op == Tok::plus) {
        if (right) return fma((*right)[0], (*right)[1], a.value);
        return left ? fma((*left)[0], (*left)[1], b.value) : a.value + b.value;
    }
    if (left && !right) return fma((*left)[0], (*left)[1], -b.value);
    return right && !left ? fma(-(*right)[0], (*right)[1], a.value) : a.value - b.value;
}

// A vector on the left is a row, and one on the right a column.
void multiply_matrices(Operand a, Operand b, std::span<ir::ValueId> result) {
    const size_t inner = b.type.rows, rows = a.scalars.size() / inner;
    for (size_t i = 0; i < result.size(); ++i) {
        result[i] = math::dot_product(b.scalars.subspan(i / rows * inner, inner), a.scalars.subspan(i % rows), rows).id;
    }
}

}  // namespace

ir::ValueId scalar_constant(Base base, uint32_t bits) {
    return base == Base::boolean ? ir::Bool(bits != 0).id : ir::U32(bits).id;
}

ir::ValueId scalar_convert(Base from, Base to, ir::ValueId value) {
    if (from == to) return value;
    if (to == Base::boolean) return scalar_binary(Tok::not_equal, from, value, ir::U32(0U).id);
    if (from == Base::boolean) {
        return scalar_select(to, ir::Bool(value), to == Base::float32 ? ir::F32(1.0F).id : ir::U32(1U).id,
                             ir::U32(0U).id);
    }
    if (to == Base::float32) return from == Base::int32 ? to_float(ir::I32(value)).id : to_float(ir::U32(value)).id;
    if (from != Base::float32) return value;
    return to == Base::int32 ? truncate_to_int(ir::F32(value)).id : ir::truncate_to_uint(ir::F32(value)).id;
}

ir::ValueId scalar_select(Base base, ir::Bool condition, ir::ValueId if_true, ir::ValueId if_false) {
    if (base == Base::boolean) return select(condition, ir::Bool(if_true), ir::Bool(if_false)).id;
    if (base == Base::float32) return select(condition, ir::F32(if_true), ir::F32(if_false)).id;
    return select(condition, ir::U32(if_true), ir::U32(if_false)).id;
}

ir::ValueId scalar_unary(Tok op, Base base, ir::ValueId value) {
    switch (op) {
        case Tok::bang: return (!ir::Bool(value)).id;
        case Tok::tilde: return (~ir::U32(value)).id;
        case Tok::minus: return base == Base::float32 ? (-ir::F32(value)).id : (-ir::I32(value)).id;
        default: return value;
    }
}

ir::ValueId scalar_binary(Tok op, Base base, ir::ValueId a, ir::ValueId b) {
    switch (base) {
        case Base::float32: return apply_numeric(op, ir::F32(a), ir::F32(b));
        case Base::int32: return apply_integer(op, ir::I32(a), ir::I32(b));
        case Base::uint32: return apply_integer(op, ir::U32(a), ir::U32(b));
        default: return apply_logical(op, ir::Bool(a), ir::Bool(b)).id;
    }
}

void apply_binary(Tok op, Operand a, Operand b, std::span<ir::ValueId> result) {
    if (op == Tok::equal || op == Tok::not_equal) {
        const ir::Bool same = all_equal(a, b);
        result[0] = op == Tok::equal ? same.id : (!same).id;
        return;
    }
    const bool a_is_one = a.type.is_scalar(), b_is_one = b.type.is_scalar();
    if (op == Tok::star && !a_is_one && !b_is_one && (a.type.is_matrix() || b.type.is_matrix())) {
        return multiply_matrices(a, b, result);
    }
    const bool is_float_sum = a.type.base == Base::float32 && (op == Tok::plus || op == Tok::minus);
    for (size_t i = 0; i < result.size(); ++i) {
        const ir::ValueId x = a.scalars[a_is_one ? 0 : i], y = b.scalars[b_is_one ? 0 : i];
        result[i] = is_float_sum ? float_sum(op, {ir::F32(x), a.is_product}, {ir::F32(y), b.is_product}).id
                                 : scalar_binary(op, a.type.base, x, y);
    }
}

void construct_matrix(const Type& type, Operand source, std::span<ir::ValueId> result) {
    const Type& from = source.type;
    const ir::ValueId diagonal =
        from.is_scalar() ? scalar_convert(from.base, type.base, source.scalars[0]) : ir::F32(1.0F).id;
    const ir::ValueId zero = ir::F32(0.0F).id;
    for (size_t i = 0; i < result.size(); ++i) {
        const size_t column = i / type.rows, row = i % type.rows;
        const bool is_given = from.is_matrix() && column < from.columns && row < from.rows;
        result[i] = is_given ? source.scalars[column * from.rows + row] : column == row ? diagonal : zero;
    }
}

}  // namespace rastrum::glsl

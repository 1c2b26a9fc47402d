#include "glsl/builtins/operators.h"

#include "glsl/builtins/vector_math.h"
#include "glsl/layout.h"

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
    for (size_t i = 0; i < result.size(); ++i) {
        result[i] = scalar_binary(op, a.type.base, a.scalars[a_is_one ? 0 : i], b.scalars[b_is_one ? 0 : i]);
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

// Operators and conversions, on values that are already checked.
#pragma once

#include "glsl/builtins/functions.h"

namespace rastrum::glsl {

ir::ValueId scalar_constant(Base base, uint32_t bits);
ir::ValueId scalar_convert(Base from, Base to, ir::ValueId value);
ir::ValueId scalar_select(Base base, ir::Bool condition, ir::ValueId if_true, ir::ValueId if_false);
ir::ValueId scalar_unary(Tok op, Base base, ir::ValueId value);
ir::ValueId scalar_binary(Tok op, Base base, ir::ValueId a, ir::ValueId b);

struct Operand {
    const Type& type;
    Scalars scalars;
    bool is_product = false;  // As it is written.
};

// Any binary operator but the comma. && and || have both operands evaluated.
void apply_binary(Tok op, Operand a, Operand b, std::span<ir::ValueId> result);

// A matrix from one scalar or from one matrix.
void construct_matrix(const Type& type, Operand source, std::span<ir::ValueId> result);

}  // namespace rastrum::glsl

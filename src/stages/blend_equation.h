// The blend equations of GL 4.6 core §17.3.6, on four floats or on four bytes that stay packed.
#pragma once

#include "ir/ir.h"
#include "stages/blend_mode.h"

namespace rastrum::stages {

template <class Color>
struct BlendOperands {
    Color source, second, target, constant;
};

ir::Vec4 emit_blend(const BlendMode& mode, const BlendOperands<ir::Vec4>& operands);

// Alpha is the top byte.
ir::U32 emit_blend(const BlendMode& mode, const BlendOperands<ir::U32>& operands);

}  // namespace rastrum::stages

// The blend equations of GL 4.6 core §17.3.6, on four floats or on four bytes that stay packed.
#pragma once

#include "ir/ir.h"
#include "stages/blend_mode.h"

namespace rastrum::stages {

ir::Vec4 emit_blend(const BlendMode& mode, const ir::Vec4& source, const ir::Vec4& target, const ir::Vec4& constant);

// Alpha is the top byte.
ir::U32 emit_blend(const BlendMode& mode, ir::U32 source, ir::U32 target, ir::U32 constant);

}  // namespace rastrum::stages

// The built-in functions of one scalar that the IR lacks. They are made of its exact operations, so they give the same
// bits on every CPU, and when folded.
#pragma once

#include "ir/ir.h"

namespace rastrum::glsl::math {

using ir::F32;

F32 radians(F32 angle);
F32 degrees(F32 angle);
F32 tan(F32 x);
F32 asin(F32 x);
F32 acos(F32 x);
F32 atan(F32 x);
F32 atan2(F32 y, F32 x);
F32 sinh(F32 x);
F32 cosh(F32 x);
F32 tanh(F32 x);
F32 asinh(F32 x);
F32 acosh(F32 x);
F32 atanh(F32 x);
F32 pow(F32 x, F32 y);
F32 inverse_sqrt(F32 x);
F32 sign(F32 x);
F32 mod(F32 x, F32 y);
F32 mix(F32 x, F32 y, F32 a);
F32 step(F32 edge, F32 x);
F32 smoothstep(F32 low, F32 high, F32 x);
// As on GPUs, these give the other operand if one is NaN. Shaders rely on that, as in max(0.0, dot(normalize(v), n)).
F32 min_number(F32 a, F32 b);
F32 max_number(F32 a, F32 b);
// Differences within the pixel's own row or column of its quad.
F32 dfdx(F32 x);
F32 dfdy(F32 x);
F32 fwidth(F32 x);

}  // namespace rastrum::glsl::math

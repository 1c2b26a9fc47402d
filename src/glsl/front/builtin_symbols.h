#pragma once

#include "glsl/front/context.h"

namespace rastrum::glsl {

// Gives `name` its built-in meaning, if it has one in this stage and version.
void declare_builtin(Context& c, Name* name);

}  // namespace rastrum::glsl

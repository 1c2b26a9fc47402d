#pragma once

#include "base/function_ref.h"

namespace rastrum::gl {

// Covers `height` rows with strips small enough for their float colours to stay in cache. Strips of a large image run
// on several threads, each in the standard floating-point environment.
void for_each_strip(int width, int height, FunctionRef<void(int first_row, int rows)> work);

}  // namespace rastrum::gl

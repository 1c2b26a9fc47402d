// Everything that a generator needs.
#pragma once

#include "ir/control.h"
#include "ir/math.h"
#include "ir/memory.h"
#include "ir/values.h"

namespace rastrum::ir {

// Every back end's vector width divides this. A routine rounds its count of items up to a multiple of it, so arrays of
// items are padded with harmless ones.
inline constexpr uint32_t kLaneGroup = 16;

}  // namespace rastrum::ir

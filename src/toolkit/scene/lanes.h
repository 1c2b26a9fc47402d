#pragma once

#include "rastrum/packed.h"

namespace rastrum::detail {

// A Float4 in one register. GLM passes its own in halves, through memory, which costs more than most arithmetic.
using Lanes = float __attribute__((vector_size(sizeof(Float4))));

inline Lanes to_lanes(const Float4& value) { return Lanes{value.x, value.y, value.z, value.w}; }
inline Float4 from_lanes(Lanes lanes) { return {lanes[0], lanes[1], lanes[2], lanes[3]}; }

}  // namespace rastrum::detail

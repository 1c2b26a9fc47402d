#pragma once

#include "toolkit/support/array.h"

namespace rastrum::detail {

// For each vertex, the first one at its position. Empty if each is alone at its own.
Array<uint32_t> first_at_each_place(std::span<const Float3> positions);

}  // namespace rastrum::detail

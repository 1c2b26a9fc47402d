#pragma once

#include <cstdint>

#include "ir/values.h"

namespace rastrum::stages {

// Bit 0 passes "less", bit 1 "equal" and bit 2 "greater".
enum class Compare : uint8_t { never, less, equal, less_equal, greater, not_equal, greater_equal, always };

template <class T>
ir::Bool emit_compare(Compare compare, T a, T b) {
    switch (compare) {
        case Compare::less: return a < b;
        case Compare::equal: return a == b;
        case Compare::less_equal: return a <= b;
        case Compare::greater: return a > b;
        case Compare::not_equal: return a != b;
        case Compare::greater_equal: return a >= b;
        default: return ir::Bool(compare == Compare::always);
    }
}

}  // namespace rastrum::stages

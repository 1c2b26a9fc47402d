// Constants are folded by emitting their IR and evaluating it, so they agree with run time to the bit.
#pragma once

#include <optional>
#include <vector>

#include "glsl/tree.h"

namespace rastrum::glsl {

// Which of the current builder's values follow from constants alone. It looks at each instruction once at most.
class KnownValues {
public:
    // True has all bits set.
    std::optional<uint32_t> operator()(ir::ValueId value);

private:
    std::vector<std::optional<uint32_t>> values_;
};

// `expr` is a constant expression.
Constant fold_constant(const Expr& expr, Arena& arena);

}  // namespace rastrum::glsl

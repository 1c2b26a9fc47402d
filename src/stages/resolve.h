// The resolve kernel averages the samples of quads in a tile.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/format.h"

namespace rastrum::stages {

struct ResolveKey {
    Format format;
    uint8_t samples = 0;
};

// Takes TransferArguments.
void emit_resolve_kernel(const ResolveKey& key);

}  // namespace rastrum::stages

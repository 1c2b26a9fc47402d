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

// Takes TransferArguments. `plane_bytes` is the distance between the words of a pixel, and those of one sample follow
// those of the last.
void emit_resolve_kernel(const ResolveKey& key, size_t plane_bytes);

}  // namespace rastrum::stages

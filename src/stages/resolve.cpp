#include "stages/resolve.h"

#include <vector>

#include "stages/format_codec.h"
#include "stages/quad_transfer.h"
#include "stages/tile_order.h"

namespace rastrum::stages {

using namespace ir;

void emit_resolve_kernel(const ResolveKey& key) {
    const TransferLanes quad;
    const size_t words = key.format.words();
    std::vector<Vec4> sums;
    for (size_t sample = 0; sample < key.samples; ++sample) {
        const Words bits = quad.load_source(sample * words * kPlaneBytes, kPlaneBytes, key.format);
        sums.push_back(emit_unpack(key.format, {bits.data(), words}));
    }
    // Summed in pairs, equal samples give exactly their own value: the same as a pixel that was never split.
    for (size_t count = sums.size() / 2; count > 0; count /= 2)
        for (size_t i = 0; i < count; ++i)
            for (int c = 0; c < 4; ++c) sums[i][c] = sums[i][c] + sums[i + count][c];
    for (F32& channel : sums[0]) channel = channel * (1.0F / key.samples);
    quad.store_target(kPlaneBytes, key.format, emit_pack(key.format, sums[0]));
}

}  // namespace rastrum::stages

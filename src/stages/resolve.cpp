#include "stages/resolve.h"

#include <vector>

#include "stages/format_codec.h"
#include "stages/quad_transfer.h"

namespace rastrum::stages {

using namespace ir;

void emit_resolve_kernel(const ResolveKey& key, size_t plane_bytes) {
    const TransferLanes quad;
    const size_t words = key.format.words();
    std::vector<Vec4> sums;
    for (size_t sample = 0; sample < key.samples; ++sample) {
        const Words bits = quad.load_source(sample * words * plane_bytes, plane_bytes, key.format);
        sums.push_back(emit_unpack(key.format, {bits.data(), words}));
    }
    // Summed in pairs, equal samples give exactly their own value: the same as a pixel that was never split.
    for (size_t count = sums.size() / 2; count > 0; count /= 2)
        for (size_t i = 0; i < count; ++i)
            for (int c = 0; c < 4; ++c) sums[i][c] = sums[i][c] + sums[i + count][c];
    for (F32& channel : sums[0]) channel = channel * (1.0F / key.samples);
    quad.store_target(plane_bytes, key.format, emit_pack(key.format, sums[0]));
}

}  // namespace rastrum::stages

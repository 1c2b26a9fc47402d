#include <algorithm>

#include "rastrum/geometry.h"

namespace rastrum {

float Volume::value_at(Float3 point) const {
    const Float3 place = glm::clamp((point / Float3(size) + 0.5f) * Float3(cells) - 0.5f, Float3(0), Float3(cells - 1));
    const glm::ivec3 low(place), high = glm::min(low + 1, cells - 1);
    const Float3 part = place - Float3(low);
    const auto along_x = [&](int y, int z) {
        const float* const row = &values[(size_t(z) * cells.y + y) * cells.x];
        return glm::mix(row[low.x], row[high.x], part.x);
    };
    return glm::mix(glm::mix(along_x(low.y, low.z), along_x(high.y, low.z), part.y),
                    glm::mix(along_x(low.y, high.z), along_x(high.y, high.z), part.y), part.z);
}

Float4 Volume::classify(float value) const {
    if (transfer.empty()) return Float4(0);
    const auto above =
        std::find_if(transfer.begin(), transfer.end(), [&](const Stop& stop) { return stop.value > value; });
    const Stop &low = above == transfer.begin() ? *above : above[-1], &high = above == transfer.end() ? low : *above;
    return glm::mix(Float4(low.color, low.density), Float4(high.color, high.density),
                    &low == &high ? 0 : (value - low.value) / (high.value - low.value));
}

}  // namespace rastrum

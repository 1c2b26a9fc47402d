#pragma once

#include <array>

#include "rastrum/color.h"

namespace rastrum::detail {

// sRGB's curve for bytes. Every byte comes back from decoding and encoding unchanged.
class SrgbTable {
public:
    static const SrgbTable& get();

    float decode(uint8_t stored) const { return light_[stored]; }
    // `light` is from 0 to 1.
    uint8_t encode(float light) const { return stored_[size_t(light * (2 * kSteps) + 1) / 2]; }

private:
    static constexpr int kSteps = 8192;

    SrgbTable();

    std::array<float, 256> light_{};
    std::array<uint8_t, kSteps + 1> stored_{};
};

}  // namespace rastrum::detail

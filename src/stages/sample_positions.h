#pragma once

#include <array>

#include "stages/triangle.h"

namespace rastrum::stages {

// In subpixels from the pixel's lower left corner.
struct SamplePosition {
    int x, y;
};

// The standard patterns of Direct3D and Vulkan. In each, no two samples share a row or a column.
constexpr SamplePosition sample_position(int samples, int index) {
    constexpr std::array<SamplePosition, 15> kSixteenths{{{8, 8},
                                                          {12, 12},
                                                          {4, 4},
                                                          {6, 2},
                                                          {14, 6},
                                                          {2, 10},
                                                          {10, 14},
                                                          {9, 5},
                                                          {7, 11},
                                                          {13, 9},
                                                          {5, 3},
                                                          {3, 13},
                                                          {1, 7},
                                                          {11, 15},
                                                          {15, 1}}};
    const SamplePosition position = kSixteenths[samples - 1 + index];
    return {position.x * (kSubpixels / 16), position.y * (kSubpixels / 16)};
}

}  // namespace rastrum::stages

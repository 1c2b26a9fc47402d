#pragma once

#include <cstddef>

#include "toolkit/output/bytes.h"

namespace rastrum::output {

enum class ExrType { half, full, whole };  // floats of 16 and 32 bits, and unsigned integers

// 32-bit values, `stride` bytes apart, from the top row down.
struct ExrChannel {
    const char* name;
    ExrType type;
    const void* first;
    size_t stride;
};

Bytes make_exr(int width, int height, std::vector<ExrChannel> channels);

}  // namespace rastrum::output

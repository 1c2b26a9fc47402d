// Generated code for the wide rows of a mipmap level. It gives the bits of the plain loops in downsample.cpp.
#pragma once

#include <array>
#include <cstddef>

#include "base/format.h"
#include "jit/routine.h"

namespace rastrum::gl {

struct Halving {
    Format format;
    uint8_t columns, rows;  // Of the source, for each target texel. The rows of all its layers count.
    bool sums_bytes;        // Four bytes make one, with halves rounded up. Otherwise the sums are of floats.
};

struct WeightedRows {
    std::array<const std::byte*, 9> texels{};
    std::array<float, 9> weights{};
};

class HalvingKernel {
public:
    explicit HalvingKernel(const Halving& halving);

    static int least_width(const Format& format);

    // The source rows have twice the width, and with three columns one texel more. It may read one past that.
    void run(const WeightedRows& source, std::byte* target, int width) const;

private:
    void run_span(const WeightedRows& source, std::byte* target, int width, int first, int count) const;

    Halving halving_;
    const jit::Routine* routine_;
};

}  // namespace rastrum::gl

#pragma once

#include <cstdint>

namespace rastrum::stages {

enum class BlendOp : uint8_t { add, subtract, reverse_subtract, min, max };

// Each odd value is one minus the value before it.
enum class BlendFactor : uint8_t {
    zero,
    one,
    source_color,
    one_minus_source_color,
    source_alpha,
    one_minus_source_alpha,
    target_color,
    one_minus_target_color,
    target_alpha,
    one_minus_target_alpha,
    constant_color,
    one_minus_constant_color,
    constant_alpha,
    one_minus_constant_alpha,
    source_alpha_saturate,
    second_color = 16,
    one_minus_second_color,
    second_alpha,
    one_minus_second_alpha,
};

struct BlendEquation {
    BlendOp op = BlendOp::add;
    BlendFactor source = BlendFactor::one;
    BlendFactor target = BlendFactor::zero;

    bool operator==(const BlendEquation&) const = default;
};

// A truth table: from bit 0 up, the result for (source, target) = (1, 1), (1, 0), (0, 1) and (0, 0).
enum class LogicOp : uint8_t { clear = 0, copy = 3, set = 15 };

// How a fragment's colour meets one target. The defaults replace it.
struct BlendMode {
    BlendEquation color, alpha;
    LogicOp logic_op = LogicOp::copy;  // Anything else takes the place of the equations.
    uint8_t write_mask = 0xf;          // Bit 0 is red.
    bool dither = false;               // Affects only targets with fewer than 8 bits in a channel.

    bool operator==(const BlendMode&) const = default;
};

}  // namespace rastrum::stages

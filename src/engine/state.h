// The state that a draw is made with. Window coordinates have y up, and pixel centres at halves.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "base/rect.h"
#include "engine/image.h"
#include "stages/blend_mode.h"
#include "stages/compare.h"
#include "stages/shader.h"

namespace rastrum::engine {

using stages::Compare;
using stages::kMaxColorTargets;

enum class Stage : uint8_t { vertex, fragment, geometry };

// Any surface may be absent. All have the same number of samples; drawing covers the area that they share.
struct Framebuffer {
    std::array<Surface, kMaxColorTargets> colors;
    Surface depth, stencil;
    int layers = 1;  // How many of each surface, from its own, a geometry shader can choose among and a clear covers.

    bool operator==(const Framebuffer&) const = default;
};

// window = normalised device coordinates * scale + offset
struct Viewport {
    std::array<float, 3> scale{1, 1, 0.5F}, offset{0, 0, 0.5F};
    bool depth_zero_to_one = false;  // The near plane is z = 0, not z = -w.
    bool clamps_depth = false;       // To the viewport's range, in place of clipping at the near and far planes.

    bool operator==(const Viewport&) const = default;
};

enum class PolygonMode : uint8_t { fill, line, point };

struct FaceState {
    bool culled = false;
    PolygonMode mode = PolygonMode::fill;

    bool operator==(const FaceState&) const = default;
};

inline constexpr float kMaxPointSize = 255;
inline constexpr float kMaxLineWidth = 255;

struct RasterState {
    std::optional<Rect> scissor;
    bool front_is_clockwise = false;  // In window coordinates.
    FaceState front, back;

    std::array<bool, 3> offset_enabled{};  // By PolygonMode.
    float offset_factor = 0, offset_units = 0;

    float point_size = 1, line_width = 1;
    bool point_sprite = false;  // Points are squares of their exact size, never rounded or smooth.
    // Alpha is scaled by the area covered. Multisampling overrides these.
    bool smooth_points = false, smooth_lines = false, smooth_polygons = false;

    uint16_t line_stipple = 0xffff;
    int line_stipple_factor = 1;
    // Row y % 32 and bit x % 32 say whether a filled polygon covers pixel (x, y).
    std::optional<std::array<uint32_t, 32>> polygon_stipple;

    // On a multisampled target. Without `multisample`, a pixel's centre decides for all its samples.
    bool multisample = true;
    uint32_t sample_mask = ~0U;
    bool alpha_to_coverage = false, alpha_to_one = false;

    bool operator==(const RasterState&) const = default;
};

enum class StencilOp : uint8_t { keep, zero, replace, increment, decrement, invert, increment_wrap, decrement_wrap };

struct StencilFace {
    Compare compare = Compare::always;  // reference COMPARE stored
    uint8_t reference = 0, read_mask = 0xff, write_mask = 0xff;
    StencilOp on_fail = StencilOp::keep, on_depth_fail = StencilOp::keep, on_pass = StencilOp::keep;

    bool operator==(const StencilFace&) const = default;
};

// The defaults test nothing and write nothing. A test whose surface is absent passes.
struct TestState {
    Compare alpha_compare = Compare::always;
    float alpha_reference = 0;
    StencilFace front, back;
    Compare depth_compare = Compare::always;
    bool depth_write = false;

    bool operator==(const TestState&) const = default;
};

struct BlendState {
    std::array<stages::BlendMode, kMaxColorTargets> targets;
    std::array<float, 4> constant{};
    bool converts_srgb = true;  // If not, an sRGB target is blended and written as if it were linear.

    bool operator==(const BlendState&) const = default;
};

// Samples that passed every test. Complete after Renderer::flush.
using SampleCounter = std::atomic<uint64_t>;

// A mask of 0 or an absent value leaves that surface alone.
struct Clear {
    std::optional<Rect> scissor;
    std::array<float, 4> color{};
    std::array<uint8_t, kMaxColorTargets> color_masks{};  // Bit 0 is red.
    std::optional<float> depth;
    uint8_t stencil = 0, stencil_mask = 0;
    bool converts_srgb = true;
};

}  // namespace rastrum::engine

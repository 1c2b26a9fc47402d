// The records that pass between geometry kernels, the rasteriser and fragment kernels. Kernels read them four words at
// a time, so the order of fields matters.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace rastrum::stages {

inline constexpr int kSubpixelBits = 8;
inline constexpr int kSubpixels = 1 << kSubpixelBits, kPixelCentre = kSubpixels / 2;

// Triangles within these window coordinates need no clipping in x and y. The clipper cuts a little further out, so
// that rounding never makes the two disagree, and wide points and lines reach further still. All of it stays within
// 32768 pixels, which is what lets the rasteriser step its edges in 32 bits.
inline constexpr float kGuardBandLow = -7168, kGuardBandHigh = 23552;
inline constexpr float kGuardBandMargin = 256;

// Why a vertex is outside.
namespace outcode {
inline constexpr uint32_t kLeft = 1, kRight = 2, kBottom = 4, kTop = 8, kNear = 16, kFar = 32;
inline constexpr uint32_t kFrustum = 63;
inline constexpr uint32_t kGuardBand = 64;  // Also where w is not positive, or a coordinate is not a number.
inline constexpr uint32_t kNeedsClipping = kNear | kFar | kGuardBand;
inline constexpr uint32_t kHiddenEdge = 128;  // Not a place: the vertex's edge flag is off.
inline constexpr int kBits = 8;
inline constexpr uint32_t kAll = (1 << kBits) - 1;
}  // namespace outcode

// Subpixel coordinates are in the top 24 bits. Below x are the outcodes, below y a bit for each negative clip distance.
struct ScreenVertex {
    int32_t x, y;
    float z, inverse_w;
};

namespace triangle_flag {
inline constexpr uint32_t kBackFacing = 1;
inline constexpr uint32_t kOffset = 2;     // Polygon offset applies.
inline constexpr uint32_t kPoint = 4;      // Part of a point. The outline is its centre and radius.
inline constexpr uint32_t kSmooth = 8;     // Alpha is scaled by the area of the pixel inside the outline.
inline constexpr uint32_t kDilated = 16;   // Every pixel that the triangle touches counts as covered.
inline constexpr uint32_t kStippled = 32;  // The polygon stipple applies.
inline constexpr uint32_t kCompact = 64;   // From set-up: its edges' steps fit in 16 bits, and it is not dilated.
// It goes on to a fourth corner, opposite corner 0, as a point or a line does.
inline constexpr uint32_t kParallelogram = 128;
inline constexpr int kOpenEdgesShift = 8;  // Then a bit for each edge that does not own the samples exactly on it.
}  // namespace triangle_flag

// Four corners as x, y pairs, in pixels; or a point's x, y and radius.
using Outline = std::array<float, 8>;

// Something to rasterise: a whole triangle, a piece of a clipped polygon, a line or a point. Varyings are never
// clipped or copied. Each corner only says how much it takes of the primitive's original vertices.
struct alignas(16) RawTriangle {
    std::array<uint32_t, 3> vertices;  // Which of the batch's shaded vertices. The first provokes.
    uint32_t flags;
    std::array<ScreenVertex, 3> corners;
    std::array<float, 3> weights1;  // Of vertices[1], at each corner.
    float depth_slope;              // For polygon offset, or negative to use the triangle's own.
    std::array<float, 3> weights2;
    uint32_t primitive_id;
    Outline outline;
};

// A triangle after set-up. Planes are a value at corner 0 and its change for each subpixel.
struct alignas(16) Triangle {
    int32_t x0, y0;  // In subpixels.
    float inverse_w;
    uint32_t flags;

    float z, z_dx, z_dy;
    uint32_t primitive_id;

    // Edge i starts at corner i, and they run anticlockwise. Its function grows inwards, by this for each subpixel.
    std::array<int32_t, 3> edge_dx;
    uint16_t first_x, first_y;  // The pixels that may have a sample inside and may be drawn.
    std::array<int32_t, 3> edge_dy;
    uint16_t end_x, end_y;

    // The rest is there only if the triangle is shaded.
    std::array<uint32_t, 3> vertices;  // Offsets of their varyings in the scene.
    uint32_t self;                     // This record's own offset.

    float inverse_w_dx, inverse_w_dy, weight1, weight2;  // Weights are divided by w, to be linear on the screen.
    float weight1_dx, weight1_dy, weight2_dx, weight2_dy;
};

// Where a draw needs outlines, one follows each triangle.
constexpr uint32_t triangle_stride(bool is_shaded, bool has_outline) {
    return is_shaded ? sizeof(Triangle) + (has_outline ? sizeof(Outline) : 0) : offsetof(Triangle, vertices);
}

static_assert(sizeof(RawTriangle) == 128 && sizeof(Triangle) == 112 && triangle_stride(false, false) == 64);

}  // namespace rastrum::stages

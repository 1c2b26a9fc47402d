// The `format` and `type` that describe an application's pixels: GL 2.1 §3.6.4.
#pragma once

#include "base/format.h"
#include "gl/api.h"
#include "gl/error.h"

namespace rastrum::gl {

// OpenGL ES 2.0 has its own value for GL_HALF_FLOAT.
inline constexpr GLenum kHalfFloatOes = 0x8D61;

enum class PixelKind : uint8_t { color, color_index, depth, stencil, depth_stencil };

constexpr bool has_depth(PixelKind kind) { return kind == PixelKind::depth || kind == PixelKind::depth_stencil; }
constexpr bool has_stencil(PixelKind kind) { return kind == PixelKind::stencil || kind == PixelKind::depth_stencil; }

struct ClientFormat {
    PixelKind kind = PixelKind::color;
    Format values;          // Where the colour or depth is.
    Format indices;         // Where the colour index or stencil is.
    int pixel_bytes = 0;    // 0 for GL_BITMAP, where a pixel is a bit.
    int element_bytes = 1;  // The unit of byte swapping.

    bool is_bitmap() const { return pixel_bytes == 0; }
    bool is_luminance() const { return values.channels[0].bits != 0 && values.channels[0] == values.channels[1]; }
    bool is_integer() const { return values.is_integer(); }
    bool has_depth() const { return gl::has_depth(kind); }
    bool has_stencil() const { return gl::has_stencil(kind); }
    bool has_color() const { return !has_depth() && !has_stencil(); }
};

inline constexpr Error kIntegerMismatch{GL_INVALID_OPERATION, "only one side of the transfer holds integers"};

bool is_integer_pixel_format(GLenum format);
Error check_client_format(GLenum format, GLenum type);

// The pair must have passed the check.
ClientFormat client_format(GLenum format, GLenum type);

}  // namespace rastrum::gl

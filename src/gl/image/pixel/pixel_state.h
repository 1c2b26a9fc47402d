// The state of the pixel path: GL 2.1 §3.6.1 to §3.6.3.
#pragma once

#include <array>
#include <vector>

namespace rastrum::gl {

// How images lie in the application's memory. Flags are integers, as glPixelStore sets them.
struct PixelStore {
    int swap_bytes = 0, lsb_first = 0;
    int row_length = 0, image_height = 0;
    int skip_pixels = 0, skip_rows = 0, skip_images = 0;
    int alignment = 4;
    int invert = 0;  // MESA_pack_invert
};

struct ScaleBias {
    std::array<float, 4> scale{1, 1, 1, 1}, bias{};

    bool operator==(const ScaleBias&) const = default;
};

struct PixelTransfer {
    ScaleBias color, after_color_matrix;
    float depth_scale = 1, depth_bias = 0;
    int index_shift = 0, index_offset = 0;
    bool map_color = false, map_stencil = false;
    float zoom_x = 1, zoom_y = 1;
};

inline constexpr int kMaxPixelMapSize = 256;

// In the order of their enums, from GL_PIXEL_MAP_I_TO_I.
enum class PixelMap { i_to_i, s_to_s, i_to_r, i_to_g, i_to_b, i_to_a, r_to_r, g_to_g, b_to_b, a_to_a };
inline constexpr int kPixelMapCount = 10;

struct PixelMaps {
    PixelMaps() { tables.fill({0.0F}); }
    const std::vector<float>& operator[](PixelMap map) const { return tables[int(map)]; }

    std::array<std::vector<float>, kPixelMapCount> tables;
};

}  // namespace rastrum::gl

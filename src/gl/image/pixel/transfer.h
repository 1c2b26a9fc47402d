// Pixel transfer operations: GL 2.1 §3.6.5 and SGI_color_matrix.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/image.h"
#include "gl/fixed/matrix.h"
#include "gl/image/pixel/float_pixels.h"
#include "gl/image/pixel/pixel_state.h"

namespace rastrum::gl {

// Copies rectangles between any formats, through the operations that are active. With none, a copy is one conversion.
class Transfer {
public:
    Transfer() = default;  // Changes nothing.
    Transfer(const PixelTransfer& state, const PixelMaps& maps, const Matrix& color_matrix);

    bool changes_color() const { return state_.color != ScaleBias{} || state_.map_color || has_matrix_stage(); }
    // Otherwise colours are limited only by the range of the format that they go to.
    void clamp_colors() { clamps_ = true; }

    // Integers pass through no operation.
    void colors(const engine::PixelRows& source, const engine::PixelRows& target, int width, int height) const;
    // As glReadPixels makes luminance: the sum of red, green and blue.
    void luminances(const engine::PixelRows& source, const engine::PixelRows& target, int width, int height) const;
    void color_indices(const engine::PixelRows& source, const engine::PixelRows& target, int width, int height) const;
    void depths(const engine::PixelRows& source, const engine::PixelRows& target, int width, int height) const;
    // Depth from the application, which may be outside 0 to 1.
    void client_depths(const engine::PixelRows& source, const engine::PixelRows& target, int width, int height) const;
    // Leaves the bytes of the target that are not its index alone.
    void stencils(const engine::PixelRows& source, const engine::PixelRows& target, int width, int height) const;

private:
    bool has_matrix_stage() const { return matrix_ || state_.after_color_matrix != ScaleBias{}; }
    void transform_colors(std::span<FloatColor> colors) const;
    void finish_colors(std::span<FloatColor> colors) const;
    void transform_depths(const engine::PixelRows& source, const engine::PixelRows& target, int width,
                          int height) const;
    uint32_t shifted_index(const engine::PixelRows& source, int x, int y) const;

    PixelTransfer state_;
    const PixelMaps* maps_ = nullptr;
    std::optional<Matrix> matrix_;
    bool clamps_ = false;
};

}  // namespace rastrum::gl

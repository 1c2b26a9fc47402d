// The state that shaders read. A shader's block holds only the variables that it asks for, in the order of asking.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "gl/values.h"
#include "ir/ir.h"

namespace rastrum::gl {

class Context;

// Each is one Vec4, apart from the matrices, which are four columns.
enum class Variable : uint8_t {
    // These change with Dirty::transform.
    modelview_projection,
    modelview,
    normal_matrix,

    texture_matrix,  // By unit.

    clip_plane,  // By plane, as is the next.
    clip_space_plane,
    object_plane,  // By 4 * unit + coordinate, as is the next.
    eye_plane,
    material,  // By attribute.
    scene_ambient,
    light_ambient,  // By light, as are the next five.
    light_diffuse,
    light_specular,
    light_position,     // With w = 1, or a unit vector.
    light_spot,         // The direction as a unit vector, and the cosine of the cutoff.
    light_attenuation,  // Constant, linear, quadratic, and the spot exponent.
    point_size,         // The size, its two limits, and the threshold of fading.
    point_attenuation,
    environment_color,  // By unit.
    fog_color,
    fog_factors,     // Linear fog is x * c + y, exponential 2^(z * c), and squared 2^(w * c * c).
    raster_varying,  // The raster position's value for a varying slot.
    pixel_mapping,
    framebuffer_height,
};

class UniformLayout {
public:
    // In Vec4s. The variable is added if it is new.
    uint32_t offset_of(Variable variable, int index);
    uint32_t size() const { return size_; }

    // Brings the block up to date, and says whether that changed it.
    bool write(const Context& context, std::span<Vec4> block, bool only_transforms) const;

private:
    struct Entry {
        Variable variable;
        uint8_t index;
        uint16_t offset;
    };

    std::vector<Entry> entries_;
    uint32_t size_ = 0;
};

// Emits the loads of variables.
class UniformReader {
public:
    UniformReader(ir::Ptr block, UniformLayout& layout) : block_(block), layout_(layout) {}

    ir::Vec4 vector(Variable variable, int index = 0) const { return at(layout_.offset_of(variable, index)); }
    // The matrix times a vector of 3 or 4 components. Those that are missing count as 0.
    ir::Vec4 multiply(Variable matrix, int index, std::span<const ir::F32> vector) const;

private:
    ir::Vec4 at(uint32_t offset) const;

    ir::Ptr block_;
    UniformLayout& layout_;
};

}  // namespace rastrum::gl

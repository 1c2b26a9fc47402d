#include "gl/fixed/uniforms.h"

#include <cstring>
#include <numbers>

#include "gl/context.h"
#include "gl/draw/color_clamp.h"
#include "gl/draw/pipeline.h"
#include "gl/fixed/keys.h"

namespace rastrum::gl {
namespace {

bool is_matrix(Variable variable) { return variable <= Variable::texture_matrix; }

Vec4 extend(const Vec3& v, float w) { return {v[0], v[1], v[2], w}; }

Matrix matrix_value(const Context& context, Variable variable, int index) {
    const Matrices& matrices = context.matrices;
    switch (variable) {
        case Variable::modelview_projection: return multiply(matrices.projection.top, matrices.modelview.top);
        case Variable::modelview: return matrices.modelview.top;
        case Variable::normal_matrix:
            return normal_matrix(matrices.modelview.top, context.enabled[Capability::rescale_normal]);
        default: return matrices.texture[index].top;
    }
}

Vec4 light_value(const Light& light, Variable variable) {
    const auto [x, y, z, w] = light.position;
    switch (variable) {
        case Variable::light_ambient: return light.ambient;
        case Variable::light_diffuse: return light.diffuse;
        case Variable::light_specular: return light.specular;
        case Variable::light_position:
            return w != 0 ? Vec4{x / w, y / w, z / w, 1} : extend(normalized(Vec3{x, y, z}), 0);
        case Variable::light_spot:
            return extend(normalized(light.spot_direction), sine_cosine(light.spot_cutoff).cosine);
        default: return extend(light.attenuation, light.spot_exponent);
    }
}

Vec4 fog_factors(const FogState& fog) {
    const float scale = fog.end == fog.start ? 1 : 1 / (fog.end - fog.start);
    const float exponent = -fog.density * std::numbers::log2e_v<float>;
    return {-scale, fog.end * scale, exponent, exponent * fog.density};
}

Vec4 raster_varying(const RasterPosition& raster, int slot) {
    switch (slot) {
        case kColorSlot: return raster.color;
        case kSecondaryColorSlot: return raster.secondary_color;
        case kFogSlot: return {raster.distance, 1, 0, 0};
        default: return raster.tex_coords[slot - kTexCoordSlot0];
    }
}

Vec4 vector_value(const Context& context, Variable variable, int index) {
    const PointState& point = context.point;
    switch (variable) {
        case Variable::clip_plane: return context.transform.clip_planes[index];
        case Variable::clip_space_plane:
            return transform_plane(context.matrices.projection.top, context.transform.clip_planes[index]);
        case Variable::object_plane: return context.texture_units[index / 4].texgens[index % 4].object_plane;
        case Variable::eye_plane: return context.texture_units[index / 4].texgens[index % 4].eye_plane;
        case Variable::material: return context.current[index];
        case Variable::scene_ambient: return context.lighting.ambient;
        case Variable::point_size: return {point.size, point.min_size, point.max_size, point.fade_threshold};
        case Variable::point_attenuation: return extend(point.attenuation, 0);
        case Variable::environment_color: return fragment_constant(context, context.environments[index].color);
        case Variable::fog_color: return fragment_constant(context, context.fog.color);
        case Variable::fog_factors: return fog_factors(context.fog);
        case Variable::raster_varying: return raster_varying(context.raster_position, index);
        case Variable::framebuffer_height: return {float(context.pipeline->framebuffer().bounds.height()), 0, 0, 0};
        case Variable::pixel_mapping: return context.pixel_mapping;
        default: return light_value(context.lighting.lights[index], variable);
    }
}

// Says whether that changed any bit.
template <class Value>
bool overwrite_bits(std::span<Vec4> block, size_t offset, const Value& value) {
    std::byte* const place = std::as_writable_bytes(block.subspan(offset)).data();
    const std::span bytes = std::as_bytes(std::span(value));
    const bool differs = std::memcmp(place, bytes.data(), bytes.size()) != 0;
    std::memcpy(place, bytes.data(), bytes.size());
    return differs;
}

}  // namespace

uint32_t UniformLayout::offset_of(Variable variable, int index) {
    for (const Entry& entry : entries_) {
        if (entry.variable == variable && entry.index == index) return entry.offset;
    }
    entries_.push_back({variable, uint8_t(index), uint16_t(size_)});
    size_ += is_matrix(variable) ? 4 : 1;
    return entries_.back().offset;
}

bool UniformLayout::write(const Context& context, std::span<Vec4> block, bool only_transforms) const {
    bool changed = false;
    for (const auto& [variable, index, offset] : entries_) {
        if (only_transforms && variable > Variable::normal_matrix) continue;
        changed |= is_matrix(variable) ? overwrite_bits(block, offset, matrix_value(context, variable, index))
                                       : overwrite_bits(block, offset, vector_value(context, variable, index));
    }
    return changed;
}

ir::Vec4 UniformReader::at(uint32_t offset) const {
    ir::Vec4 vector;
    for (size_t i = 0; i < 4; ++i) vector[i] = ir::load<ir::F32>(block_ + (offset * sizeof(Vec4) + i * sizeof(float)));
    return vector;
}

ir::Vec4 UniformReader::multiply(Variable matrix, int index, std::span<const ir::F32> vector) const {
    const uint32_t offset = layout_.offset_of(matrix, index);
    // From the last column, so that a constant w of 1 folds away.
    ir::Vec4 sum = at(offset + vector.size() - 1);
    for (ir::F32& component : sum) component = component * vector.back();
    for (size_t i = vector.size() - 1; i-- > 0;) {
        const ir::Vec4 column = at(offset + i);
        for (size_t row = 0; row < 4; ++row) sum[row] = ir::fma(column[row], vector[i], sum[row]);
    }
    return sum;
}

}  // namespace rastrum::gl

// GL 2.1 §2.11 to §2.14
#include <optional>

#include "gl/fixed/lighting_shader.h"
#include "gl/fixed/shader_math.h"
#include "gl/fixed/shaders.h"

namespace rastrum::gl {
namespace {

static_assert(kArrayCount <= stages::kMaxAttributes && kMaxClipPlanes <= stages::kMaxClipDistances);

class VertexGenerator {
public:
    VertexGenerator(const VertexKey& key, UniformLayout& layout, stages::VertexInvocation& vertex)
        : key_(key), vertex_(vertex), uniforms_(vertex.uniforms(), layout), object_(vertex.attribute(kPosition)) {}

    void emit() {
        vertex_.position =
            key_.in_clip_space ? object_ : uniforms_.multiply(Variable::modelview_projection, 0, object_);
        for_each_bit(key_.clip_planes, [&](int i) {
            vertex_.clip_distances[i] = ir::dot(uniforms_.vector(Variable::clip_plane, i), eye());
        });
        if (key_.edge_flags) vertex_.edge_flag = vertex_.attribute(kEdgeFlag)[0] != 0.0F;
        if (key_.sizes_points) emit_point_size();
        emit_colors();
        if (has_bit(key_.outputs[kFogSlot], 0)) vertex_.varyings[kFogSlot][0] = fog_distance();
        for (int unit = 0; unit < kMaxTextureUnits; ++unit) emit_tex_coords(unit);
    }

private:
    // These two are made on first use, so that a shader that needs neither has no uniforms for them.
    const ir::Vec4& eye() {
        if (!eye_) eye_ = uniforms_.multiply(Variable::modelview, 0, object_);
        return *eye_;
    }

    const ir::Vec3& normal() {
        if (!normal_) {
            const ir::Vec3 raw = xyz(uniforms_.multiply(Variable::normal_matrix, 0, xyz(vertex_.attribute(kNormal))));
            normal_ = key_.normalizes ? unit_vector(raw) : raw;
        }
        return *normal_;
    }

    void emit_colors() {
        const bool primary = key_.outputs[kColorSlot] != 0, secondary = key_.outputs[kSecondaryColorSlot] != 0;
        auto& varyings = vertex_.varyings;
        if (!key_.lighting) {
            if (primary) varyings[kColorSlot] = vertex_.attribute(kColor);
            if (secondary) varyings[kSecondaryColorSlot] = vertex_.attribute(kSecondaryColor);
        } else if (primary || secondary) {
            emit_lighting(key_, uniforms_, vertex_, lights_need_eye() ? eye() : object_, normal());
        }
        for (int slot = kColorSlot; key_.clamps_colors && slot <= kBackSecondaryColorSlot; ++slot) {
            if (varyings[slot][0].id != ir::ValueId::none) varyings[slot] = saturated(varyings[slot]);
        }
    }

    bool lights_need_eye() const {
        bool needed = key_.local_viewer;
        for (const LightKey& light : key_.lights) needed |= light.positional;
        return needed;
    }

    // GL 2.1 §3.10 allows the depth's magnitude, taken at each vertex. That is what Mesa draws, and it shows where a
    // large polygon passes behind the eye.
    ir::F32 fog_distance() { return key_.fog_coordinate ? vertex_.attribute(kFogCoordinate)[0] : ir::abs(eye()[2]); }

    // GL 2.1 §3.3. As in fog, and as in other drivers, the depth stands for the distance from the eye.
    void emit_point_size() {
        const auto [common_size, least, most, threshold] = uniforms_.vector(Variable::point_size);
        const ir::F32 size = key_.point_size_array ? vertex_.attribute(kPointSize)[0] : common_size;
        const ir::F32 distance = ir::abs(eye()[2] / eye()[3]);
        const ir::F32 divisor = attenuation_divisor(uniforms_.vector(Variable::point_attenuation), distance);
        const ir::F32 derived = ir::clamp(size / ir::sqrt(divisor), least, most);
        const bool fades = has_bit(key_.outputs[kFogSlot], 1);
        vertex_.point_size = fades ? ir::max(derived, threshold) : derived;
        const ir::F32 fraction = ir::min(derived / threshold, 1.0F);
        if (fades) vertex_.varyings[kFogSlot][1] = fraction * fraction;
    }

    ir::Vec3 reflection() {
        const ir::Vec3 view = unit_vector(xyz(eye()));
        return scaled_sum(normal(), -2.0F * ir::dot(normal(), view), view);
    }

    ir::F32 sphere_coordinate(int coordinate) {
        const ir::Vec3 r = reflection();
        return ir::fma(r[coordinate], 0.5F / length({r[0], r[1], r[2] + 1.0F}), 0.5F);
    }

    ir::F32 tex_coord(int unit, int coordinate) {
        const int plane = 4 * unit + coordinate;
        switch (key_.tex_coords[unit].texgens[coordinate]) {
            case TexGenMode::object_linear: return ir::dot(uniforms_.vector(Variable::object_plane, plane), object_);
            case TexGenMode::eye_linear: return ir::dot(uniforms_.vector(Variable::eye_plane, plane), eye());
            case TexGenMode::sphere_map: return sphere_coordinate(coordinate);
            case TexGenMode::reflection_map: return reflection()[coordinate];
            case TexGenMode::normal_map: return normal()[coordinate];
            default: return vertex_.attribute(kTexCoord0 + unit)[coordinate];
        }
    }

    void emit_tex_coords(int unit) {
        const bool transformed = key_.tex_coords[unit].transformed;
        ir::Vec4& output = vertex_.varyings[kTexCoordSlot0 + unit];
        for_each_bit(transformed ? 0xf : key_.outputs[kTexCoordSlot0 + unit],
                     [&](int i) { output[i] = tex_coord(unit, i); });
        if (transformed) output = uniforms_.multiply(Variable::texture_matrix, unit, output);
    }

    const VertexKey& key_;
    stages::VertexInvocation& vertex_;
    UniformReader uniforms_;
    ir::Vec4 object_;
    std::optional<ir::Vec4> eye_;
    std::optional<ir::Vec3> normal_;
};

}  // namespace

void emit_shader(const VertexKey& key, UniformLayout& layout, stages::VertexInvocation& vertex) {
    VertexGenerator(key, layout, vertex).emit();
}

}  // namespace rastrum::gl

#include "gl/fixed/lighting_shader.h"

#include <vector>

#include "gl/fixed/shader_math.h"

namespace rastrum::gl {
namespace {

using ir::F32;

// How one light reaches the vertex. Both faces share it.
struct Ray {
    int light;
    ir::Vec3 direction;  // Towards the light.
    F32 strength;        // Attenuation times the spot's effect.
};

// The light that falls on one face, before its material colours it.
struct Illumination {
    ir::Vec3 ambient, diffuse, specular;
};

// base^exponent where `needed` holds, else 0. pow is most of a light's cost, and often no lane needs it.
F32 power_if(ir::Bool needed, FunctionRef<F32()> base, F32 exponent) {
    const ir::Var<F32> result(0.0F);
    ir::if_then(needed, [&] { result.set(ir::pow(ir::max(base(), 0.0F), exponent)); });
    return result.get();
}

ir::Bool is_black(const ir::Vec4& color) { return (color[0] == 0.0F) & (color[1] == 0.0F) & (color[2] == 0.0F); }

class LightingGenerator {
public:
    LightingGenerator(const VertexKey& key, const UniformReader& uniforms, stages::VertexInvocation& vertex,
                      const ir::Vec4& position)
        : key_(key), uniforms_(uniforms), vertex_(vertex), position_(position) {
        for (int i = 0; i < kMaxLights; ++i) {
            if (key.lights[i].enabled) rays_.push_back(ray_from(i));
        }
    }

    void light_face(int face, const ir::Vec3& normal, ir::Vec4& primary, ir::Vec4& secondary) const {
        const ir::Vec4 emission = material(face, kEmission), ambient = material(face, kAmbient);
        const ir::Vec4 diffuse = material(face, kDiffuse), specular = material(face, kSpecular);
        const Illumination light = illuminate(normal, material(face, kShininess)[0], !is_black(specular));
        for (int i = 0; i < 3; ++i) {
            const F32 matte = ir::fma(light.diffuse[i], diffuse[i], ir::fma(light.ambient[i], ambient[i], emission[i]));
            primary[i] = key_.separate_specular ? matte : ir::fma(light.specular[i], specular[i], matte);
            secondary[i] = key_.separate_specular ? light.specular[i] * specular[i] : F32(0.0F);
        }
        primary[3] = diffuse[3];
        secondary[3] = 1.0F;
    }

private:
    ir::Vec4 material(int face, MaterialPart part) const {
        const int attribute = material_attribute(face, part);
        if (has_bit(key_.tracked_materials, attribute)) return vertex_.attribute(kColor);
        if (has_bit(key_.varying_materials, attribute)) return vertex_.attribute(engine_slot(attribute));
        return uniforms_.vector(Variable::material, attribute);
    }

    Ray ray_from(int light) const {
        const LightKey& key = key_.lights[light];
        Ray ray{light, xyz(uniforms_.vector(Variable::light_position, light)), 1.0F};
        if (key.positional) {
            const ir::Vec3 offset = scaled_sum(ray.direction, position_[3], scaled(xyz(position_), -1.0F));
            ray.direction = unit_vector(offset);
            if (key.attenuated) {
                const ir::Vec4 factors = uniforms_.vector(Variable::light_attenuation, light);
                ray.strength = 1.0F / attenuation_divisor(factors, length(offset) / ir::abs(position_[3]));
            }
        }
        if (key.spot) ray.strength = ray.strength * spot_effect(ray);
        return ray;
    }

    F32 spot_effect(const Ray& ray) const {
        const ir::Vec4 spot = uniforms_.vector(Variable::light_spot, ray.light);
        const F32 cosine = -ir::dot(ray.direction, xyz(spot));
        const F32 exponent = uniforms_.vector(Variable::light_attenuation, ray.light)[3];
        return power_if(
            cosine >= spot[3], [&] { return cosine; }, exponent);
    }

    ir::Vec3 half_vector(const Ray& ray) const {
        const ir::Vec3& to_light = ray.direction;
        if (key_.local_viewer) return unit_vector(scaled_sum(unit_vector(xyz(position_)), -1.0F, to_light));
        return unit_vector({to_light[0], to_light[1], to_light[2] + 1.0F});
    }

    Illumination illuminate(const ir::Vec3& normal, F32 shininess, ir::Bool glossy) const {
        const ir::Vec3 none{0.0F, 0.0F, 0.0F};
        Illumination sum{xyz(uniforms_.vector(Variable::scene_ambient)), none, none};
        for (const Ray& ray : rays_) {
            const auto color = [&](Variable which) { return uniforms_.vector(which, ray.light); };
            const F32 facing = ir::max(ir::dot(normal, ray.direction), 0.0F) * ray.strength;
            const ir::Bool shines = (facing > 0.0F) & (glossy & !is_black(color(Variable::light_specular)));
            const F32 highlight = power_if(
                shines, [&] { return ir::dot(normal, half_vector(ray)); }, shininess);
            sum.ambient = scaled_sum(xyz(color(Variable::light_ambient)), ray.strength, sum.ambient);
            sum.diffuse = scaled_sum(xyz(color(Variable::light_diffuse)), facing, sum.diffuse);
            sum.specular = scaled_sum(xyz(color(Variable::light_specular)), highlight * ray.strength, sum.specular);
        }
        return sum;
    }

    const VertexKey& key_;
    const UniformReader& uniforms_;
    stages::VertexInvocation& vertex_;
    ir::Vec4 position_;
    std::vector<Ray> rays_;
};

}  // namespace

void emit_lighting(const VertexKey& key, const UniformReader& uniforms, stages::VertexInvocation& vertex,
                   const ir::Vec4& position, const ir::Vec3& normal) {
    const LightingGenerator generator(key, uniforms, vertex, position);
    auto& varyings = vertex.varyings;
    generator.light_face(0, normal, varyings[kColorSlot], varyings[kSecondaryColorSlot]);
    if ((key.outputs[kBackColorSlot] | key.outputs[kBackSecondaryColorSlot]) != 0) {
        generator.light_face(1, scaled(normal, -1.0F), varyings[kBackColorSlot], varyings[kBackSecondaryColorSlot]);
    }
}

}  // namespace rastrum::gl

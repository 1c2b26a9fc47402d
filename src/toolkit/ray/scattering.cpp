#include "toolkit/ray/scattering.h"

#include "toolkit/ray/sampling.h"
#include "toolkit/scene/formulas.h"

namespace rastrum::ray {
namespace {

// A ray crosses a solid's skin twice, and comes out with its colour.
Float3 skin_tint(const SurfaceSample& surface) { return glm::sqrt(glm::max(surface.color, 0.0f)); }

// The Phong terms know nothing of Fresnel.
float skin_reflectance(const SurfaceSample& surface, double cosine, double eta) {
    return surface.shading == Shading::pbr ? float(fresnel_reflectance(cosine, eta)) : 0;
}

// A smooth or mapped normal may send a ray to the wrong side of the face, which then mirrors it.
Vec3 kept_above(Vec3 direction, Vec3 face_normal) {
    return direction - face_normal * (2 * std::min(glm::dot(direction, face_normal), 0.0));
}

}  // namespace

[[gnu::flatten]] Lobes::Lobes(const Contact& contact) {
    SurfaceSample rest = contact.surface;
    float rest_share = 1;
    if (rest.shading == Shading::unlit) return;
    if (is_solid_glass(contact.material())) {
        glass = rest.transmission * (1 - (rest.shading == Shading::pbr ? rest.metallic : rest.reflectivity));
        if (rest.shading == Shading::pbr) {
            rest_share = 1 - glass;
            rest.metallic = rest_share > 0 ? std::min(rest.metallic / rest_share, 1.0f) : 0;
            rest.transmission = 0;
        }
    }
    roughness = rest.shading == Shading::pbr ? rest.roughness : 0;
    glass *= contact.share;
    rest_share *= contact.share;
    if (rest_share == 0) return;
    const AmbientWeights weights = formula::ambient_weights(rest, float(contact.cosine()));
    diffuse = weights.diffuse * rest_share;
    glossy = weights.glossy * rest_share;
    if (contact.material().thin) sheet = weights.transmitted * contact.share;
}

Float3 transparency(const Contact& contact, bool unbent) {
    const SurfaceSample& surface = contact.surface;
    if (surface.alpha == 0 || surface.transmission == 0) return Float3(1 - surface.alpha);
    const Lobes lobes(contact);
    Float3 through = lobes.sheet;
    if (unbent)
        through += skin_tint(surface) * (lobes.glass * (1 - skin_reflectance(surface, contact.cosine(), surface.ior)));
    return 1 - surface.alpha + surface.alpha * through;
}

Contact choose_layer(const Contact& contact, float least_coat_chance, Sequence& numbers) {
    if (!contact.is_coated()) return contact;
    const float chance = std::max(1 - contact.share, least_coat_chance);
    const bool takes_coat = numbers.uniform() < chance;
    Contact layer = takes_coat ? contact.coat() : contact;
    layer.share /= takes_coat ? chance : 1 - chance;
    return layer;
}

bool makes_caustics(const Material& material) {
    if (material.shading == Shading::unlit) return false;
    if (is_solid_glass(material)) return true;
    return material.shading == Shading::pbr ? material.metallic >= 0.5f && material.roughness <= 0.25f
                                            : material.reflectivity > 0;
}

[[gnu::flatten]] Split::Split(const Contact& contact, const Lobes& lobes, Sequence& numbers) {
    Vec3 facet = contact.normal;
    if (!Facets(lobes.roughness, contact.to_eye).is_mirror()) {
        const Mat3 axes = axes_about(contact.normal);
        facet = axes * Facets(lobes.roughness, contact.to_eye * axes).sample(numbers.square());
    }
    const Vec3 mirrored = ray::reflected(contact.to_eye, facet);
    reflected = kept_above(mirrored, contact.face_normal);
    if (lobes.glass == 0) {
        transmitted =
            kept_above(mirrored - contact.normal * (2 * glm::dot(mirrored, contact.normal)), -contact.face_normal);
        return;
    }
    eta = contact.is_front ? contact.surface.ior : 1 / double(contact.surface.ior);
    const std::optional<Vec3> bent = refracted(contact.to_eye, facet, eta);
    transmitted = kept_above(bent.value_or(mirrored), -contact.face_normal);
    reflectance = bent ? skin_reflectance(contact.surface, glm::dot(contact.to_eye, facet), eta) : 1;
    tint = skin_tint(contact.surface);
}

Scattering::Scattering(const Contact& contact, const Lobes& lobes)
    : contact_(contact),
      lobes_(lobes),
      axes_(axes_about(contact.normal)),
      from_(contact.to_eye * axes_),
      facets_(lobes.roughness, from_),
      total_(mean(lobes.diffuse) + mean(lobes.glossy) + mean(lobes.sheet) + lobes.glass),
      glossy_(lobes.glossy) {
    if (!(total_ > 0)) return;
    diffuse_chance_ = mean(lobes.diffuse) / total_;
    glossy_chance_ = mean(lobes.glossy) / total_;
    // What facets hide from each other comes out in the end: Turquin, "Practical multiple scattering compensation".
    if (glossy_chance_ > 0 && !facets_.is_mirror()) glossy_ /= float(facets_.albedo());
}

Scattering::Value Scattering::towards(Vec3 direction) const {
    const Vec3 to = direction * axes_;
    if (!(to.z > 0)) return {};
    Value value{lobes_.diffuse * float(to.z / kPi), diffuse_chance_ * to.z / kPi};
    value.diffuse_density = value.density;
    if (glossy_chance_ > 0 && !facets_.is_mirror()) {
        const double density = facets_.density(to);
        value.share += glossy_ * float(density * facets_.escaping(to));
        value.density += glossy_chance_ * density;
    }
    return value;
}

[[gnu::flatten]] Bounce Scattering::sample(Sequence& numbers) const {
    if (!(total_ > 0)) return {};
    const double choice = numbers.uniform();
    if (choice < diffuse_chance_) return spread(sample_cosine(numbers.square()), true);
    if (choice < diffuse_chance_ + glossy_chance_ && !facets_.is_mirror())
        return spread(reflected(from_, facets_.sample(numbers.square())), false);
    return sample_sharp(choice - diffuse_chance_, numbers);
}

Bounce Scattering::spread(Vec3 local, bool is_diffuse) const {
    const Vec3 direction = axes_ * local;
    const Value value = towards(direction);
    if (!(value.density > 0)) return {};
    // Lights are not sampled below the face, so a ray that is mirrored back from there has no rival.
    const bool is_above = glm::dot(direction, contact_.face_normal) > 0;
    return {kept_above(direction, contact_.face_normal), value.share / float(value.density),
            is_above ? value.density : 0, 1, is_diffuse};
}

Bounce Scattering::sample_sharp(double choice, Sequence& numbers) const {
    const Split split(contact_, lobes_, numbers);
    const auto scaled = [&](Float3 lobe) { return mean(lobe) > 0 ? lobe * (total_ / mean(lobe)) : Float3(0); };
    if (choice < glossy_chance_) return {split.reflected, scaled(lobes_.glossy)};
    if (lobes_.glass == 0)
        return {.direction = split.transmitted, .weight = scaled(lobes_.sheet), .is_transmitted = true};
    if ((choice - glossy_chance_) * total_ < lobes_.glass * split.reflectance) return {split.reflected, Float3(total_)};
    return {.direction = split.transmitted, .weight = split.tint * total_, .eta = split.eta, .is_transmitted = true};
}

}  // namespace rastrum::ray

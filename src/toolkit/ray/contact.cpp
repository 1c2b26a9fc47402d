#include "toolkit/ray/contact.h"

#include "toolkit/ray/sampling.h"
#include "toolkit/scene/formulas.h"

namespace rastrum::ray {
namespace {

// Hits are exact to a double's precision, so a ray need only just leave its surface. But copies of a face, which models
// often have, differ by the rounding of a float. They are cleared too, unless that would be far enough to show.
double clearance_at(const World& world, const Object& object, Vec3 position) {
    const double rounded = object.extent + magnitude(position - world.space().anchor);
    return std::max(std::min(5e-7 * rounded, 0.01 * world.pixel_size_at(position)),
                    1e-12 * (rounded + magnitude(position)));
}

// A smooth or mapped normal may face away from a ray that its face meets. It is turned just far enough.
Vec3 facing(Vec3 normal, Vec3 to_eye) {
    constexpr double kLeastCosine = 1e-3;
    const double cosine = glm::dot(normal, to_eye);
    return cosine >= kLeastCosine ? normal : unit_or(normal + to_eye * (kLeastCosine - cosine), to_eye);
}

// Where a round beam falls on the surface: a diameter across the line of sight, and one along it.
std::array<Vec3, 2> beam_diameters(const Contact& contact, double width) {
    const Vec3 across = unit_or(glm::cross(contact.face_normal, contact.to_eye), axes_about(contact.face_normal)[0]);
    const double cosine = std::max(glm::dot(contact.face_normal, contact.to_eye), 1e-4);
    return {across * width, glm::cross(across, contact.face_normal) * (width / cosine)};
}

}  // namespace

Materials::Materials(const World& world, MipmapCache& mipmaps) : world_(world), mipmaps_(mipmaps) {
    mipmaps.keep_for(world.frame().materials);
    for (const Material& material : world.frame().materials) {
        const auto uses_set = [&](int set) {
            return std::ranges::any_of(kMaterialMaps,
                                       [&](auto map) { return material.*map && (material.*map).uv_set == set; });
        };
        prepared_.push_back({uses_set(0) || uses_set(1), uses_set(1), sample(material, std::array<Float2, 2>{})});
    }
}

[[gnu::noinline, gnu::flatten]] Contact Materials::contact(const Hit& hit, const Probe& probe, double width) const {
    return complete(hit, probe.time, surface_point(hit, probe.time), -probe.ray.direction, width);
}

Contact Materials::seen_from(Vec3 eye, const Hit& hit, double time) const {
    const SurfacePoint point = surface_point(hit, time);
    Contact contact = complete(hit, time, point, unit_or(eye - point.position, point.face_normal), 0);
    contact.hit.distance = glm::distance(eye, point.position);
    return contact;
}

Contact Materials::complete(const Hit& hit, double time, const SurfacePoint& point, Vec3 to_eye, double width) const {
    const Prepared& prepared = prepared_[hit.object->instance->material];
    const bool has_normal = point.face_normal != Vec3(0);
    Contact contact{hit, time, prepared.plain, point.position, to_eye, has_normal ? point.face_normal : to_eye};
    contact.area = point.area;
    contact.clearance = hit.object->is_mark() ? 2 * world_.space().mark_radius(*hit.object, point.position)
                                              : clearance_at(world_, *hit.object, point.position);
    contact.is_front = glm::dot(contact.face_normal, to_eye) >= 0;
    contact.normal = has_normal && contact.surface.shading != Shading::flat ? point.normal : contact.face_normal;
    contact.coat_normal = contact.normal;
    if (!contact.is_front) contact.face_normal = -contact.face_normal;
    if (prepared.has_maps || point.color != Float4(1)) apply_maps(contact, point.color, width);
    const bool is_reversed = glm::dot(point.normal, contact.face_normal) < 0;
    contact.normal = facing(is_reversed ? -contact.normal : contact.normal, to_eye);
    if (!has_normal && hit.object->is_mark()) {
        contact.surface.shading = Shading::unlit;
        contact.surface.coat = 0;
    }
    if (contact.is_coated()) {
        contact.coat_normal = facing(is_reversed ? -contact.coat_normal : contact.coat_normal, to_eye);
        contact.share = 1 - coat_share(contact.surface, float(glm::dot(contact.coat_normal, to_eye)));
        contact.surface.emission *= contact.share;
    }
    return contact;
}

[[gnu::noinline, gnu::flatten]] void Materials::apply_maps(Contact& contact, const Float4& color, double width) const {
    const Material& material = contact.material();
    const Mapping first = mapping_at(contact.hit, contact.time, 0);
    const Mapping second = prepared_[contact.hit.object->instance->material].has_second_set
                               ? mapping_at(contact.hit, contact.time, 1)
                               : Mapping{};
    const auto mapping_of = [&](const TextureMap& map) -> const Mapping& { return map.uv_set == 0 ? first : second; };
    const std::array<Vec3, 2> diameters = beam_diameters(contact, width);
    const auto read = [&](const TextureMap& map, Float2 uv, TexelUse use) {
        const Footprint footprint{uv, map.transform.linear(mapping_of(map).change(diameters[0])),
                                  map.transform.linear(mapping_of(map).change(diameters[1]))};
        return detail::from_lanes(mipmaps_.of(map, use).average(map.sampler, footprint));
    };
    contact.surface = formula::sample(material, color, [&](const TextureMap& map, TexelUse use) {
        return read(map, map.transform(mapping_of(map).uv), use);
    });
    const TextureMap& relief = relief_map(material);
    if (!relief) return;
    const Float4 tangent = tangent_at(contact.hit, contact.time, contact.normal, mapping_of(relief));
    const auto tilted = [&, plain = contact.normal](auto by_maps) {
        return unit_or(by_maps(material, {first.uv, second.uv}, plain, tangent, std::cref(read)), plain);
    };
    contact.normal = tilted(mapped_normal);
    if (contact.is_coated()) contact.coat_normal = tilted(coat_normal);
}

}  // namespace rastrum::ray

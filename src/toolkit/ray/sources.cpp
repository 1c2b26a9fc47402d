#include "toolkit/ray/sources.h"

namespace rastrum::ray {
namespace {

size_t glowing_elements(const Object& object) {
    if (!(greatest(object.material->emission) > 0)) return 0;
    if (object.form == Form::triangles) return object.mesh().element_count();
    return object.form == Form::patches ? object.hierarchy->pieces().size() : object.form == Form::sphere;
}

// The part of a sphere that can be seen from a point.
struct VisibleCap {
    Vec3 axis;
    double height;

    VisibleCap(const Object& sphere, Vec3 eye, double time) {
        const Vec3 own = sphere.inverse(time)(eye);
        const double nearness = sphere.radius / glm::length(own);
        axis = unit_or(own, Vec3(0, 0, 1));
        height = nearness < 1 - 1e-4 ? 1 - nearness : 2;
    }
};

}  // namespace

EnvironmentSource::EnvironmentSource(const FilteredEnvironment& environment) {
    if (environment.source().textures.empty()) return;
    const FloatImage& map = environment.levels()[0];
    width_ = map.width();
    height_ = map.height();
    for (int y = 0; y < height_; ++y) {
        const double ring = portable::direction(kPi * (y + 0.5) / height_).y;
        Distribution& row = columns_.emplace_back();
        for (int x = 0; x < width_; ++x) {
            // Filtering spreads a bright texel into the cells beside its own.
            float brightest = 0;
            for (int near = 0; near < 9; ++near) {
                const Float4 texel =
                    map((x + width_ + near % 3 - 1) % width_, std::clamp(y + near / 3 - 1, 0, height_ - 1));
                brightest = std::max(brightest, mean(Float3(texel)) * (near == 4 ? 1 : 0.25f));
            }
            row.add(brightest * ring);
        }
        rows_.add(row.total());
    }
}

LightSample EnvironmentSource::sample(const FrameEnvironment& environment, Vec2 u) const {
    const size_t y = rows_.choose(u.y), x = columns_[y].choose(u.x);
    const Float3 own = equirectangular_direction((Vec2(x, y) + u) / Vec2(width_, height_));
    const Float3 direction = own * environment.from_frame;
    return {glm::normalize(Vec3(direction)), kInfinity, environment.radiance(direction), density_in(x, y, own)};
}

double EnvironmentSource::density(const FrameEnvironment& environment, Vec3 direction) const {
    if (is_uniform()) return 0;
    const Float3 own = environment.from_frame * Float3(direction);
    const Float2 uv = equirectangular_uv(own);
    return density_in(std::clamp(int(uv.x * width_), 0, width_ - 1), std::clamp(int(uv.y * height_), 0, height_ - 1),
                      own);
}

double EnvironmentSource::density_in(size_t x, size_t y, Float3 own_direction) const {
    if (!(columns_[y].total() > 0)) return 0;
    const double ring = std::max(std::sqrt(squared(own_direction.x) + squared(own_direction.z)), 1e-9);
    return rows_.chance(y) * columns_[y].chance(x) * width_ * height_ / (2 * kPi * kPi * ring);
}

GlowingSurfaces::GlowingSurfaces(const World& world, const Materials& materials)
    : objects_(world.space().objects), materials_(materials), firsts_{0} {
    for (const Object& object : objects_) {
        const size_t count = glowing_elements(object);
        for (uint32_t element = 0; element < count; ++element) {
            const bool is_sphere = object.form == Form::sphere;
            const Hit middle{
                .object = &object, .element = element, .local = is_sphere ? Vec3(0, 0, 1) : Vec3(0.4, 0.4, 0)};
            elements_.add(surface_point(middle, 0).area * (is_sphere ? 2 * kPi : 1) *
                          greatest(object.material->emission));
        }
        firsts_.push_back(firsts_.back() + count);
    }
}

Hit GlowingSurfaces::choose(double choice, Vec2 u) const {
    const size_t chosen = elements_.choose(choice),
                 owner = std::ranges::upper_bound(firsts_, chosen) - firsts_.begin() - 1;
    Hit hit{.object = &objects_[owner], .element = uint32_t(chosen - firsts_[owner]), .local = {u, 0}};
    if (hit.object->form == Form::triangles) hit.local = {sample_triangle(u), 0};
    return hit;
}

double GlowingSurfaces::chance_of(const Hit& hit) const {
    return elements_.chance(firsts_[hit.object - objects_.data()] + hit.element);
}

std::pair<Contact, double> GlowingSurfaces::sample_area(double time, double choice, Vec2 u) const {
    Hit hit = choose(choice, u);
    const bool is_sphere = hit.object->form == Form::sphere;
    if (is_sphere) hit.local = sample_cap(u, 2);
    const Contact contact = materials_.seen_from(hit.object->bounds.center(), hit, time);
    return {contact, contact.area * (is_sphere ? 4 * kPi : 1) / chance_of(hit)};
}

LightSample GlowingSurfaces::sample(Vec3 eye, double time, double choice, Vec2 u) const {
    Hit hit = choose(choice, u);
    if (hit.object->form == Form::sphere) {
        const VisibleCap cap(*hit.object, eye, time);
        hit.local = axes_about(cap.axis) * sample_cap(u, cap.height);
    }
    const Contact contact = materials_.seen_from(eye, hit, time);
    // The shadow ray must stop short of the light itself, however slantwise it comes.
    const double margin = 2 * contact.clearance / std::max(glm::dot(contact.face_normal, contact.to_eye), 1e-3);
    return {-contact.to_eye, contact.hit.distance - margin, contact.surface.emission * contact.surface.alpha,
            density(eye, contact), hit.object};
}

double GlowingSurfaces::density(Vec3 eye, const Contact& contact) const {
    const Object& object = *contact.hit.object;
    const size_t owner = &object - objects_.data();
    if (firsts_[owner] == firsts_[owner + 1] || is_empty()) return 0;
    const double area =
        contact.area * (object.form == Form::sphere ? 2 * kPi * VisibleCap(object, eye, contact.time).height : 1);
    const double seen = area * glm::dot(contact.face_normal, contact.to_eye);
    return seen > 0 ? chance_of(contact.hit) * squared(contact.hit.distance) / seen : 0;
}

}  // namespace rastrum::ray

#include "toolkit/ray/query.h"

#include "toolkit/ray/hierarchy.h"
#include "toolkit/ray/patch.h"
#include "toolkit/ray/sampling.h"

namespace rastrum::ray {
namespace {

// Embree searches this far beyond the best hit, in proportion and in frame space, which is more than its errors.
constexpr double kRelativeSlack = 1e-3, kAbsoluteSlack = 1e-6;
// Two elements of one object that are met this close together share an edge there, and count once.
constexpr double kSameHit = 1e-13;
// Of one element. Only a ray that lies in a surface has more.
constexpr int kMostCrossings = 16;

bool is_after(double order, double last) { return order > last + kSameHit * std::abs(last); }

bool precedes(const Hit& a, const Hit& b) {
    return std::tie(a.order, a.object, a.element) < std::tie(b.order, b.object, b.element);
}

class Query : public RTCIntersectContext {
public:
    // With `passed`, it is a shadow ray, which any opaque surface ends.
    Query(const SearchSpace& space, const Probe& probe, std::vector<Hit>* passed)
        : space_(space), probe_(probe), ray_(probe.ray), passed_(passed) {
        rtcInitIntersectContext(this);
        filter = propose_triangle;
    }

    // Embree's ray starts where the scene does, so that a distant camera costs it no precision.
    bool aim(RTCRay& rounded) {
        start_ = ray_.near;
        if (!space_.bounds.contains(ray_.origin)) {
            const std::optional<Vec2> span = span_in(space_.bounds, ray_);
            if (!span) return false;
            start_ = span->x;
        }
        const Vec3 origin = ray_.origin + start_ * ray_.direction - space_.anchor;
        reach_ = magnitude(origin);
        limit_ = limit_past(ray_.far);
        return round(origin, ray_.direction, rounded);
    }

    const Hit& best() const { return best_; }
    bool is_blocked() const { return is_blocked_; }

    // Accepting a candidate is the only way to shorten Embree's ray.
    static void propose_triangle(const RTCFilterFunctionNArguments* arguments) {
        auto& query = *static_cast<Query*>(arguments->context);
        const auto& hit = *reinterpret_cast<const RTCHit*>(arguments->hit);
        const unsigned owner = query.instID[0] == RTC_INVALID_GEOMETRY_ID ? hit.geomID : query.instID[0];
        if (query.consider(query.space_.objects[owner], hit.primID))
            reinterpret_cast<RTCRay*>(arguments->ray)->tfar = query.limit_;
        else
            arguments->valid[0] = 0;
    }

    static void propose_nearest(const RTCIntersectFunctionNArguments* arguments) {
        auto& query = *static_cast<Query*>(arguments->context);
        if (query.consider_exact(arguments->geomID, arguments->primID))
            reinterpret_cast<RTCRayHit*>(arguments->rayhit)->ray.tfar = query.limit_;
    }

    static void propose_obstruction(const RTCOccludedFunctionNArguments* arguments) {
        if (static_cast<Query*>(arguments->context)->consider_exact(arguments->geomID, arguments->primID))
            reinterpret_cast<RTCRay*>(arguments->ray)->tfar = -std::numeric_limits<float>::infinity();
    }

private:
    float limit_past(double distance) const {
        return float(distance - start_ + kRelativeSlack * (distance - start_ + reach_) + kAbsoluteSlack);
    }

    // False for a ray at which Embree would end the process.
    bool round(Vec3 start, Vec3 way, RTCRay& rounded) const {
        const Float3 origin = start, direction = way;
        rounded = {origin.x,    origin.y,    origin.z,           0,      direction.x,
                   direction.y, direction.z, float(probe_.time), limit_, ~0u};
        return glm::dot(start, start) + glm::dot(way, way) < squared(kLargestInEmbree) && limit_ >= 0;
    }

    // What Embree does for an instance, but in double precision, and passing over a transform that has no inverse.
    [[gnu::noinline]] bool search_within(uint32_t index) {
        const Object& object = space_.objects[index];
        const Affine back = (object.place(probe_.time) * object.hierarchy->shape_from_unit()).inverse();
        RTCRayHit rounded;
        rounded.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        if (!round(back(ray_.origin + start_ * ray_.direction), back.linear * ray_.direction, rounded.ray))
            return false;
        instID[0] = index;
        if (passed_)
            embree().rtcOccluded1(object.hierarchy->scene(), this, &rounded.ray);
        else
            embree().rtcIntersect1(object.hierarchy->scene(), this, &rounded);
        instID[0] = RTC_INVALID_GEOMETRY_ID;
        return passed_ ? is_blocked_ : best_.object == &object;
    }

    bool consider_exact(unsigned geometry, unsigned element) {
        if (instID[0] != RTC_INVALID_GEOMETRY_ID) return consider(space_.objects[instID[0]], element);
        if (geometry != space_.objects.size()) return consider(space_.objects[geometry], element);
        const uint32_t index = space_.wholes[element];
        return space_.objects[index].has_frail_place ? search_within(index) : consider(space_.objects[index], 0);
    }

    // Whether the element is the best so far or, for a shadow ray, ends the search.
    bool consider(const Object& object, uint32_t element) {
        if ((probe_.is_light && !object.casts_shadows) || is_behind(object, element)) return false;
        if (!passed_) return improves(object, element);
        if (object.lets_light_through)
            pass_through(object, element);
        else
            is_blocked_ = blocks(object, element);
        return is_blocked_;
    }

    [[gnu::flatten]] bool blocks(const Object& object, uint32_t element) const {
        Hit hit{.object = &object, .element = element};
        return measure(hit, probe_.after);
    }

    void pass_through(const Object& object, uint32_t element) {
        double after = probe_.after;
        for (int left = object.form == Form::triangles ? 1 : kMostCrossings; left > 0; --left) {
            Hit hit{.object = &object, .element = element};
            if (!measure(hit, after)) return;
            after = passed_->emplace_back(hit).order;
        }
    }

    [[gnu::flatten]] bool improves(const Object& object, uint32_t element) {
        Hit hit{.object = &object, .element = element};
        if (!measure(hit, probe_.after) || !precedes(hit, best_)) return false;
        // A whole copy would wait for the narrower stores that made it.
        best_ = {hit.distance, hit.order, &object, hit.element, {hit.local.x, hit.local.y, hit.local.z}};
        limit_ = std::min(limit_, limit_past(hit.distance));
        return true;
    }

    // A ray cannot come back to the triangle that it left, or to the outside of something convex.
    bool is_behind(const Object& object, uint32_t element) const {
        return &object == probe_.left_object &&
               (probe_.has_left_for_good || (element == probe_.left_element && object.form == Form::triangles));
    }

    // Finds the element's first hit whose order is beyond `after`.
    bool measure(Hit& hit, double after) const {
        hit.order = after;
        if (hit.object->is_mark()) return measure_mark(hit);
        const auto own = [&](const Affine& inverse) {
            return std::pair(inverse(ray_.origin), inverse.linear * ray_.direction);
        };
        const auto [origin, direction] =
            hit.object->is_still() ? own(hit.object->first_inverse) : own(hit.object->inverse(probe_.time));
        if (hit.object->form == Form::triangles) return measure_triangle(hit, origin, direction);
        if (hit.object->form == Form::sphere) return measure_sphere(hit, origin, direction);
        if (hit.object->hierarchy->lathe()) return measure_lathe(hit, origin, direction);
        return measure_patch(hit, origin, direction);
    }

    // If the distance is in the part of the ray that is searched, and beyond the hit so far, moves the hit there.
    bool place_at(Hit& hit, double distance) const {
        const double order = distance + hit.object->delay * (distance - start_ + reach_);
        if (!(distance > ray_.near && distance < ray_.far && is_after(order, hit.order))) return false;
        hit.distance = distance;
        hit.order = order;
        return true;
    }

    // Möller and Trumbore's solution. Embree's watertight test has already found the ray to be within the edges.
    bool measure_triangle(Hit& hit, Vec3 origin, Vec3 direction) const {
        const Object& object = *hit.object;
        const uint32_t* corners = &object.mesh().indices[size_t{3} * hit.element];
        const Vec3 first = object.position(corners[0], probe_.time), offset = origin - first;
        const Vec3 side1 = object.position(corners[1], probe_.time) - first;
        const Vec3 side2 = object.position(corners[2], probe_.time) - first;
        const Vec3 normal = glm::cross(side1, side2), moment = glm::cross(offset, direction);
        const double scale = -1 / glm::dot(direction, normal);
        hit.local = {glm::dot(side2, moment) * scale, -glm::dot(side1, moment) * scale, 0};
        return place_at(hit, glm::dot(offset, normal) * scale);
    }

    // Measured from the ray's closest approach, which stays accurate for a small and distant sphere.
    bool measure_sphere(Hit& hit, Vec3 origin, Vec3 direction) const {
        const double slowness = 1 / glm::dot(direction, direction), middle = -glm::dot(origin, direction) * slowness;
        const Vec3 closest = origin + middle * direction;
        const double room = squared(hit.object->radius) - glm::dot(closest, closest);
        if (!(room > 0)) return false;
        const double half_chord = std::sqrt(room * slowness);
        for (const double step : {-half_chord, half_chord}) {
            if (!place_at(hit, middle + step)) continue;
            hit.local = (closest + step * direction) / hit.object->radius;
            return true;
        }
        return false;
    }

    bool measure_lathe(Hit& hit, Vec3 origin, Vec3 direction) const {
        const Lathe& lathe = *hit.object->hierarchy->lathe();
        for (double near = ray_.near; const auto found = lathe.intersect({origin, direction, near, ray_.far});) {
            if (place_at(hit, found->distance)) {
                const Lathe::Place place = lathe.locate(found->band, found->point);
                hit.element = place.patch;
                hit.local = {place.local, 0};
                return true;
            }
            near = found->distance;
        }
        return false;
    }

    bool measure_patch(Hit& hit, Vec3 origin, Vec3 direction) const {
        const Piece& piece = hit.object->hierarchy->pieces()[hit.element];
        if (hit.object == probe_.left_object && hit.element == probe_.left_element && piece.is_steep(direction))
            return false;
        for (double near = ray_.near; const auto found = intersect(piece, {origin, direction, near, ray_.far});) {
            hit.local = {found->local, 0};
            if (place_at(hit, found->distance)) return true;
            near = found->distance;
        }
        return false;
    }

    // A point is a disc, and a line a ribbon with round ends, that faces the ray. Each is drawn forward by its radius,
    // so that a surface which it lies on does not cut it.
    bool measure_mark(Hit& hit) const {
        const Object& object = *hit.object;
        const Affine place = object.place(probe_.time);
        const auto end = [&](int which) {
            const uint32_t index =
                object.form == Form::points ? hit.element : object.mesh().indices[size_t{2} * hit.element + which];
            return place(object.position(index, probe_.time)) - ray_.origin;
        };
        // From the eye it lies in the picture's plane, or it would be stretched towards the sides.
        const bool is_from_eye =
            glm::distance(ray_.origin, space_.camera->position()) <= space_.camera->aperture + 1e-9;
        const Vec3 facing = is_from_eye ? space_.camera->forward() / glm::dot(space_.camera->forward(), ray_.direction)
                                        : ray_.direction;
        const auto across = [&](Vec3 v) { return v - ray_.direction * glm::dot(v, facing); };
        Vec3 closest = end(0);
        if (object.form == Form::lines) {
            const Vec3 along = end(1) - closest, seen = across(along);
            if (const double square = glm::dot(seen, seen); square > 0)
                hit.local.x = std::clamp(-glm::dot(across(closest), seen) / square, 0.0, 1.0);
            closest += along * hit.local.x;
        }
        const double radius = space_.mark_radius(object, ray_.origin + closest),
                     depth = glm::dot(closest, ray_.direction);
        const Vec3 gap = across(closest);
        return glm::dot(gap, gap) < squared(radius) && depth > ray_.near &&
               place_at(hit, std::max(depth - radius, (depth + ray_.near) / 2));
    }

    const SearchSpace& space_;
    const Probe& probe_;
    const Ray& ray_;
    std::vector<Hit>* passed_;
    double start_ = 0, reach_ = 0;
    float limit_ = 0;
    Hit best_;
    bool is_blocked_ = false;
};

}  // namespace

[[gnu::noinline]] Hit SearchSpace::nearest(const Probe& probe) const {
    Query query(*this, probe, nullptr);
    RTCRayHit rounded;
    rounded.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    if (query.aim(rounded.ray)) embree().rtcIntersect1(scene, &query, &rounded);
    return query.best();
}

[[gnu::noinline]] bool SearchSpace::is_blocked(const Probe& probe, std::vector<Hit>& passed) const {
    passed.clear();
    Query query(*this, probe, &passed);
    RTCRay rounded;
    if (query.aim(rounded)) embree().rtcOccluded1(scene, &query, &rounded);
    if (query.is_blocked() || passed.size() < 2) return query.is_blocked();
    std::ranges::sort(passed, precedes);
    const auto is_same = [](const Hit& a, const Hit& b) { return !is_after(b.order, a.order); };
    passed.erase(std::unique(passed.begin(), passed.end(), is_same), passed.end());
    return false;
}

double SearchSpace::mark_radius(const Object& object, Vec3 position) const {
    const double pixels = object.form == Form::points ? object.instance->point_size : object.material->line_width;
    return 0.5 * pixels * pixel_size(std::abs(glm::dot(position - camera->position(), camera->forward())));
}

RTCBounds to_embree(const Box3& box) {
    const Box3 safe = box.grown(1e-6 * std::max(magnitude(box.min), magnitude(box.max)));
    const Float3 low = safe.min, high = safe.max;
    return {low.x, low.y, low.z, 0, high.x, high.y, high.z, 0};
}

EmbreeGeometry exact_geometry(const Device& device, size_t count, void* data, RTCBoundsFunction bound) {
    EmbreeGeometry geometry = device.new_geometry(RTC_GEOMETRY_TYPE_USER);
    embree().rtcSetGeometryUserPrimitiveCount(geometry.get(), count);
    embree().rtcSetGeometryUserData(geometry.get(), data);
    embree().rtcSetGeometryBoundsFunction(geometry.get(), bound, nullptr);
    embree().rtcSetGeometryIntersectFunction(geometry.get(), Query::propose_nearest);
    embree().rtcSetGeometryOccludedFunction(geometry.get(), Query::propose_obstruction);
    return geometry;
}

}  // namespace rastrum::ray

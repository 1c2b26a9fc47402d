#include "toolkit/scene_file/repeats.h"

#include <set>

#include "toolkit/scene/space.h"
#include "toolkit/scene_file/curves.h"
#include "toolkit/scene_file/grammars.h"
#include "toolkit/scene_file/node_fields.h"
#include "toolkit/scene_file/shapes.h"
#include "toolkit/support/random.h"

namespace rastrum::scene_file {
namespace {

std::vector<Mat4> places_at(const Value& value) {
    return list_of([](const Value& place) { return detail::affine(Mat3(1), point(place)); })(value);
}

// Each has its -z along the curve. On a closed curve, none is on top of the first.
std::vector<Mat4> places_along(const Value& value, int count, Source& source) {
    const Curve curve = read_curve(value, source);
    const bool closed = glm::distance(curve.point(curve.start()), curve.point(curve.end())) <= 1e-9 * curve.length();
    const std::vector<double> parameters = even_parameters(curve, closed ? count : count - 1, source);
    std::vector<Mat4> places(count);
    for (int i = 0; i < count; ++i)
        places[i] =
            detail::affine(detail::basis_facing(-curve.tangent(parameters[i]), {0, 1, 0}), curve.point(parameters[i]));
    return places;
}

// Each has its y along a limb that no other goes on from.
std::vector<Mat4> places_at_tips(const Value& value, Source& source) {
    const TurtleWord turtle = read_lsystem(value, source, limb_keys());
    const std::vector<Limb> limbs = turtle_3d(turtle.word, turtle.style);
    if (limbs.size() > kMaxNodes) value.fail({"the L-system has more than ", kMaxNodes, " limbs"});
    std::set<std::array<double, 3>> starts;
    for (const Limb& limb : limbs) starts.insert({limb.from.x, limb.from.y, limb.from.z});
    std::vector<Mat4> places;
    for (const Limb& limb : limbs) {
        if (starts.contains({limb.to.x, limb.to.y, limb.to.z})) continue;
        const Mat3 basis = detail::basis_facing(limb.to - limb.from, {0, 1, 0});
        places.push_back(detail::affine(Mat3(basis[0], basis[2], -basis[1]), limb.to));
    }
    return places;
}

// How far each copy may stray at random, either way.
struct Jitter {
    Vec3 position{0}, rotation{0};
    double scale = 0;
    uint64_t key = 0;

    Mat4 draw(detail::Random& random) const {
        std::array<double, 7> shares{};
        for (double& share : shares) share = 2 * random.uniform() - 1;
        return Placement{position * Vec3(shares[0], shares[1], shares[2]),
                         from_euler_angles(rotation * radians(1) * Vec3(shares[3], shares[4], shares[5])),
                         Vec3(1 + scale * shares[6])}
            .to_matrix();
    }
};

Jitter read_jitter(const Value& value) {
    Jitter jitter;
    read(value, {{"position", jitter.position, factors3},
                 {"rotation", jitter.rotation, factors3},
                 {"scale", jitter.scale, fraction},
                 {"seed", jitter.key, seed}});
    return jitter;
}

std::vector<Copy> read_rule(const Value& value, Source& source) {
    int count = 1;
    double delay = 0;
    Placement step;
    Jitter jitter;
    std::optional<std::vector<Mat4>> places;
    const Fields layouts{{"at", places, places_at},
                         {"along", places, [&](const Value& curve) { return places_along(curve, count, source); }},
                         {"tips", places, in(source, places_at_tips)}};
    Field count_field("count", count, whole(1, kMaxNodes));
    count_field.is_required = !value.find("at") && !value.find("tips");
    read(value, Fields{count_field,
                       {"position", step.translation, vec3},
                       {"rotation", step.rotation, read_rotation},
                       {"scale", step.scale, factors3},
                       {"delay", delay, number},
                       {"jitter", jitter, read_jitter}} +
                    layouts);
    check_alternatives(value, layouts, false);
    if (!count_field.is_required && value.find("count")) value.find("count")->fail({"the places settle the count"});
    source.spend(sizeof(Copy) * double(places ? places->size() : count));
    std::vector<Copy> copies(places ? places->size() : count);
    detail::Random random(jitter.key);
    const Mat4 one_step = step.to_matrix();
    Mat4 steps(1);
    for (size_t i = 0; i < copies.size(); ++i, steps = one_step * steps)
        copies[i] = {(places ? (*places)[i] : Mat4(1)) * steps * jitter.draw(random), delay * double(i)};
    return copies;
}

}  // namespace

std::vector<Copy> read_repeat(const Value& value, Source& source) {
    std::vector<Copy> copies(1);
    source.spend_nodes(1);
    for (const Value* rule : one_or_many(value)) {
        const std::vector<Copy> outer = read_rule(*rule, source);
        source.spend_nodes(double(copies.size()) * (double(outer.size()) - 1));
        source.spend(sizeof(Copy) * double(copies.size()) * double(outer.size()));
        std::vector<Copy> all;
        for (const Copy& whole_set : outer)
            for (const Copy& copy : copies)
                all.push_back({whole_set.transform * copy.transform, whole_set.delay + copy.delay});
        copies = std::move(all);
    }
    for (const Copy& copy : copies)
        for (int column = 0; column < 4; ++column) detail::check_finite(copy.transform[column], "a copy's transform");
    return copies;
}

}  // namespace rastrum::scene_file

// Turtle geometry as in Prusinkiewicz and Lindenmayer, "The Algorithmic Beauty of Plants", 1990, sections 1.3 to 1.6.
// The turtle carries three axes, and each turn spins two of them about the third.
#include "base/function_ref.h"
#include "rastrum/lsystem.h"
#include "toolkit/support/check.h"
#include "toolkit/support/portable_math.h"

namespace rastrum {
namespace {

struct Turtle {
    double step = 0, radius = 0;
    Vec3 position{0}, heading{0, 1, 0}, left{-1, 0, 0}, up{0, 0, 1};
};

// Turns `axis` towards `other`, by an angle given as its cosine and sine.
void spin(Vec3& axis, Vec3& other, Vec2 angle) {
    const Vec3 turned = axis * angle.x + other * angle.y;
    other = other * angle.x - axis * angle.y;
    axis = turned;
}

void obey(Turtle& turtle, char symbol, const TurtleStyle& style, Vec2 angle, Vec2 tilt) {
    switch (symbol) {
        case 'f': turtle.position += turtle.heading * turtle.step; break;
        case '+': spin(turtle.heading, turtle.left, angle); break;
        case '-': spin(turtle.left, turtle.heading, angle); break;
        case '|': spin(turtle.heading, turtle.left, {-1, 0}); break;
        case '^': spin(turtle.heading, turtle.up, tilt); break;
        case '&': spin(turtle.up, turtle.heading, tilt); break;
        case '\\': spin(turtle.up, turtle.left, tilt); break;
        case '/': spin(turtle.left, turtle.up, tilt); break;
        case '!': turtle.radius *= style.thinning; break;
        case '"': turtle.step *= style.shortening; break;
        default: break;
    }
}

void walk(std::string_view word, const TurtleStyle& style, bool planar, FunctionRef<void(const Limb&)> draw) {
    detail::check_finite(style.angle, "the turtle's angle");
    detail::check_positive(style.step, "the turtle's step");
    detail::check_not_negative(style.radius, "the turtle's radius");
    detail::check_not_negative(style.thinning, "the turtle's thinning");
    detail::check_not_negative(style.shortening, "the turtle's shortening");
    const Vec2 angle = portable::direction(style.angle), tilt = planar ? Vec2(1, 0) : angle;
    Turtle turtle{style.step, style.radius};
    std::vector<Turtle> branches;
    for (size_t i = 0; i < word.size(); ++i) {
        if (style.draws.find(word[i]) != std::string::npos) {
            const Vec3 from = turtle.position;
            obey(turtle, 'f', style, angle, tilt);
            detail::check_finite(Vec4(turtle.position, turtle.radius), "the turtle's position or radius");
            draw({from, turtle.position, turtle.radius, int(branches.size())});
        } else if (word[i] == '[') {
            branches.push_back(turtle);
        } else if (word[i] == ']') {
            if (branches.empty()) detail::fail({"the ] at symbol ", i + 1, " closes no branch"});
            turtle = branches.back();
            branches.pop_back();
        } else {
            obey(turtle, word[i], style, angle, tilt);
        }
    }
    if (!branches.empty()) detail::fail({"the word ends with ", branches.size(), " [ still open"});
}

// Each edge of the prism has four vertices: two for the wall, and one for each end, whose normals differ.
void add_prism(Mesh& mesh, const Limb& limb, std::span<const Vec2> ring) {
    const Vec3 along = glm::normalize(limb.to - limb.from);
    const Vec3 u = glm::normalize(glm::cross(along, std::abs(along.x) < 0.6 ? Vec3(1, 0, 0) : Vec3(0, 1, 0))),
               v = glm::cross(along, u);
    const auto first = uint32_t(mesh.positions.size()), sides = uint32_t(ring.size());
    for (uint32_t side = 0; side < sides; ++side) {
        const Vec3 out = u * ring[side].x + v * ring[side].y, low = limb.from + out * limb.radius,
                   high = limb.to + out * limb.radius;
        mesh.positions.insert(mesh.positions.end(), {low, high, low, high});
        mesh.normals.insert(mesh.normals.end(), {out, out, -along, along});
        const uint32_t here = first + 4 * side, next = first + 4 * ((side + 1) % sides);
        mesh.triangles.insert(mesh.triangles.end(), {{here, next, next + 1}, {here, next + 1, here + 1}});
        if (side > 0 && side + 1 < sides)
            mesh.triangles.insert(mesh.triangles.end(),
                                  {{first + 2, next + 2, here + 2}, {first + 3, here + 3, next + 3}});
    }
}

}  // namespace

Path turtle_2d(std::string_view word, const TurtleStyle& style) {
    Path path;
    walk(word, style, true, [&](const Limb& limb) {
        const Vec2 from(limb.from.x, -limb.from.y);
        if (path.empty() || path.current_point() != from) path.move_to(from);
        path.line_to({limb.to.x, -limb.to.y});
    });
    return path;
}

std::vector<Limb> turtle_3d(std::string_view word, const TurtleStyle& style) {
    std::vector<Limb> limbs;
    walk(word, style, false, [&](const Limb& limb) { limbs.push_back(limb); });
    return limbs;
}

Mesh limb_mesh(std::span<const Limb> limbs, int sides) {
    detail::check_range(sides, 3, 256, "the number of sides");
    if (const size_t count = limbs.size() * (4 * sides - 4); count > kMaxTriangles)
        detail::fail({"the limbs need ", count, " triangles; the limit is ", kMaxTriangles});
    std::vector<Vec2> ring(sides);
    for (int side = 0; side < sides; ++side) ring[side] = portable::direction(2 * kPi * side / sides);
    Mesh mesh;
    for (const Limb& limb : limbs) {
        detail::check_all_finite(std::array{limb.from, limb.to}, "a limb's coordinate");
        detail::check_not_negative(limb.radius, "a limb's radius");
        if (glm::distance(limb.from, limb.to) > 0 && limb.radius > 0) add_prism(mesh, limb, ring);
    }
    return mesh;
}

}  // namespace rastrum

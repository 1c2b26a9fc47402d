// Each patch becomes a regular grid, fine enough by a bound on its second derivatives: Filip, Magedson and Markot,
// "Surface algorithms using bounds on derivatives", 1986, and for weights, Zheng and Sederberg, "Estimating
// tessellation parameter intervals for rational curves and surfaces", 2000. Patches that share an edge take the finer
// of their divisions along it, so no vertex of one falls in the middle of a side of the other.
#include <algorithm>
#include <map>
#include <numeric>

#include "rastrum/bounds.h"
#include "rastrum/surface.h"
#include "toolkit/curves/control_points.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

Box3 control_box(const Patch& patch) {
    Box3 box;
    for (const Vec4& point : patch.points) box.add(detail::project(point));
    return box;
}

// Triangles with sides du and dv stay within (Duu du^2 + 2 Duv du dv + Dvv dv^2) / (8 w) of the patch, where the D
// bound its second derivatives and w is the least weight. As 2 du dv <= du^2 + dv^2, each direction gets half the
// tolerance.
Vec2 divisions_needed(const Patch& patch, double tolerance) {
    const Box3 box = control_box(patch);
    const auto size = [&](Vec4 d) {
        return glm::length(Vec3(d) - box.center() * d.w) + glm::length(box.size()) / 2 * std::abs(d.w);
    };
    const int m = patch.degree_u, n = patch.degree_v;
    double uu = 0, uv = 0, vv = 0, weight = patch.points[0].w;
    for (int j = 0; j <= n; ++j) {
        for (int i = 0; i <= m; ++i) {
            const Vec4& p = patch.at(i, j);
            weight = std::min(weight, p.w);
            if (i >= 2) uu = std::max(uu, m * (m - 1) * size(p - 2.0 * patch.at(i - 1, j) + patch.at(i - 2, j)));
            if (j >= 2) vv = std::max(vv, n * (n - 1) * size(p - 2.0 * patch.at(i, j - 1) + patch.at(i, j - 2)));
            if (i >= 1 && j >= 1)
                uv = std::max(uv, m * n * size(p - patch.at(i - 1, j) - patch.at(i, j - 1) + patch.at(i - 1, j - 1)));
        }
    }
    const auto count = [&](double bound) {
        return std::max(1.0, std::ceil(std::sqrt(bound / (4 * weight * tolerance))));
    };
    return {count(uu + uv), count(vv + uv)};
}

// Gives one number and one position to points that differ only by rounding.
class Welder {
public:
    explicit Welder(const Box3& box)
        : origin_(box.min),
          cell_(std::max({1e-10 * glm::length(box.size()), 1e-13 * glm::length(box.center()), 1e-300})) {}

    size_t number(Vec3 point) {
        // A point within half a cell is in one of the eight cells that meet at the nearest corner.
        const Vec3 place = (point - origin_) / cell_;
        for (int corner = 0; corner < 8; ++corner) {
            const auto found = cells_.find(cell_of(place - 0.5 + Vec3(corner & 1, corner >> 1 & 1, corner >> 2)));
            if (found != cells_.end()) return found->second;
        }
        cells_[cell_of(place)] = points_.size();
        points_.push_back(point);
        return points_.size() - 1;
    }

    Vec3 weld(Vec3 point) { return points_[number(point)]; }

private:
    static std::array<double, 3> cell_of(Vec3 place) {
        return {std::floor(place.x), std::floor(place.y), std::floor(place.z)};
    }

    Vec3 origin_;
    double cell_;
    std::map<std::array<double, 3>, size_t> cells_;
    std::vector<Vec3> points_;
};

// How many parts each patch is cut into: entry 2 p is patch p along u, and 2 p + 1 along v. A union-find forest.
class Divisions {
public:
    void add(Vec2 needed) {
        for (int axis = 0; axis < 2; ++axis) {
            parents_.push_back(parents_.size());
            counts_.push_back(needed[axis]);
        }
    }

    void tie(size_t a, size_t b) {
        const size_t kept = root(a), merged = root(b);
        counts_[kept] = std::max(counts_[kept], counts_[merged]);
        parents_[merged] = kept;
    }

    Vec2 of(size_t patch) { return {counts_[root(2 * patch)], counts_[root(2 * patch + 1)]}; }

private:
    size_t root(size_t entry) {
        while (parents_[entry] != entry) entry = parents_[entry] = parents_[parents_[entry]];
        return entry;
    }

    std::vector<size_t> parents_;
    std::vector<double> counts_;
};

// The numbers of an edge's control points, the same from either end.
std::vector<size_t> edge_key(const Patch& patch, int axis, int side, Welder& welder) {
    std::vector<size_t> key;
    for (int k = 0; k <= (axis == 0 ? patch.degree_u : patch.degree_v); ++k)
        key.push_back(welder.number(
            detail::project(axis == 0 ? patch.at(k, side * patch.degree_v) : patch.at(side * patch.degree_u, k))));
    return std::min(key, std::vector<size_t>(key.rbegin(), key.rend()));
}

Divisions divide(const std::vector<const Patch*>& patches, double tolerance, Welder& welder) {
    Divisions divisions;
    std::map<std::vector<size_t>, size_t> edges;
    for (size_t p = 0; p < patches.size(); ++p) {
        divisions.add(divisions_needed(*patches[p], tolerance));
        for (int edge = 0; edge < 4; ++edge) {
            const size_t entry = 2 * p + edge / 2;
            divisions.tie(edges.emplace(edge_key(*patches[p], edge / 2, edge % 2, welder), entry).first->second, entry);
        }
    }
    return divisions;
}

void add_unless_collapsed(Mesh& mesh, const Triangle& triangle) {
    const Vec3 a = mesh.positions[triangle[0]], b = mesh.positions[triangle[1]], c = mesh.positions[triangle[2]];
    if (a != b && b != c && c != a) mesh.triangles.push_back(triangle);
}

void add_grid(Mesh& mesh, const Patch& patch, glm::uvec2 parts, Welder& welder) {
    for (uint32_t j = 0; j <= parts.y; ++j) {
        for (uint32_t i = 0; i <= parts.x; ++i) {
            const Vec2 local = Vec2(i, j) / Vec2(parts);
            const Vec3 point = patch.jet(local).point;
            const auto here = uint32_t(mesh.positions.size()), below = here - parts.x - 1;
            mesh.positions.push_back(i % parts.x == 0 || j % parts.y == 0 ? welder.weld(point) : point);
            mesh.normals.push_back(patch.normal(local));
            mesh.uvs.push_back(glm::mix(patch.uv_min, patch.uv_max, local));
            if (i == 0 || j == 0) continue;
            add_unless_collapsed(mesh, {below - 1, below, here});
            add_unless_collapsed(mesh, {below - 1, here, here - 1});
        }
    }
}

}  // namespace

Mesh tessellate(std::span<const Surface> surfaces, double tolerance) {
    detail::check_positive(tolerance, "the tolerance");
    std::vector<const Patch*> patches;
    Box3 box;
    for (const Surface& surface : surfaces) {
        for (const Patch& patch : surface.patches()) {
            patches.push_back(&patch);
            for (const Vec4& point : patch.points) box.add(detail::project(point));
        }
    }
    Welder welder(box);
    Divisions divisions = divide(patches, tolerance, welder);
    double triangles = 0;
    for (size_t p = 0; p < patches.size(); ++p) triangles += 2 * divisions.of(p).x * divisions.of(p).y;
    if (triangles > kMaxTriangles)
        detail::fail({"a tolerance of ", tolerance, " needs ", triangles, " triangles; the limit is ", kMaxTriangles});
    Mesh mesh;
    for (size_t p = 0; p < patches.size(); ++p) add_grid(mesh, *patches[p], glm::uvec2(divisions.of(p)), welder);
    return mesh;
}

}  // namespace rastrum

// Bézier and NURBS surfaces, and meshes of them.
#pragma once

#include <span>
#include <vector>

#include "rastrum/mesh.h"
#include "rastrum/nurbs.h"

namespace rastrum {

// A point of a surface, and the partial derivatives there.
struct SurfaceJet {
    Vec3 point{0}, du{0}, dv{0}, duu{0}, duv{0}, dvv{0};
};

// Mean curvature is negative where the surface bends away from its normal, as a sphere does from an outward one.
struct SurfaceCurvature {
    double gaussian = 0, mean = 0;
};

// A rational Bézier patch, which covers the parameters from `uv_min` to `uv_max` of its surface.
struct Patch {
    int degree_u = 0, degree_v = 0;
    std::vector<Vec4> points;  // (w x, w y, w z, w), in rows along u
    Vec2 uv_min{0}, uv_max{1};

    const Vec4& at(int i, int j) const { return points[size_t(j) * (degree_u + 1) + i]; }

    // Here `local` runs from 0 to 1 across the patch.
    SurfaceJet jet(Vec2 local) const;
    Vec3 normal(Vec2 local) const;
};

class Surface {
public:
    // A NURBS surface. Control points come in rows along u, with a positive weight for each or no weights.
    Surface(const Knots& u, const Knots& v, const std::vector<Vec3>& points, const std::vector<double>& weights = {});

    // A Bézier surface over the unit square, with degree_u + 1 points in each of degree_v + 1 rows.
    static Surface bezier(int degree_u, int degree_v, const std::vector<Vec3>& points,
                          const std::vector<double>& weights = {});

    // `profile` (along v) turned once about the z axis (along u). Normals point outwards where the profile rises.
    static Surface revolve(const Nurbs& profile);

    // Parameters beyond an edge are taken as that edge.
    Vec3 point(double u, double v) const { return jet(u, v).point; }
    SurfaceJet jet(double u, double v) const;

    // The direction of du x dv; at a pole, its limit.
    Vec3 normal(double u, double v) const;

    // Throws where the derivatives span no plane, as at a pole.
    SurfaceCurvature curvature(double u, double v) const;

    const std::vector<Patch>& patches() const { return patches_; }

private:
    std::pair<const Patch&, Vec2> locate(double u, double v) const;

    std::vector<double> breaks_u_, breaks_v_;
    std::vector<Patch> patches_;
};

// A mesh within `tolerance` of the surfaces, with their normals and parameters. It has no cracks: wherever two patches
// share an edge's control points, on one surface or two, they share its vertex positions bit for bit.
Mesh tessellate(std::span<const Surface> surfaces, double tolerance);
inline Mesh tessellate(const Surface& surface, double tolerance) { return tessellate({&surface, 1}, tolerance); }

}  // namespace rastrum

// The shapes of a scene, each in its own space. They never change, so any number of nodes and threads share them.
#pragma once

#include <glm/ext/vector_uint4_sized.hpp>
#include <variant>

#include "rastrum/bounds.h"
#include "rastrum/color.h"
#include "rastrum/packed.h"
#include "rastrum/surface.h"

namespace rastrum {

enum class Topology { triangles, lines, points };

// What a weight of 1 adds to each vertex. Either array may be empty.
struct MorphTarget {
    SharedArray<Float3> positions, normals;
};

// Each attribute has a value for every position, or none. Positions are single precision: for a model that is far from
// the origin, or outside 1e-9 to 1e9 in size, put the offset and the scale in its node.
struct PackedMesh {
    Topology topology = Topology::triangles;
    SharedArray<Float3> positions;
    // Three for each triangle, counter-clockwise from the front; two for each line; none for points.
    SharedArray<uint32_t> indices;

    SharedArray<Float3> normals;   // of unit length
    SharedArray<Float4> tangents;  // towards +u; cross(normal, xyz) * w points up the picture, towards -v
    std::array<SharedArray<Float2>, 2> uvs;
    SharedArray<Rgba8> colors;  // sRGB; decoded at the vertices, and then multiplied with the material's colour

    SharedArray<glm::u16vec4> joints;  // into the node's skin
    SharedArray<Float4> joint_weights;
    std::vector<MorphTarget> morph_targets;

    // Triangles with no normals are given some, smooth across edges that bend by less than this. 0 keeps them flat.
    double crease_angle = radians(35);

    // Triangles, lines or points.
    size_t element_count() const {
        return topology == Topology::points ? positions.size() : indices.size() / (topology == Topology::lines ? 2 : 3);
    }
};
using MeshPtr = std::shared_ptr<const PackedMesh>;

// An exact sphere about the origin, mapped as a globe is: see sphere_uv.
struct SphereShape {
    double radius = 1;
};

// Exact surfaces. The point with parameters (u, v) has the texture coordinates (u, 1 - v).
struct SurfaceShape {
    std::vector<Surface> surfaces;
};

// Closed tubes around exact curves or, with no radius, lines.
struct CurveShape {
    std::vector<Curve> curves;
    double radius = 0;
};

// A grid of values that glows and absorbs. It fills the box from -size / 2 to size / 2, takes no light, casts no
// shadow and ignores its material. Values are at the cells' centres, interpolated linearly and clamped at the sides.
struct Volume {
    struct Stop {
        float value = 0;
        Float3 color{1};    // linear
        float density = 0;  // a length d, in the volume's own space, lets exp(-density d) of the light through
    };

    glm::ivec3 cells{0};
    SharedArray<float> values;  // from 0 to 1; x runs fastest, then y, then z
    Vec3 size{1};
    std::vector<Stop> transfer;  // in order of value; linear between stops, and constant beyond them

    float value_at(Float3 point) const;
    // The colour, and the density in w.
    Float4 classify(float value) const;
};

using Geometry = std::variant<PackedMesh, SphereShape, SurfaceShape, CurveShape, Volume>;
using GeometryPtr = std::shared_ptr<const Geometry>;

inline GeometryPtr share(Geometry geometry) { return std::make_shared<const Geometry>(std::move(geometry)); }

// The basic shapes are centred on the origin, with y as their axis. Flat ones face +y. Round ones are exact.
PackedMesh box_shape(Vec3 size);
PackedMesh plane_shape(Vec2 size);
SurfaceShape disc_shape(double radius);
// A cylinder, or a cone if one radius is 0.
SurfaceShape cylinder_shape(double bottom_radius, double top_radius, double height, bool capped = true);
SurfaceShape torus_shape(double radius, double tube_radius);
// A profile in the xy plane, turned about y. Normals point outwards where it rises.
SurfaceShape lathe_shape(const Nurbs& profile);

PackedMesh pack(const Mesh& mesh);

// For a unit vector: u goes once round y, from -z through -x, +z and +x, and v from the top (+y) to the bottom.
Float2 sphere_uv(Float3 direction);

// A box that holds the shape. It is the smallest one for a mesh, a sphere and a volume.
Box3 bounds(const Geometry& geometry);

// A mesh within `tolerance` of the shape. A mesh gives itself, and a volume its box.
PackedMesh tessellate(const Geometry& geometry, double tolerance);

// The triangles with normals, by the mesh's crease angle. Vertices at one place count as one, and are split at creases.
PackedMesh with_normals(const PackedMesh& mesh);
// The triangles, which must have normals, with tangents that follow one set of their texture coordinates.
PackedMesh with_tangents(const PackedMesh& mesh, int uv_set);

// Throws if an attribute's length or an index does not fit the positions, or a position is not finite.
void validate(const PackedMesh& mesh);

}  // namespace rastrum

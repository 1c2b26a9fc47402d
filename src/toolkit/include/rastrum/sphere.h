#pragma once

#include "rastrum/mesh.h"

namespace rastrum {

enum class Polyhedron { tetrahedron, octahedron, icosahedron };

// The unit sphere, by cutting each face of a solid into four, from 0 to 10 times. Faces share their vertices.
Mesh subdivided_sphere(int levels, Polyhedron start = Polyhedron::icosahedron);

}  // namespace rastrum

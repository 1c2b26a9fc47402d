#pragma once

#include "toolkit/vector/faces.h"
#include "toolkit/vector/work.h"

namespace rastrum::drawing {

// Faces in coats of paint. Coat 0 goes on last, over coat 1 and so on. The faces of a coat do not overlap, so they may
// be painted in any order, or together.
struct Coats {
    Faces faces;
    std::vector<uint32_t> coat_of_face;
};

// Leaves out hidden faces, and splits only those that cross or overlap in a cycle.
Coats sort_by_depth(const Faces& all_faces, Work& work);

}  // namespace rastrum::drawing

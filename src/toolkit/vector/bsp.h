#pragma once

#include "toolkit/vector/faces.h"
#include "toolkit/vector/work.h"

namespace rastrum::drawing {

// Adds `faces` to `sorted` from back to front, split where they cross or overlap in a cycle.
void sort_by_bsp(Faces faces, Faces& sorted, Work& work);

}  // namespace rastrum::drawing

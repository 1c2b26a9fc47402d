#pragma once

#include "toolkit/vector/faces.h"
#include "toolkit/vector/work.h"

namespace rastrum::drawing {

// The faces, in their order, but for those that opaque faces hide entirely. The test is exact: it samples nothing.
// Where a face dives into an opaque one, the sunken part is cut off if that is simple, which saves sorting the two.
Faces without_hidden(const Faces& faces, Work& work);

}  // namespace rastrum::drawing

#pragma once

#include "toolkit/vector/faces.h"
#include "toolkit/vector/work.h"

namespace rastrum::drawing {

// The faces, in their order, but for those that opaque faces hide entirely. The test is exact: it samples nothing.
Faces without_hidden(const Faces& faces, Work& work);

}  // namespace rastrum::drawing

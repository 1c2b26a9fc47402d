// Lights and materials. GL 2.1 §2.14
#pragma once

#include "gl/state/state.h"

namespace rastrum::gl {

// The materials that follow the current colour. Their own stored values are stale, so that glColor stays one store.
AttributeMask tracked_materials(const AttributeState& state);

// Brings those stored values up to date. Call it before changing which are tracked.
void settle_color_material(AttributeState& state);

}  // namespace rastrum::gl

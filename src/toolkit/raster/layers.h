// Transparent surfaces and volumes, by depth peeling from the back: Everitt, "Interactive order-independent
// transparency", 2001. OpenGL 3.3 cannot shade samples apart, so each sample of the opaque picture gets a stack of its
// own, drawn with the view shifted onto that sample.
#pragma once

#include "toolkit/raster/stage.h"
#include "toolkit/raster/target.h"

namespace rastrum::raster {

// Lays the items over the target's opaque picture, and replaces that part of its finished one.
void draw_layers(const Stage& stage, const Items& items, const Viewpoint& view, const Captures& captures,
                 Target& target);

}  // namespace rastrum::raster

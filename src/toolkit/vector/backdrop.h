#pragma once

#include "rastrum/frame.h"
#include "rastrum/svg_canvas.h"
#include "toolkit/vector/tone.h"

namespace rastrum::drawing {

// The backdrop's colours.
void paint_backdrop(const Backdrop& backdrop, SvgCanvas& canvas);

// The fog or the environment, where either shows behind the scene.
void paint_surroundings(const Frame& frame, const Tone& tone, SvgCanvas& canvas);

}  // namespace rastrum::drawing

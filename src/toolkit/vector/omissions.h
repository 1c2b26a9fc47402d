#pragma once

#include "rastrum/diagnostics.h"
#include "rastrum/frame.h"

namespace rastrum::drawing {

// Names, once each, the kinds of thing in a frame that SVG cannot show as the other renderers do.
void warn_of_omissions(const Shot& shot, const Frame& frame, bool filled, const WarningSink& warn);

}  // namespace rastrum::drawing

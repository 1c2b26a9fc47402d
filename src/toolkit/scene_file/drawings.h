// Drawings on the 2D canvas.
#pragma once

#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

// `size` is what the layer's coordinates span if it does not say.
Layer read_layer(const Value& value, Source& source, Vec2 size);

Image read_canvas(const Value& value, Source& source);

}  // namespace rastrum::scene_file

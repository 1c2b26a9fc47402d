#pragma once

#include "rastrum/render.h"
#include "toolkit/raster/stage.h"

namespace rastrum::raster {

// Adds the depth, normal and object-id images that the settings ask for.
void render_data_images(const Stage& stage, RenderResult& result);

}  // namespace rastrum::raster

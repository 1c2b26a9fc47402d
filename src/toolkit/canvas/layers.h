#pragma once

#include "rastrum/canvas.h"
#include "rastrum/scene.h"

namespace rastrum::detail {

// Those of the scene's layers that are behind it, or those in front.
inline void paint_layers(const Scene& scene, bool behind, double time, Canvas& canvas) {
    for (const Layer& layer : scene.layers) {
        if (layer.behind != behind || !layer.draw) continue;
        canvas.save();
        layer.draw(canvas, time);
        canvas.restore();
    }
}

}  // namespace rastrum::detail

#pragma once

#include "toolkit/raster/stage.h"
#include "toolkit/raster/target.h"
#include "toolkit/raster/tiling.h"

namespace rastrum::raster {

// Renders the camera's views of a stage, and those that its mirrors and cubes need.
class ViewRenderer {
public:
    ViewRenderer(const Stage& stage, int samples);

    // The parts of the camera's view that need rendering. All else is transparent.
    std::vector<Tile> tiles(const Viewpoint& view) const;
    // Into the target's finished picture.
    void render(const Viewpoint& view, Target& target) const { render(view, target, nullptr, cubes_, 0); }

private:
    // `viewer` is the object that the view is rendered for, if any.
    void render(const Viewpoint& view, Target& target, const Item* viewer, Captures captures, int bounces) const;
    Captured render_cube(const Item& item) const;
    void add_mirror(const Item& item, const Viewpoint& view, int bounces, Captures& captures) const;
    void draw_background(const Viewpoint& view, bool is_camera) const;
    void draw_opaque(const Items& items, const Viewpoint& view, const Captures& captures) const;
    void draw_edges(const Items& items, const Viewpoint& view) const;

    const Stage& stage_;
    int samples_;
    Captures cubes_;
};

}  // namespace rastrum::raster

#pragma once

#include "toolkit/raster/stage.h"
#include "toolkit/raster/target.h"

namespace rastrum::raster {

// Renders the camera's views of a stage, and those that its mirrors and cubes need.
class ViewRenderer {
public:
    ViewRenderer(const Stage& stage, int samples);

    // Gives the area of the target's finished picture outside which all is transparent.
    Rect render(const Viewpoint& view, Target& target) const { return render(view, target, nullptr, cubes_, 0); }

private:
    // `viewer` is the object that the view is rendered for, if any.
    Rect render(const Viewpoint& view, Target& target, const Item* viewer, Captures captures, int bounces) const;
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

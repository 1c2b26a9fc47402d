// Materials and environments as shaders take them: macros that leave out what is not used, and uniforms.
#pragma once

#include "toolkit/raster/items.h"

namespace rastrum::raster {

// How much of a material a pass needs. Each takes in those before it.
enum class Need { outline, normal, everything };

// Lines and points without normals are unlit.
Shading shading_of(const Item& item);
// Whether parts of its triangles or points are discarded.
bool has_cuts(const Item& item);
// Whether the environment's own pictures can show in it, and not only their blurred copies.
bool reflects_sharply(const Material& material);

void define_material(const Item& item, Need need, Defines& defines);
void set_material(const Item& item, Need need, Program& program, Resources& resources);

void define_environment(const FrameEnvironment& environment, bool sharp, Defines& defines);
void set_environment(const FrameEnvironment& environment, bool sharp, Program& program, Resources& resources);

}  // namespace rastrum::raster

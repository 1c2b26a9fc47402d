#pragma once

#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

// The alternatives "sphere", "box" and so on, which set `geometry`.
Fields shape_fields(GeometryPtr& geometry, Source& source);

Geometry read_mesh(const Value& value, Source& source);
Geometry read_extrusion(const Value& value, Source& source);
Geometry read_solid_text(const Value& value, Source& source);
Geometry read_limbs(const Value& value, Source& source);
Geometry read_ifs_cloud(const Value& value, Source& source);
Geometry read_terrain(const Value& value, Source& source);
Geometry read_volume(const Value& value, Source& source);

// What is left of a shape's triangles by the planes that the value gives.
Geometry read_cut(const Value& value, const Geometry& geometry, Source& source);

// The keys that an L-system may have as a shape, beside those of its grammar and its turtle.
Fields limb_keys();

}  // namespace rastrum::scene_file

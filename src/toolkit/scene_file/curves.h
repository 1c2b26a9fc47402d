// The toolkit's curves, surfaces and grammars, which shapes, drawings and motions all use.
#pragma once

#include "rastrum/fractals.h"
#include "rastrum/lsystem.h"
#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

// `more` are the other keys that the mapping may have.
Curve read_curve(const Value& value, Source& source, const Fields& more = {});
Nurbs read_profile(const Value& value);
Surface read_surface(const Value& value, Source& source);

Curve polyline_curve(std::span<const Vec3> points);
// The parameters of `steps` + 1 points that are evenly spaced along a curve.
std::vector<double> even_parameters(const Curve& curve, int steps, Source& source);

struct TurtleWord {
    std::string word;
    TurtleStyle style;
};
TurtleWord read_lsystem(const Value& value, Source& source, const Fields& more = {});

std::vector<IfsMap> read_ifs_maps(const Value& value);

// Degrees about x, y and z, {axis, angle} or {quaternion}, as a quaternion.
Vec4 read_rotation(const Value& value);

}  // namespace rastrum::scene_file

// The toolkit's curves and surfaces, which shapes, drawings and motions all use.
#pragma once

#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

// `more` are the other keys that the mapping may have.
Curve read_curve(const Value& value, Source& source, const Fields& more = {});
Nurbs read_profile(const Value& value);
Surface read_surface(const Value& value, Source& source);

Curve polyline_curve(std::span<const Vec3> points);
// The parameters of `steps` + 1 points that are evenly spaced along a curve.
std::vector<double> even_parameters(const Curve& curve, int steps, Source& source);

}  // namespace rastrum::scene_file

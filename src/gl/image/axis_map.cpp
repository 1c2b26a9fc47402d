#include "gl/image/axis_map.h"

#include <algorithm>

#include "gl/values.h"

namespace rastrum::gl {
namespace {

Rect centres_within(const AxisMap& x, const AxisMap& y, const Rect& area, double margin) {
    const auto first_centre = [](double edge) { return nearest_int(std::ceil(edge - 0.5)); };
    const auto [left, right] = std::minmax({x(area.x0), x(area.x1)});
    const auto [bottom, top] = std::minmax({y(area.y0), y(area.y1)});
    return {first_centre(left - margin), first_centre(bottom - margin), first_centre(right + margin),
            first_centre(top + margin)};
}

}  // namespace

Rect centres_covered(const AxisMap& x, const AxisMap& y, const Rect& area) { return centres_within(x, y, area, 0); }

Rect pixels_touched(const AxisMap& x, const AxisMap& y, const Rect& area) { return centres_within(x, y, area, 1.5); }

}  // namespace rastrum::gl

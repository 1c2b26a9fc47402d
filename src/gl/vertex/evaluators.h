// Evaluators: Bézier curves and patches. GL 2.1 §5.1
#pragma once

#include <array>
#include <span>
#include <vector>

#include "gl/state/capability.h"
#include "gl/values.h"

namespace rastrum::gl {

inline constexpr int kMaxEvaluatorOrder = 32;

struct MapAxis {
    float from = 0, to = 1;
    int order = 1;
};

// A curve is a patch of order 1 in v.
struct EvaluatorMap {
    MapAxis u, v;
    std::vector<Vec4> points;  // v varies fastest. Empty until the application gives some.
};

// In the order of their targets, from GL_MAP1_COLOR_4.
enum MapIndex : uint8_t {
    kColorMap,
    kIndexMap,
    kNormalMap,
    kTexCoord1Map,
    kTexCoord4Map = 6,
    kVertex3Map,
    kVertex4Map
};

struct Evaluators {
    std::array<EvaluatorMap, kMapCount> curves, patches;
};

// The control points of a map, with the initial one if it has no others.
std::span<const Vec4> control_points(const EvaluatorMap& map, int index);

// How many values glGetMap gives.
size_t map_value_count(const Context& context, GLenum target, GLenum query);

}  // namespace rastrum::gl

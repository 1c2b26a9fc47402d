#include "gl/vertex/evaluators.h"

#include <algorithm>
#include <bit>

#include "gl/state/enums.h"
#include "gl/vertex/immediate.h"

namespace rastrum::gl {
namespace {

using CurvePoints = std::array<Vec4, kMaxEvaluatorOrder>;

struct CurveSample {
    Vec4 value, derivative;
};

struct PatchSample {
    Vec4 value, along_u, along_v;
};

// De Casteljau's algorithm. Each step is exact at both ends, so patches that share an edge meet without cracks.
CurveSample sample_curve(const Vec4* control, const MapAxis& axis, float parameter) {
    const float t = (parameter - axis.from) / (axis.to - axis.from);
    CurvePoints points;
    std::copy_n(control, axis.order, points.begin());
    Vec4 derivative{};
    for (int count = axis.order - 1; count > 0; --count) {
        for (int c = 0; count == 1 && c < 4; ++c) {
            derivative[c] = (points[1][c] - points[0][c]) * float(axis.order - 1) / (axis.to - axis.from);
        }
        for (int i = 0; i < count; ++i) {
            for (int c = 0; c < 4; ++c) points[i][c] = (1 - t) * points[i][c] + t * points[i + 1][c];
        }
    }
    return {points[0], derivative};
}

PatchSample sample_map(const EvaluatorMap& map, int index, float u, float v) {
    const std::span<const Vec4> control = control_points(map, index);
    CurvePoints values, derivatives;
    for (int i = 0; i < map.u.order; ++i) {
        const CurveSample sample = sample_curve(&control[i * map.v.order], map.v, v);
        values[i] = sample.value;
        derivatives[i] = sample.derivative;
    }
    const CurveSample sample = sample_curve(values.data(), map.u, u);
    PatchSample result{sample.value, sample.derivative, sample_curve(derivatives.data(), map.u, u).value};
    // Rounding must not disturb the 1 that pads a point of fewer than four components.
    if (index != kColorMap && index != kTexCoord4Map && index != kVertex4Map) {
        result.value[3] = 1;
        result.along_u[3] = result.along_v[3] = 0;
    }
    return result;
}

Vec4 automatic_normal(const PatchSample& sample) {
    // The derivative of xyz / w, times w squared.
    const auto tangent = [&](const Vec4& derivative) {
        std::array<double, 3> result{};
        for (int i = 0; i < 3; ++i)
            result[i] = double(derivative[i]) * sample.value[3] - double(sample.value[i]) * derivative[3];
        return result;
    };
    const auto [x, y, z] = normalized(cross(tangent(sample.along_u), tangent(sample.along_v)));
    return {float(x), float(y), float(z), 1};
}

// Of the maps from `first` to `last`, the enabled one with most components.
std::optional<int> highest_map(uint32_t enabled, int first, int last) {
    const int highest = int(std::bit_width(enabled & (bit(last + 1) - 1))) - 1;
    return highest >= first ? std::optional(highest) : std::nullopt;
}

// `kind` is map1 or map2. The vertex takes the evaluated attributes, but the current values stay as they were.
void evaluate(Context& context, Capability kind, float u, float v) {
    const uint32_t enabled = context.enabled.mask(kind, kMapCount);
    const std::optional<int> vertex_map = highest_map(enabled, kVertex3Map, kVertex4Map);
    if (!vertex_map) return;
    const auto& maps = kind == Capability::map1 ? context.evaluators->curves : context.evaluators->patches;
    const auto sample = [&](int index) { return sample_map(maps[index], index, u, v); };
    CurrentValues& current = context.current;
    const std::array saved{current[kColor], current[kNormal], current[kTexCoord0]};

    const PatchSample position = sample(*vertex_map);
    if (has_bit(enabled, kColorMap)) current[kColor] = sample(kColorMap).value;
    if (kind == Capability::map2 && context.enabled[Capability::auto_normal]) {
        current[kNormal] = automatic_normal(position);
    } else if (has_bit(enabled, kNormalMap)) {
        current[kNormal] = sample(kNormalMap).value;
    }
    if (const std::optional<int> map = highest_map(enabled, kTexCoord1Map, kTexCoord4Map)) {
        set_attribute(context, kTexCoord0, sample(*map).value);
    }
    set_attribute(context, kPosition, position.value);

    current[kColor] = saved[0];
    current[kNormal] = saved[1];
    current[kTexCoord0] = saved[2];
}

float grid_parameter(const GridAxis& axis, int64_t i) {
    return i == axis.segments ? axis.to : axis.from + float(i) * ((axis.to - axis.from) / float(axis.segments));
}

void evaluate_curve_point(Context& context, int64_t i) {
    evaluate(context, Capability::map1, grid_parameter(context.grid.curve, i), 0);
}

void evaluate_patch_point(Context& context, int64_t i, int64_t j) {
    evaluate(context, Capability::map2, grid_parameter(context.grid.u, i), grid_parameter(context.grid.v, j));
}

// One primitive, from `step` for each of first to last.
template <class Step>
void evaluate_strip(Context& context, GLenum mode, int64_t first, int64_t last, Step step) {
    execute_primitive(context, mode, [&] {
        for (int64_t i = first; i <= last; ++i) step(i);
    });
}

}  // namespace

void apply_eval_coord1f(Context& context, GLfloat u) { evaluate(context, Capability::map1, u, 0); }
void apply_eval_coord2f(Context& context, GLfloat u, GLfloat v) { evaluate(context, Capability::map2, u, v); }
void apply_eval_point1(Context& context, GLint i) { evaluate_curve_point(context, i); }
void apply_eval_point2(Context& context, GLint i, GLint j) { evaluate_patch_point(context, i, j); }

Error apply_eval_mesh1(Context& context, GLenum mode, GLint i1, GLint i2) {
    if (!is_one_of(mode, GL_POINT, GL_LINE)) return {GL_INVALID_ENUM, "mode must be POINT or LINE"};
    evaluate_strip(context, mode == GL_POINT ? GL_POINTS : GL_LINE_STRIP, i1, i2,
                   [&](int64_t i) { evaluate_curve_point(context, i); });
    return {};
}

Error apply_eval_mesh2(Context& context, GLenum mode, GLint i1, GLint i2, GLint j1, GLint j2) {
    if (!is_one_of(mode, GL_POINT, GL_LINE, GL_FILL)) return {GL_INVALID_ENUM, "mode must be POINT, LINE or FILL"};
    const bool fills = mode == GL_FILL;
    for (int64_t j = j1; j + (fills ? 1 : 0) <= j2; ++j) {
        evaluate_strip(context,
                       fills             ? GL_QUAD_STRIP
                       : mode == GL_LINE ? GL_LINE_STRIP
                                         : GL_POINTS,
                       i1, i2, [&](int64_t i) {
                           evaluate_patch_point(context, i, j);
                           if (fills) evaluate_patch_point(context, i, j + 1);
                       });
    }
    for (int64_t i = i1; mode == GL_LINE && i <= i2; ++i) {
        evaluate_strip(context, GL_LINE_STRIP, j1, j2, [&](int64_t j) { evaluate_patch_point(context, i, j); });
    }
    return {};
}

}  // namespace rastrum::gl

// The commands that define and query evaluator maps and grids.
#include <algorithm>

#include "gl/list/record.h"
#include "gl/vertex/evaluators.h"

namespace rastrum::gl {
namespace {

constexpr Error kBadMapTarget{GL_INVALID_ENUM, "target is not an evaluator map"};
constexpr Error kBadGridSize{GL_INVALID_VALUE, "the number of partitions must be positive"};
constexpr std::array<int, kMapCount> kMapComponents{4, 1, 3, 1, 2, 3, 4, 3, 4};

// The arguments of glMap1 or glMap2.
template <class T>
struct MapArguments {
    GLenum first_target, target;
    MapAxis u;
    GLint u_stride;
    MapAxis v;
    GLint v_stride;
    const T* points;
};

template <class T>
MapArguments<T> curve_arguments(GLenum target, T u1, T u2, GLint stride, GLint order, const T* points) {
    return {GL_MAP1_COLOR_4, target, {float(u1), float(u2), order}, stride, {}, stride, points};
}

template <class T>
MapArguments<T> patch_arguments(GLenum target, T u1, T u2, GLint u_stride, GLint u_order, T v1, T v2, GLint v_stride,
                                GLint v_order, const T* points) {
    return {GL_MAP2_COLOR_4, target, {float(u1), float(u2), u_order}, u_stride, {float(v1), float(v2), v_order},
            v_stride,        points};
}

Error check_map_axis(const MapAxis& axis, GLint stride, int components) {
    if (axis.from == axis.to) return {GL_INVALID_VALUE, "the domain is empty"};
    if (axis.order < 1 || axis.order > kMaxEvaluatorOrder) return {GL_INVALID_VALUE, "the order is out of range"};
    return require(stride >= components, GL_INVALID_VALUE, "the stride is less than a control point");
}

template <class T>
Error check_map(const MapArguments<T>& map) {
    if (map.target - map.first_target >= kMapCount) return kBadMapTarget;
    const int components = kMapComponents[map.target - map.first_target];
    if (const Error error = check_map_axis(map.u, map.u_stride, components)) return error;
    if (const Error error = check_map_axis(map.v, map.v_stride, components)) return error;
    return require(map.points != nullptr, GL_INVALID_VALUE, "points is null");
}

template <class T>
EvaluatorMap copy_map(const MapArguments<T>& arguments) {
    EvaluatorMap map{arguments.u, arguments.v};
    for (ptrdiff_t i = 0; i < map.u.order; ++i) {
        for (ptrdiff_t j = 0; j < map.v.order; ++j) {
            Vec4& point = map.points.emplace_back(Vec4{0, 0, 0, 1});
            std::copy_n(arguments.points + i * arguments.u_stride + j * arguments.v_stride,
                        kMapComponents[arguments.target - arguments.first_target], point.begin());
        }
    }
    return map;
}

EvaluatorMap* find_map(Evaluators& evaluators, GLenum target) {
    if (target - GL_MAP1_COLOR_4 < kMapCount) return &evaluators.curves[target - GL_MAP1_COLOR_4];
    return target - GL_MAP2_COLOR_4 < kMapCount ? &evaluators.patches[target - GL_MAP2_COLOR_4] : nullptr;
}

Error store_map(Context& context, GLenum target, EvaluatorMap map) {
    if (context.active_texture != 0) return {GL_INVALID_OPERATION, "the active texture unit must be the first"};
    *find_map(*context.evaluators, target) = std::move(map);
    return {};
}

template <class T>
Error define_map(Context& context, const MapArguments<T>& arguments) {
    if (const Error error = check_map(arguments)) return error;
    return store_map(context, arguments.target, copy_map(arguments));
}

template <class T>
void record_map(Context& context, const MapArguments<T>& arguments) {
    if (const Error error = check_map(arguments)) return record_error(context, error);
    record(context, [target = arguments.target, map = copy_map(arguments)](Context& caller) {
        check(caller, store_map(caller, target, map));
    });
}

template <class T>
Error get_map(Context& context, GLenum target, GLenum query, T* output) {
    const EvaluatorMap* const map = find_map(*context.evaluators, target);
    if (!map) return kBadMapTarget;
    const bool is_patch = target >= GL_MAP2_COLOR_4;
    const int index = target - (is_patch ? GL_MAP2_COLOR_4 : GL_MAP1_COLOR_4);
    const auto write = [&](const Vec4& values, size_t count) {
        Answer answer;
        answer.set(values, count);
        answer.write(output);
        if (output) output += count;
    };
    switch (query) {
        case GL_ORDER: write({float(map->u.order), float(map->v.order)}, is_patch ? 2 : 1); return {};
        case GL_DOMAIN: write({map->u.from, map->u.to, map->v.from, map->v.to}, is_patch ? 4 : 2); return {};
        case GL_COEFF:
            for (const Vec4& point : control_points(*map, index)) write(point, kMapComponents[index]);
            return {};
        default: return {GL_INVALID_ENUM, "query must be ORDER, DOMAIN or COEFF"};
    }
}

}  // namespace

std::span<const Vec4> control_points(const EvaluatorMap& map, int index) {
    static constexpr std::array<Vec4, 4> kInitial{{{1, 1, 1, 1}, {1, 0, 0, 1}, {0, 0, 1, 1}, {0, 0, 0, 1}}};
    return map.points.empty() ? std::span(&kInitial[std::min<int>(index, kTexCoord1Map)], 1) : std::span(map.points);
}

size_t map_value_count(const Context& context, GLenum target, GLenum query) {
    const EvaluatorMap* const map = find_map(*context.evaluators, target);
    if (!map) return 0;
    const bool is_patch = target >= GL_MAP2_COLOR_4;
    const int index = target - (is_patch ? GL_MAP2_COLOR_4 : GL_MAP1_COLOR_4);
    if (query == GL_COEFF) return control_points(*map, index).size() * kMapComponents[index];
    return size_t{query == GL_DOMAIN ? 2U : 1U} << int(is_patch);
}

Error apply_map1f(Context& context, GLenum target, GLfloat u1, GLfloat u2, GLint stride, GLint order,
                  const GLfloat* points) {
    return define_map(context, curve_arguments(target, u1, u2, stride, order, points));
}
void compile_map1f(Context& context, GLenum target, GLfloat u1, GLfloat u2, GLint stride, GLint order,
                   const GLfloat* points) {
    record_map(context, curve_arguments(target, u1, u2, stride, order, points));
}

Error apply_map1d(Context& context, GLenum target, GLdouble u1, GLdouble u2, GLint stride, GLint order,
                  const GLdouble* points) {
    return define_map(context, curve_arguments(target, u1, u2, stride, order, points));
}
void compile_map1d(Context& context, GLenum target, GLdouble u1, GLdouble u2, GLint stride, GLint order,
                   const GLdouble* points) {
    record_map(context, curve_arguments(target, u1, u2, stride, order, points));
}

Error apply_map2f(Context& context, GLenum target, GLfloat u1, GLfloat u2, GLint u_stride, GLint u_order, GLfloat v1,
                  GLfloat v2, GLint v_stride, GLint v_order, const GLfloat* points) {
    return define_map(context, patch_arguments(target, u1, u2, u_stride, u_order, v1, v2, v_stride, v_order, points));
}
void compile_map2f(Context& context, GLenum target, GLfloat u1, GLfloat u2, GLint u_stride, GLint u_order, GLfloat v1,
                   GLfloat v2, GLint v_stride, GLint v_order, const GLfloat* points) {
    record_map(context, patch_arguments(target, u1, u2, u_stride, u_order, v1, v2, v_stride, v_order, points));
}

Error apply_map2d(Context& context, GLenum target, GLdouble u1, GLdouble u2, GLint u_stride, GLint u_order, GLdouble v1,
                  GLdouble v2, GLint v_stride, GLint v_order, const GLdouble* points) {
    return define_map(context, patch_arguments(target, u1, u2, u_stride, u_order, v1, v2, v_stride, v_order, points));
}
void compile_map2d(Context& context, GLenum target, GLdouble u1, GLdouble u2, GLint u_stride, GLint u_order,
                   GLdouble v1, GLdouble v2, GLint v_stride, GLint v_order, const GLdouble* points) {
    record_map(context, patch_arguments(target, u1, u2, u_stride, u_order, v1, v2, v_stride, v_order, points));
}

Error apply_get_mapiv(Context& context, GLenum target, GLenum query, GLint* output) {
    return get_map(context, target, query, output);
}
Error apply_get_mapfv(Context& context, GLenum target, GLenum query, GLfloat* output) {
    return get_map(context, target, query, output);
}
Error apply_get_mapdv(Context& context, GLenum target, GLenum query, GLdouble* output) {
    return get_map(context, target, query, output);
}

Error apply_map_grid1f(Context& context, GLint segments, GLfloat u1, GLfloat u2) {
    if (segments < 1) return kBadGridSize;
    context.grid.curve = {segments, u1, u2};
    return {};
}
Error apply_map_grid1d(Context& context, GLint segments, GLdouble u1, GLdouble u2) {
    return apply_map_grid1f(context, segments, GLfloat(u1), GLfloat(u2));
}

Error apply_map_grid2f(Context& context, GLint u_segments, GLfloat u1, GLfloat u2, GLint v_segments, GLfloat v1,
                       GLfloat v2) {
    if (u_segments < 1 || v_segments < 1) return kBadGridSize;
    context.grid.u = {u_segments, u1, u2};
    context.grid.v = {v_segments, v1, v2};
    return {};
}
Error apply_map_grid2d(Context& context, GLint u_segments, GLdouble u1, GLdouble u2, GLint v_segments, GLdouble v1,
                       GLdouble v2) {
    return apply_map_grid2f(context, u_segments, GLfloat(u1), GLfloat(u2), v_segments, GLfloat(v1), GLfloat(v2));
}

}  // namespace rastrum::gl

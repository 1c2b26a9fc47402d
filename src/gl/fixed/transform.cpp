// Matrix stacks and clip planes. GL 2.1 §2.11.2 and §2.12
#include <algorithm>

#include "gl/context.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

constexpr Error kBadClipPlane{GL_INVALID_ENUM, "there is no such clip plane"};

template <class AnyContext>
auto& stack_of_mode(AnyContext& context) {
    switch (context.transform.matrix_mode) {
        case GL_MODELVIEW: return context.matrices.modelview;
        case GL_PROJECTION: return context.matrices.projection;
        case GL_TEXTURE: return context.matrices.texture[std::min(context.active_texture, kMaxTextureUnits)];
        case GL_COLOR: return context.matrices.color;
        default: return context.matrices.program[context.transform.matrix_mode - GL_MATRIX0_ARB];
    }
}

void load_matrix(Context& context, const Matrix& matrix) {
    Matrix& top = stack_of_mode(context).top;
    if (context.transform.matrix_mode == GL_TEXTURE) {
        context.dirty.assign(top, matrix, Dirty::programs | Dirty::vertex_uniforms);
    } else {
        top = matrix;  // The next draw finds out more cheaply than we could whether it changed.
        context.dirty.set(Dirty::transform);
    }
}

void multiply_matrix(Context& context, const Matrix& matrix) {
    load_matrix(context, multiply(stack_of_mode(context).top, matrix));
}

// Passes a client's matrix on as floats, unless there is none.
template <class T>
void use_matrix(Context& context, void (*use)(Context&, const Matrix&), const T* values, bool transposed) {
    if (!values) return;
    Matrix matrix;
    std::copy_n(values, matrix.size(), matrix.begin());
    use(context, transposed ? transpose(matrix) : matrix);
}

void multiply_by_doubles(Context& context, const std::array<double, 16>& values) {
    use_matrix(context, multiply_matrix, values.data(), false);
}

template <class T>
Error read_clip_plane(const Context& context, GLenum plane, T* equation, Integers meaning) {
    if (plane - GL_CLIP_PLANE0 >= kMaxClipPlanes) return kBadClipPlane;
    Answer answer(meaning);
    answer.set(context.transform.clip_planes[plane - GL_CLIP_PLANE0]);
    answer.write(equation);
    return {};
}

}  // namespace

const MatrixStack& current_stack(const Context& context) { return stack_of_mode(context); }

Error apply_matrix_mode(Context& context, GLenum mode) noexcept {
    const bool is_program_matrix = mode - GL_MATRIX0_ARB < kMaxProgramMatrices && context.profile.is_compatibility();
    if (!is_one_of(mode, GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE, GL_COLOR) && !is_program_matrix) {
        return {GL_INVALID_ENUM, "mode must be MODELVIEW, PROJECTION, TEXTURE, COLOR or one of the program matrices"};
    }
    context.transform.matrix_mode = mode;
    return {};
}

Error apply_push_matrix(Context& context) {
    MatrixStack& stack = stack_of_mode(context);
    if (stack.depth() == kMaxMatrixStackDepth) return {GL_STACK_OVERFLOW, "the matrix stack is full"};
    stack.saved.push_back(stack.top);
    return {};
}

Error apply_pop_matrix(Context& context) {
    MatrixStack& stack = stack_of_mode(context);
    if (stack.saved.empty()) return {GL_STACK_UNDERFLOW, "the matrix stack has only one matrix"};
    load_matrix(context, stack.saved.back());
    stack.saved.pop_back();
    return {};
}

void apply_load_identity(Context& context) { load_matrix(context, kIdentity); }
void apply_load_matrixf(Context& context, const GLfloat* m) { use_matrix(context, load_matrix, m, false); }
void apply_load_matrixd(Context& context, const GLdouble* m) { use_matrix(context, load_matrix, m, false); }
void apply_mult_matrixf(Context& context, const GLfloat* m) { use_matrix(context, multiply_matrix, m, false); }
void apply_mult_matrixd(Context& context, const GLdouble* m) { use_matrix(context, multiply_matrix, m, false); }
void apply_load_transpose_matrixf(Context& context, const GLfloat* m) { use_matrix(context, load_matrix, m, true); }
void apply_load_transpose_matrixd(Context& context, const GLdouble* m) { use_matrix(context, load_matrix, m, true); }
void apply_mult_transpose_matrixf(Context& context, const GLfloat* m) { use_matrix(context, multiply_matrix, m, true); }
void apply_mult_transpose_matrixd(Context& context, const GLdouble* m) {
    use_matrix(context, multiply_matrix, m, true);
}

void apply_rotatef(Context& context, GLfloat degrees, GLfloat x, GLfloat y, GLfloat z) {
    multiply_matrix(context, rotation(degrees, {x, y, z}));
}

void apply_translatef(Context& context, GLfloat x, GLfloat y, GLfloat z) {
    Matrix matrix = stack_of_mode(context).top;
    const Vec4 origin = transform(matrix, {x, y, z, 1});
    std::copy(origin.begin(), origin.end(), matrix.begin() + 12);
    load_matrix(context, matrix);
}

void apply_scalef(Context& context, GLfloat x, GLfloat y, GLfloat z) {
    Matrix matrix = stack_of_mode(context).top;
    for (int row = 0; row < 4; ++row) {
        matrix[row] *= x;
        matrix[4 + row] *= y;
        matrix[8 + row] *= z;
    }
    load_matrix(context, matrix);
}

Error apply_ortho(Context& context, GLdouble left, GLdouble right, GLdouble bottom, GLdouble top, GLdouble near,
                  GLdouble far) {
    if (left == right || bottom == top || near == far) return {GL_INVALID_VALUE, "the volume is empty"};
    const double width = right - left, height = top - bottom, depth = far - near;
    multiply_by_doubles(context, {2 / width, 0, 0, 0,   //
                                  0, 2 / height, 0, 0,  //
                                  0, 0, -2 / depth, 0,  //
                                  -(right + left) / width, -(top + bottom) / height, -(far + near) / depth, 1});
    return {};
}

Error apply_frustum(Context& context, GLdouble left, GLdouble right, GLdouble bottom, GLdouble top, GLdouble near,
                    GLdouble far) {
    if (near <= 0 || far <= 0) return {GL_INVALID_VALUE, "the near and far distances must be positive"};
    if (left == right || bottom == top || near == far) return {GL_INVALID_VALUE, "the volume is empty"};
    const double width = right - left, height = top - bottom, depth = far - near;
    multiply_by_doubles(context, {2 * near / width, 0, 0, 0,                                                   //
                                  0, 2 * near / height, 0, 0,                                                  //
                                  (right + left) / width, (top + bottom) / height, -(far + near) / depth, -1,  //
                                  0, 0, -2 * far * near / depth, 0});
    return {};
}

Error apply_clip_plane(Context& context, GLenum plane, const GLdouble* equation) {
    if (plane - GL_CLIP_PLANE0 >= kMaxClipPlanes) return kBadClipPlane;
    if (!equation) return {};
    const Vec4 object{float(equation[0]), float(equation[1]), float(equation[2]), float(equation[3])};
    context.dirty.assign(context.transform.clip_planes[plane - GL_CLIP_PLANE0],
                         transform_plane(context.matrices.modelview.top, object), Dirty::vertex_uniforms);
    return {};
}

Error apply_get_clip_plane(Context& context, GLenum plane, GLdouble* equation) {
    return read_clip_plane(context, plane, equation, Integers::plain);
}
Error apply_get_clip_planef(Context& context, GLenum plane, GLfloat* equation) {
    return read_clip_plane(context, plane, equation, Integers::plain);
}
Error apply_get_clip_planex(Context& context, GLenum plane, GLfixed* equation) {
    return read_clip_plane(context, plane, equation, Integers::fixed);
}

}  // namespace rastrum::gl

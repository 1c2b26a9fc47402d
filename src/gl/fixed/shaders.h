// The fixed-function pipeline as shaders. Each adds the variables that it reads to `layout`.
#pragma once

#include "gl/fixed/keys.h"
#include "gl/fixed/uniforms.h"
#include "stages/shader.h"

namespace rastrum::gl {

void emit_shader(const VertexKey& key, UniformLayout& layout, stages::VertexInvocation& vertex);
void emit_shader(const FragmentKey& key, UniformLayout& layout, stages::FragmentInvocation& fragment);

// What one of a PixelRectangle's textures has at this fragment.
ir::Vec4 emit_rectangle_texel(const UniformReader& uniforms, stages::FragmentInvocation& fragment, RectangleUnit unit);

}  // namespace rastrum::gl

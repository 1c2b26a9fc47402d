// The fixed-function pipeline as shaders. Each adds the variables that it reads to `layout`.
#pragma once

#include "gl/fixed/keys.h"
#include "gl/fixed/uniforms.h"
#include "stages/shader.h"

namespace rastrum::gl {

void emit_shader(const VertexKey& key, UniformLayout& layout, stages::VertexInvocation& vertex);
void emit_shader(const FragmentKey& key, UniformLayout& layout, stages::FragmentInvocation& fragment);

}  // namespace rastrum::gl

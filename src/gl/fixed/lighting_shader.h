#pragma once

#include "gl/fixed/keys.h"
#include "gl/fixed/uniforms.h"
#include "stages/shader.h"

namespace rastrum::gl {

// Sets the colour varyings that the key asks for. The position and normal are in eye coordinates. GL 2.1 §2.14.1
void emit_lighting(const VertexKey& key, const UniformReader& uniforms, stages::VertexInvocation& vertex,
                   const ir::Vec4& position, const ir::Vec3& normal);

}  // namespace rastrum::gl

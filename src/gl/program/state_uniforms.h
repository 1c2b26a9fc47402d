// The OpenGL state that shaders read by name, such as gl_ModelViewMatrix. GLSL 1.20 §7.5
#pragma once

#include <cstddef>
#include <span>

#include "glsl/program.h"

namespace rastrum::gl {

class Context;

// Fills in the variable's place in a stage's uniform storage.
void write_state_uniform(const Context& context, glsl::Stage stage, const glsl::StateUniform& uniform,
                         std::span<std::byte> storage);

// Materials follow glColor and the vertices of glBegin, which mark nothing dirty.
bool changes_unnoticed(glsl::State state);

}  // namespace rastrum::gl

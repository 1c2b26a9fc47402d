// Compiling and linking. Programs build the same shaders again and again, some for every frame, so the process keeps
// the latest results, and with them their machine code.
#pragma once

#include "gl/program/objects.h"

namespace rastrum::gl {

// Each sets the object's result and its log.
void compile_shader_object(const Context& context, ShaderObject& shader);
void link_program_object(const Context& context, ProgramObject& program);

}  // namespace rastrum::gl

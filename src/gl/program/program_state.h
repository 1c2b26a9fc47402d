// Shaders and programs: their part of a context, and all that the rest of the layer asks of them.
#pragma once

#include <memory>
#include <vector>

#include "gl/api.h"
#include "gl/error.h"

namespace rastrum::engine {
struct CapturedWord;
}

namespace rastrum::gl {

class Answer;
class Context;
class ProgramNames;
struct Executable;
struct ProgramObject;
struct UniformValues;

// What a draw must know of a linked program. The attributes that it reads are Pipeline::inputs().
struct ProgramInterface {
    // GL_POINTS, GL_LINES, GL_TRIANGLES, GL_LINES_ADJACENCY or GL_TRIANGLES_ADJACENCY. The output is one of the first
    // three. Both mean nothing without a geometry shader.
    bool has_geometry = false;
    GLenum geometry_input = GL_TRIANGLES, geometry_output = GL_TRIANGLES;

    // What transform feedback writes for each vertex, by buffer binding. Empty if the program names no varyings.
    std::vector<std::vector<engine::CapturedWord>> captured;
};

struct ProgramState {
    // Shares shaders and programs with `share`, if there is one.
    explicit ProgramState(const ProgramState* share);
    ~ProgramState();

    std::shared_ptr<ProgramNames> names;
    std::shared_ptr<ProgramObject> current;  // Of glUseProgram.
    // What draws run. It outlives a failed relink of `current`.
    std::shared_ptr<Executable> executable;
    const ProgramInterface* interface = nullptr;  // That of `executable`, or null for fixed function.
};

// Pipeline::prepare makes the checks of a draw that need only the program, such as samplers of two types on one unit.
// Whether the primitive suits the geometry shader is the caller's.
// It reads the uniform buffer bindings at each draw, so changing those or their buffers needs no dirty bit.

// Whether a glGet name belongs here: GL_CURRENT_PROGRAM, and the limits of shaders.
bool answer_program_state(Context& context, GLenum name, Answer& answer);

}  // namespace rastrum::gl

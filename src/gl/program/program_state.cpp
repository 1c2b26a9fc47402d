#include "gl/program/program_state.h"

namespace rastrum::gl {

ProgramState::ProgramState(const ProgramState* share) : names(share ? share->names : nullptr) {}
ProgramState::~ProgramState() = default;

}  // namespace rastrum::gl

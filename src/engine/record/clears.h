#pragma once

#include "engine/pass.h"

namespace rastrum::engine {

// Adds a command for each surface that `clear` changes. Before anything else is in the pass, a whole surface needs
// none.
void record_clear(const Clear& clear, Pass& pass);

}  // namespace rastrum::engine

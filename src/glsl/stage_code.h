// What the linker hands to lowering: the shaders of one stage, joined.
#pragma once

#include <memory>
#include <vector>

#include "glsl/tree.h"

namespace rastrum::glsl {

// One variable outside functions, however many shaders declare it. Also a constant that has computed subscripts.
struct Global {
    const Variable* variable = nullptr;  // Its first declaration, or the one that has the initializer.
    Type type;                           // With a size, once the stage is joined.
    uint32_t instances = 0;              // The size of the array of blocks that it is a member of.
    Usage usage;                         // Of all the shaders.
    bool live = false;                   // Code that main reaches names it.

    int offset = -1;          // In words, in the uniform storage or in its block.
    int block = -1;           // In Program::blocks.
    std::vector<Port> ports;  // For each scalar of an input or an output. Empty if none is connected.

    uint32_t components() const { return type.components() * std::max(instances, 1U); }
};

struct Callee {
    uint32_t unit = 0;
    const Function* function = nullptr;  // Null if no shader defines it.
    uint32_t cost = 0;                   // With all that it calls. Past kMaxOperations it stops counting.
    uint32_t depth = 0;
};

struct Unit {
    std::shared_ptr<const Shader> shader;
    std::vector<int> globals;     // By Variable::id: an index into StageCode::globals, or -1.
    std::vector<Callee> callees;  // By Function::id.
};

struct StageCode {
    Stage stage = Stage::vertex;
    std::vector<Unit> units;
    std::vector<Global> globals;
    Callee main;
    bool discards = false;
};

}  // namespace rastrum::glsl

#pragma once

#include <memory>

#include "engine/renderer.h"
#include "gl/dirty.h"
#include "gl/fixed/keys.h"
#include "gl/fixed/uniforms.h"

namespace rastrum::gl {

// The code of one stage, whether fixed function or the application's. Only the members for that stage are set.
struct StageProgram {
    UniformLayout uniforms;  // In an application's stage, these follow its own.

    std::shared_ptr<engine::VertexProgram> vertex;
    AttributeMask attributes = 0;

    std::shared_ptr<engine::GeometryProgram> geometry;

    std::shared_ptr<engine::FragmentProgram> fragment;
    VaryingMasks varyings{};  // What it reads of the fixed-function varyings.
};

}  // namespace rastrum::gl

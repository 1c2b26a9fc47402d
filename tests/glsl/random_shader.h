#pragma once

#include <cstdint>
#include <string>

namespace rastrum::glsl::test {

// The text of a valid vertex shader of GLSL 3.30 that always ends, with no #version. It reads `vec4 seed`, which the
// caller declares, and writes gl_Position.
std::string random_shader(uint32_t seed);

}  // namespace rastrum::glsl::test

// From the text of one GLSL shader to a checked tree. docs/glsl.md describes the whole library.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "glsl/options.h"

namespace rastrum::glsl {

// Immutable, so any number of programs and threads may share it.
struct Shader;

struct CompileResult {
    std::shared_ptr<const Shader> shader;  // Null if the text has an error.
    std::string log;                       // Lines such as "0:3(12): error: 'x' is not declared".
};

// Throws only std::bad_alloc.
CompileResult compile(Stage stage, std::string_view source, const Options& options);

}  // namespace rastrum::glsl

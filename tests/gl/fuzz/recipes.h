// Short right sequences of calls, which reach states that random calls would hardly ever build.
#pragma once

#include <span>
#include <string_view>

#include "gl/fuzz/choices.h"
#include "gl/support/gl_test.h"

namespace rastrum::test {

// Objects of each kind have names below this.
inline constexpr GLuint kNamesInUse = 6;

struct ShaderSource {
    GLenum stage;
    std::string_view text;  // Without its #version.
};
std::span<const ShaderSource> shader_sources();

void generate_names();
void follow_a_recipe(Choices& choices, bool is_es);

}  // namespace rastrum::test

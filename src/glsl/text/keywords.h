#pragma once

#include <string_view>

#include "glsl/text/language.h"
#include "glsl/text/token.h"

namespace rastrum::glsl {

// Where it is neither available nor reserved, it is an ordinary identifier.
struct Keyword {
    std::string_view name;
    Tok kind = Tok::identifier;
    Since available;
    Since reserved;
    Type type;
};

const Keyword* find_keyword(std::string_view text);

}  // namespace rastrum::glsl

// Texture functions have no table: the name says what one does, and the sampler's type what it takes.
#pragma once

#include <optional>

#include "glsl/builtins/functions.h"

namespace rastrum::glsl {

struct TextureName {
    TextureFunction function{};
    std::optional<SamplerType> sampler;  // The only one that an older function such as texture2D takes.
};

// Nothing unless it is a texture function in this language.
std::optional<TextureName> parse_texture_name(const Language& language, std::string_view name);

// The one overload that could take these arguments.
std::optional<Signature> texture_signature(const Language& language, const TextureName& name,
                                           std::span<const Type> arguments);

// The sampler of the result is left for the caller to set.
TextureRequest make_texture_request(Stage stage, const Expr& call, std::span<const Scalars> arguments);

}  // namespace rastrum::glsl

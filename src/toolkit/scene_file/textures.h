#pragma once

#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

// [width, height], or one number for a square.
glm::ivec2 picture_size(const Value& value);

// The name of a texture or of a file, or a mapping that says how to make the picture and how to lay it on.
TextureMap read_texture_map(const Value& value, Source& source);
TexturePtr read_texture(const Value& value, Source& source);

// The alternatives "checker", "noise" and so on, which set `texture`.
Fields pattern_fields(TexturePtr& texture, Source& source);

}  // namespace rastrum::scene_file

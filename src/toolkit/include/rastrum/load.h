// Scenes and textures from files. Each function throws FileError.
#pragma once

#include "rastrum/diagnostics.h"
#include "rastrum/scene.h"

namespace rastrum {

// glTF, OBJ, STL, PLY and the other formats of docs/models.md.
Scene load_model(const std::string& file, const WarningSink& warn = {});

// Eight-bit pictures, or Radiance HDR and OpenEXR.
TexturePtr load_texture(const std::string& file);

// A scene file (docs/scenes.md) if the name ends in .yaml or .yml, in either case, and otherwise a model.
Scene load_scene(const std::string& file, const WarningSink& warn = {});

// The text of a scene file. Messages name `file`, and paths are relative to its folder.
Scene parse_scene(std::string_view text, const std::string& file, const WarningSink& warn = {});

}  // namespace rastrum

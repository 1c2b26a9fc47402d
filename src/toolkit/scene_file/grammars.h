// L-systems and iterated function systems, which shapes, drawings, textures and repeats use.
#pragma once

#include "rastrum/fractals.h"
#include "rastrum/lsystem.h"
#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

struct TurtleWord {
    std::string word;
    TurtleStyle style;
};
TurtleWord read_lsystem(const Value& value, Source& source, const Fields& more = {});

std::vector<IfsMap> read_ifs_maps(const Value& value);

}  // namespace rastrum::scene_file

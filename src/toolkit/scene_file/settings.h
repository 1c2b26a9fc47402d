// The sections that are about the whole picture.
#pragma once

#include "toolkit/scene_file/keyframes.h"
#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

void read_render_settings(const Value& value, Source& source, RenderSettings& settings);
void read_view(const Value& value, View& view);
OutputSettings read_output(const Value& value, Source& source);
Backdrop read_backdrop(const Value& value, Source& source);
Fog read_fog(const Value& value, Source& source, const Animator& animator);

}  // namespace rastrum::scene_file

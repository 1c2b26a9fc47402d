// Flat shapes and text, for a canvas to draw or a node to extrude. As on a canvas, y runs down.
#pragma once

#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

// The alternatives "path", "rectangle", "circle" and so on, which set `path`.
Fields outline_fields(Path& path, Source& source);
Path read_outline(const Value& value, Source& source);

struct Lettering {
    std::string text;
    Font font = Font::hershey();
    TextStyle style;
};
Lettering read_lettering(const Value& value, Source& source, const Fields& more = {});

}  // namespace rastrum::scene_file

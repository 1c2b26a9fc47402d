#pragma once

#include "toolkit/scene_file/source.h"

namespace rastrum::scene_file {

struct Copy {
    Mat4 transform{1};
    double delay = 0;
};

// The copies that one rule makes, or a list of rules, each of which copies all that those before it made.
std::vector<Copy> read_repeat(const Value& value, Source& source);

}  // namespace rastrum::scene_file

// Occlusion queries. GL 2.1 §4.1.7
#pragma once

#include <memory>

#include "engine/state.h"
#include "gl/name_table.h"

namespace rastrum::gl {

struct Query {
    explicit Query(GLuint query_name) : name(query_name) {}

    const GLuint name;
    std::shared_ptr<engine::SampleCounter> samples;  // New at each glBeginQuery: recorded draws may hold the last.
};

// Contexts do not share them.
struct Queries {
    NameTable<Query> objects;
    std::shared_ptr<Query> active;
};

}  // namespace rastrum::gl

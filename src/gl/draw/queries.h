// Queries and conditional rendering. GL 3.3 §2.14, §2.16, §4.1.6 and §5.1
#pragma once

#include <array>
#include <memory>

#include "engine/state.h"
#include "gl/name_table.h"

namespace rastrum::gl {

struct Query {
    Query(GLuint query_name, GLenum query_target) : name(query_name), target(query_target) {}

    const GLuint name;
    const GLenum target;
    std::shared_ptr<engine::SampleCounter> count;  // New at each glBeginQuery: recorded draws may hold the last.
};

// Contexts do not share them.
struct Queries {
    // One query of each kind can be active.
    enum Kind : uint8_t { kSamples, kGenerated, kWritten, kTime, kKindCount };

    void add(Kind kind, uint64_t amount) const {
        if (active[kind]) *active[kind]->count += amount;
    }

    NameTable<Query> objects;
    std::array<std::shared_ptr<Query>, kKindCount> active;
    std::shared_ptr<Query> condition;
};

// The clock of timer queries, in nanoseconds.
uint64_t timestamp();

}  // namespace rastrum::gl

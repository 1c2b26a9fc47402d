// The fixed-function programs of the whole process, made on first use. Any thread may ask.
#pragma once

#include <cstring>
#include <memory>
#include <type_traits>

#include "gl/draw/stage_program.h"

namespace rastrum::gl {

struct FixedVertexProgram : StageProgram {
    explicit FixedVertexProgram(const VertexKey& shader_key);

    VertexKey key;
};

struct FixedFragmentProgram : StageProgram {
    explicit FixedFragmentProgram(const FragmentKey& shader_key);

    FragmentKey key;
};

std::shared_ptr<const FixedVertexProgram> find_program(const VertexKey& key);
std::shared_ptr<const FixedFragmentProgram> find_program(const FragmentKey& key);

template <class Key>
bool same_key(const Key& a, const Key& b) {
    static_assert(std::has_unique_object_representations_v<Key>, "keys are hashed and compared as bytes");
    return std::memcmp(&a, &b, sizeof a) == 0;
}

}  // namespace rastrum::gl

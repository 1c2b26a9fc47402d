// The fixed-function programs of the whole process, made on first use. Any thread may ask.
#pragma once

#include <cstring>
#include <memory>
#include <type_traits>

#include "engine/renderer.h"
#include "gl/fixed/keys.h"
#include "gl/fixed/uniforms.h"

namespace rastrum::gl {

struct FixedVertexProgram {
    explicit FixedVertexProgram(const VertexKey& shader_key);

    VertexKey key;
    UniformLayout uniforms;
    AttributeMask inputs;
    std::shared_ptr<engine::VertexProgram> program;
};

struct FixedFragmentProgram {
    explicit FixedFragmentProgram(const FragmentKey& shader_key);

    FragmentKey key;
    UniformLayout uniforms;
    VaryingMasks inputs{};
    std::shared_ptr<engine::FragmentProgram> program;
};

std::shared_ptr<const FixedVertexProgram> find_program(const VertexKey& key);
std::shared_ptr<const FixedFragmentProgram> find_program(const FragmentKey& key);

template <class Key>
bool same_key(const Key& a, const Key& b) {
    static_assert(std::has_unique_object_representations_v<Key>, "keys are hashed and compared as bytes");
    return std::memcmp(&a, &b, sizeof a) == 0;
}

}  // namespace rastrum::gl

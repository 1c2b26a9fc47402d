#pragma once

#include <array>
#include <cstdint>

#include "base/function_ref.h"
#include "engine/geometry/assembly.h"
#include "engine/geometry/binner.h"

namespace rastrum::engine {

// Collects the triangles that survive, then shades their vertices, sets them up and bins them, all at once.
class TriangleBatch {
public:
    TriangleBatch(Scene& scene, SceneWriter& writer, Binner& binner, const Assembly& assembly)
        : scene_(scene), writer_(writer), binner_(binner), assembly_(assembly) {}

    // `make_room` is called before anything is put in the scene.
    void begin(const Draw& draw, const FunctionRef<void()>& make_room);

    // `vertices` are places in the assembly. The caller fills in the rest.
    stages::RawTriangle& add(const std::array<uint32_t, 3>& vertices, uint32_t flags) {
        if (count_ == triangles_.size()) [[unlikely]]
            finish();
        stages::RawTriangle& triangle = triangles_[count_++];
        triangle.vertices = vertices;
        triangle.flags = flags;
        return triangle;
    }

    void finish();

private:
    struct ShadedVertices {
        uint32_t offset = 0, count = 0;
    };

    ShadedVertices shade_used_vertices();
    uint32_t renumber_used_vertices();
    bool are_opaque(const ShadedVertices& vertices) const;

    Scene& scene_;
    SceneWriter& writer_;
    Binner& binner_;
    const Assembly& assembly_;
    const Draw* draw_ = nullptr;
    const FunctionRef<void()>* make_room_ = nullptr;

    uint32_t count_ = 0;
    alignas(64) std::array<stages::RawTriangle, stages::kBatchPrimitives> triangles_{};
    stages::VertexIds used_ids_{};
    std::array<uint16_t, stages::kBatchVertices> slots_{};
};

}  // namespace rastrum::engine

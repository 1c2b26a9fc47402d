#pragma once

#include <array>
#include <cstdint>

#include "engine/geometry/shapes.h"
#include "engine/geometry/splitter.h"

namespace rastrum::engine {

// A stretch of one command.
struct CommandPart {
    const Command& command;
    uint32_t command_index, chunk;
    uint32_t instance, first_primitive, primitives;
};

// One thread's way from commands to a scene.
class GeometryWorker {
public:
    explicit GeometryWorker(Scene& scene)
        : scene_(scene), writer_(scene), binner_(scene, writer_), batch_(scene, writer_, binner_, assembly_) {}

    void forget_scene() {
        writer_.forget();
        binner_.forget_scene();
    }

    // `make_room` is called before each addition to the scene, and may render and reset it. Throws SceneFull.
    void process(const CommandPart& part, FunctionRef<void()> make_room);

private:
    void process_batch(const Draw& draw, uint32_t first, uint32_t count, const FunctionRef<void()>& make_room);
    void cull_triangles(const Draw& draw, uint32_t first, uint32_t count);
    void keep_triangle(uint32_t index, uint32_t flags, uint32_t id);

    Assembly assembly_;
    stages::Positions positions_{};
    alignas(64) std::array<uint32_t, stages::kBatchPrimitives> verdicts_{};
    std::array<uint16_t, stages::kBatchPrimitives> survivors_{};
    DrawSplitter splitter_;
    const Scene& scene_;
    SceneWriter writer_;
    Binner binner_;
    TriangleBatch batch_;
    Shapes shapes_{batch_};
};

}  // namespace rastrum::engine

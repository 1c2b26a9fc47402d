#include "engine/geometry/capture.h"

#include <algorithm>
#include <cstring>

#include "base/workers.h"

namespace rastrum::engine {
namespace {

// One word of each of these vertices.
void copy_words(const float* from, size_t floats_per_vertex, std::span<const uint32_t> vertices, std::byte* to,
                size_t stride) {
    for (size_t i = 0; i < vertices.size(); ++i)
        std::memcpy(to + i * stride, from + vertices[i] * floats_per_vertex, sizeof(float));
}

}  // namespace

Capture::Capture(std::span<const CaptureTarget> targets)
    : targets_(targets), room_(targets.empty() ? 0 : ~uint64_t{0}) {
    for (const CaptureTarget& target : targets) {
        for (const CapturedWord& word : target.words) layout_.add(word.slot, word.component);
        if (!target.words.empty())
            room_ = std::min<uint64_t>(room_, target.space.size() / sizeof(float) / target.words.size());
    }
    for (const CaptureTarget& target : targets)
        for (const CapturedWord& word : target.words) sources_.push_back(layout_.index_of(word.slot, word.component));
}

void Capture::add(Inspectors& inspectors, const Draw& draw) {
    if (draw.geometry) {
        Inspector& inspector = inspectors.of_thread(0);
        return inspector.inspect(draw, [&](const Draw& batch, uint32_t, uint32_t primitives) {
            write_batch(inspector, batch, primitives, vertices_written_);
            count(primitives, corners_of(batch.topology));
        });
    }
    // Without a geometry shader each batch's place is known, so they can be done in any order.
    constexpr uint64_t kPrimitivesWorthAThread = 4 * stages::kBatchPrimitives;
    const int corners = corners_of(draw.topology);
    const uint64_t total = uint64_t{draw.primitives} * draw.instances;
    const uint64_t fitting = std::min(total, (room_ - vertices_written_) / corners);
    const uint64_t batches = divide_up(draw.primitives, stages::kBatchPrimitives);
    const auto threads = int(std::min<uint64_t>(divide_up(fitting, kPrimitivesWorthAThread), kMaxThreads));
    parallel_for(divide_up<uint64_t>(fitting, draw.primitives) * batches, threads, [&](size_t index, int thread) {
        const auto instance = uint32_t(index / batches), first = uint32_t(index % batches * stages::kBatchPrimitives);
        const uint64_t before = uint64_t{instance} * draw.primitives + first;
        if (before >= fitting) return;
        Inspector& inspector = inspectors.of_thread(thread);
        inspector.inspect(draw, instance, first, std::min(stages::kBatchPrimitives, draw.primitives - first),
                          [&](const Draw& batch, uint32_t, uint32_t primitives) {
                              write_batch(inspector, batch, primitives, vertices_written_ + before * corners);
                          });
    });
    count(total, corners);
}

void Capture::count(uint64_t primitives, int corners) {
    const uint64_t written = std::min(primitives, (room_ - vertices_written_) / corners);
    counts_.generated += primitives;
    counts_.written += written;
    vertices_written_ += written * corners;
}

void Capture::write_batch(const Inspector& inspector, const Draw& batch, uint32_t count, uint64_t place) const {
    const int corners = corners_of(batch.topology);
    // The provoking vertex goes where it will provoke again if the triangles are drawn.
    const int start = corners == 3 && !batch.first_vertex_provokes;
    count = uint32_t(std::min<uint64_t>(count, (room_ - place) / corners));
    if (count == 0) return;
    const int* source = sources_.data();
    for (const CaptureTarget& target : targets_) {
        const size_t vertex_bytes = target.words.size() * sizeof(float);
        std::byte* first = target.space.data() + place * vertex_bytes;
        for (int corner = 0; corner < corners; ++corner) {
            const std::span vertices(inspector.assembly.corners[(start + corner) % corners].data(), count);
            for (size_t word = 0; word < target.words.size(); ++word)
                copy_words(inspector.varyings_of(0) + source[word], batch.vertex->vertex_bytes / sizeof(float),
                           vertices, first + corner * vertex_bytes + word * sizeof(float), corners * vertex_bytes);
        }
        source += target.words.size();
    }
}

}  // namespace rastrum::engine

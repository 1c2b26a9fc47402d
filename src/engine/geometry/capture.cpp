#include "engine/geometry/capture.h"

#include <algorithm>
#include <cstring>

#include "base/workers.h"

namespace rastrum::engine {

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
    for (uint32_t i = 0; i < count && place + corners <= room_; ++i) {
        for (int corner = start; corner < start + corners; ++corner)
            write_vertex(inspector.varyings_of(inspector.assembly.corners[corner == corners ? 0 : corner][i]), place++);
    }
}

void Capture::write_vertex(const float* varyings, uint64_t place) const {
    const int* source = sources_.data();
    for (const CaptureTarget& target : targets_) {
        const size_t words = target.words.size();
        std::byte* output = target.space.data() + place * words * sizeof(float);
        for (size_t i = 0; i < words; ++i) std::memcpy(output + i * sizeof(float), varyings + *source++, sizeof(float));
    }
}

}  // namespace rastrum::engine

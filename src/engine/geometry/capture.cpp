#include "engine/geometry/capture.h"

#include <algorithm>
#include <cstring>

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

void Capture::add(Inspector& inspector, const Draw& draw) {
    if (!draw.geometry && room_ == 0) {
        counts_.generated += uint64_t{draw.primitives} * draw.instances;
        return;
    }
    inspector.inspect(draw, [&](const Draw& batch, uint32_t, uint32_t count) {
        const int corners = corners_of(batch.topology);
        // The provoking vertex goes where it will provoke again if the triangles are drawn.
        const int start = corners == 3 && !batch.first_vertex_provokes;
        counts_.generated += count;
        for (uint32_t i = 0; i < count && vertices_written_ + corners <= room_; ++i, ++counts_.written) {
            for (int corner = 0; corner < corners; ++corner) {
                const uint32_t vertex = inspector.assembly.corners[(start + corner) % corners][i];
                write_vertex(inspector.varyings_of(vertex));
            }
        }
    });
}

void Capture::write_vertex(const float* varyings) {
    const int* source = sources_.data();
    for (const CaptureTarget& target : targets_) {
        std::byte* place = target.space.data() + vertices_written_ * target.words.size() * sizeof(float);
        for (size_t i = 0; i < target.words.size(); ++i)
            std::memcpy(place + i * sizeof(float), varyings + *source++, sizeof(float));
    }
    ++vertices_written_;
}

}  // namespace rastrum::engine

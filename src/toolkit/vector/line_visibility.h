#pragma once

#include "rastrum/clipping.h"
#include "toolkit/vector/face_index.h"

namespace rastrum::drawing {

// Cuts segments exactly where they pass behind faces. A segment that lies in a face shows.
class LineVisibility {
public:
    static constexpr uint32_t kHidden = UINT32_MAX;

    struct Part {
        Interval along;
        // How many coats of paint must go over it: none if it is in the clear, more if it is behind translucent
        // faces, and kHidden if it is behind an opaque one.
        uint32_t coats_over = 0;
    };

    // With no coats given, translucent faces are ignored.
    LineVisibility(const FaceIndex& index, std::span<const uint32_t> coat_of_face)
        : index_(index), coat_of_face_(coat_of_face) {}

    // The parts of a segment between two places, or of a point, in no order. They last until the next call.
    std::span<const Part> parts(const Segment3& segment);

private:
    void find_covers(const Segment3& segment, double length);
    void take(const Part& cover);
    void join_hidden_parts();

    const FaceIndex& index_;
    std::span<const uint32_t> coat_of_face_;
    std::vector<Interval> clear_;  // in order
    std::vector<Part> veils_, parts_;
};

}  // namespace rastrum::drawing

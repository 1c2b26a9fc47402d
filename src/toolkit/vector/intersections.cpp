#include "toolkit/vector/intersections.h"

namespace rastrum::drawing {
namespace {

// Where a face meets another's plane, if that is along a line.
struct PlaneCut {
    Segment2 segment;
    bool through;  // and not along one of its edges
};

std::optional<PlaneCut> cut_by_plane(const Faces& faces, uint32_t face, uint32_t other) {
    const Corners corners = faces.corners(face);
    const Linear lead = faces[face].nearness - faces[other].nearness;
    // Far tighter than a tie, or the gently bent neighbours in a fine mesh would all seem to touch.
    const double tolerance = 1e-3 * kTie * faces[face].nearness(corners[0]);
    const Side side = side_of(corners, lead, tolerance);
    if (side == Side::neither) return {};

    Segment2 segment;
    int found = 0;
    for (size_t i = 0, before = corners.size() - 1; i < corners.size(); before = i++) {
        const double from = lead(corners[before]), to = lead(corners[i]);
        if (std::abs(to) <= tolerance)
            (found++ == 0 ? segment.from : segment.to) = corners[i];
        else if (std::abs(from) > tolerance && (from < 0) != (to < 0))
            (found++ == 0 ? segment.from : segment.to) = glm::mix(corners[before], corners[i], from / (from - to));
    }
    if (found < 2) return {};
    return PlaneCut{segment, side == Side::both};
}

std::optional<Segment3> intersection(const Faces& faces, uint32_t face, uint32_t other) {
    const auto cut = cut_by_plane(faces, face, other);
    if (!cut) return {};
    const auto counter = cut_by_plane(faces, other, face);
    if (!counter || !(cut->through || counter->through || faces[face].object != faces[other].object)) return {};

    // Both cuts are on one line.
    const Vec2 from = cut->segment.from, along = cut->segment.to - from;
    const double squared = glm::dot(along, along);
    if (squared < kThin * kThin) return {};
    const double a = glm::dot(counter->segment.from - from, along) / squared;
    const double b = glm::dot(counter->segment.to - from, along) / squared;
    const Interval shared{std::max(0.0, std::min(a, b)), std::min(1.0, std::max(a, b))};
    if ((shared.high - shared.low) * std::sqrt(squared) < 1e3 * kThin) return {};
    const auto place = [&](double t) { return Vec3(from + along * t, faces[face].nearness(from + along * t)); };
    return Segment3{place(shared.low), place(shared.high)};
}

// Faces that nearly coincide cross wherever rounding has left them.
bool truly_meet(const Faces& faces, uint32_t face, uint32_t other, Clipper& clipper) {
    return clipper.intersect(faces.corners(face), faces.corners(other)) &&
           depth_order(faces[face], faces[other], clipper.result()) != Side::neither;
}

}  // namespace

std::vector<Segment3> intersection_lines(const FaceIndex& index) {
    const Faces& faces = index.faces();
    std::vector<std::vector<Segment3>> found(Work::batch_count(faces.size()));
    std::atomic<size_t> count = 0;
    index.work().in_batches(faces.size(), [&](const Work::Batch& batch) {
        Clipper clipper;
        for (uint32_t face = batch.begin; face < batch.end; ++face) {
            const Interval nearness = faces.nearness(face);
            index.search(faces.corners(face), {nearness.low * (1 - kTie), nearness.high * (1 + kTie)},
                         [&](uint32_t other) {
                             if (other <= face || !truly_meet(faces, face, other, clipper)) return true;
                             if (const auto line = intersection(faces, face, other)) {
                                 found[batch.number].push_back(*line);
                                 Work::check_pieces(++count);
                             }
                             return true;
                         });
        }
    });
    return joined(found);
}

}  // namespace rastrum::drawing

// Roberts, "Machine perception of three-dimensional solids", 1963: a convex face hides one interval of a segment.
#include "toolkit/vector/line_visibility.h"

#include <algorithm>
#include <array>

namespace rastrum::drawing {
namespace {

// A line that dives under a face shows for as long as they tie. Such stubs are shorter than this, in pixels.
constexpr double kShortestPart = 0.02;

}  // namespace

std::span<const LineVisibility::Part> LineVisibility::parts(const Segment3& segment) {
    const double length = glm::distance(Vec2(segment.from), Vec2(segment.to));
    clear_.assign(1, {0, 1});
    veils_.clear();
    parts_.clear();
    find_covers(segment, length);
    join_hidden_parts();

    std::stable_sort(veils_.begin(), veils_.end(),
                     [](const Part& a, const Part& b) { return a.coats_over > b.coats_over; });
    for (const Part& veil : veils_) take(veil);
    take({{0, 1}, 0});
    std::erase_if(parts_, [&](const Part& part) {
        const double share = part.along.high - part.along.low;
        return share < 0.5 && share * length < kShortestPart;
    });
    return parts_;
}

void LineVisibility::find_covers(const Segment3& segment, double length) {
    const Vec2 from = segment.from, to = segment.to;
    // The search stops short of the ends, where every face of a fan would touch it.
    const double inset = 0.1 / std::max(1.0, length / kShortestPart);
    const std::array shape{glm::mix(from, to, inset), glm::mix(to, from, inset)};
    const Faces& faces = index_.faces();
    index_.search(shape, no_farther_than(std::min(segment.from.z, segment.to.z)), [&](uint32_t face) {
        if (!faces[face].opaque && coat_of_face_.empty()) return true;
        Interval cover;
        cover.keep_positive(faces[face].nearness(from) - segment.from.z * (1 + kTie),
                            faces[face].nearness(to) - segment.to.z * (1 + kTie));
        if (cover.empty()) return true;
        const Interval inside = part_inside(faces.corners(face), from, to);
        cover = {std::max(cover.low, inside.low), std::min(cover.high, inside.high)};
        if (cover.low >= cover.high) return true;
        if (faces[face].opaque)
            take({cover, kHidden});
        else
            veils_.push_back({cover, coat_of_face_[face] + 1});
        return !clear_.empty();
    });
}

// Moves what is still clear of the cover's interval to the parts.
void LineVisibility::take(const Part& cover) {
    const Interval along = cover.along;
    const auto first =
        std::partition_point(clear_.begin(), clear_.end(), [&](Interval i) { return i.high <= along.low; });
    const auto last = std::partition_point(first, clear_.end(), [&](Interval i) { return i.low < along.high; });
    if (first == last) return;
    for (auto i = first; i != last; ++i)
        parts_.push_back({{std::max(i->low, along.low), std::min(i->high, along.high)}, cover.coats_over});
    const Interval before{first->low, along.low}, after{along.high, (last - 1)->high};
    auto place = clear_.erase(first, last);
    if (after.low < after.high) place = clear_.insert(place, after);
    if (before.low < before.high) clear_.insert(place, before);
}

// They came a face at a time. Whole, they are the gaps between the clear intervals.
void LineVisibility::join_hidden_parts() {
    parts_.clear();
    double start = 0;
    for (const Interval clear : clear_) {
        if (start < clear.low) parts_.push_back({{start, clear.low}, kHidden});
        start = clear.high;
    }
    if (start < 1) parts_.push_back({{start, 1}, kHidden});
}

}  // namespace rastrum::drawing

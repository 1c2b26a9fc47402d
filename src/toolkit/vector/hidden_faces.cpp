// Takes away from each face whatever lies in front of it, and sees whether anything is left.
#include "toolkit/vector/hidden_faces.h"

#include "toolkit/vector/face_index.h"

namespace rastrum::drawing {
namespace {

class Uncoverer {
public:
    explicit Uncoverer(const FaceIndex& index) : index_(index), faces_(index.faces()) {}

    bool shows(uint32_t face) {
        untried_.truncate(0);
        untried_.add(faces_.corners(face));
        while (!untried_.empty()) {
            const Corners last = untried_[untried_.size() - 1];
            region_.assign(last.begin(), last.end());
            untried_.truncate(untried_.size() - 1);
            if (shows_in_region(face)) return true;
        }
        return false;
    }

private:
    // A region in more pieces than this is searched a piece at a time, or a large face would take quadratic time.
    static constexpr size_t kMostPieces = 12;

    bool shows_in_region(uint32_t face) {
        left_.truncate(0);
        left_.add(region_);
        bool finished = true;
        const double farthest = Interval::of(faces_[face].nearness, region_).low;
        index_.search(region_, no_farther_than(farthest), [&](uint32_t other) {
            if (other != face && faces_[other].opaque) cover(faces_[face], other);
            return finished = !left_.empty() && left_.size() <= kMostPieces;
        });
        if (!finished)
            for (size_t i = 0; i < left_.size(); ++i) untried_.add(left_[i]);
        return finished;
    }

    void cover(const Face& face, uint32_t other) {
        next_.truncate(0);
        for (size_t i = 0; i < left_.size(); ++i) {
            const size_t before = next_.size();
            if (clipper_.intersect(left_[i], faces_.corners(other), &next_) && hides_some(faces_[other], face))
                continue;
            next_.truncate(before);
            next_.add(left_[i]);
        }
        std::swap(left_, next_);
    }

    // A face never hides one that is truly nearer, even by less than a tie, or three could all hide each other.
    bool hides_some(const Face& other, const Face& face) {
        const Corners overlap = clipper_.result();
        const Linear lead = other.nearness - face.nearness;
        const Side order = depth_order(other, face, overlap);
        if (order == Side::positive) return true;
        if (order == Side::both) return clipper_.keep(lead, 0, &next_);
        return order == Side::neither && other.wins_tie_with(face) &&
               Interval::of(lead, overlap).low > -1e-6 * kTie * face.nearness(overlap[0]);
    }

    const FaceIndex& index_;
    const Faces& faces_;
    Clipper clipper_;
    Polygon region_;
    Polygons untried_, left_, next_;
};

}  // namespace

Faces without_hidden(const Faces& faces, Work& work) {
    const FaceIndex index(faces, work);
    std::vector<uint8_t> shown(faces.size());
    work.in_batches(faces.size(), [&](const Work::Batch& batch) {
        Uncoverer uncoverer(index);
        for (uint32_t face = batch.begin; face < batch.end; ++face) shown[face] = uncoverer.shows(face);
    });
    Faces result;
    for (uint32_t face = 0; face < faces.size(); ++face)
        if (shown[face]) result.add(faces, face);
    return result;
}

}  // namespace rastrum::drawing

// Takes away from each face whatever lies in front of it, and sees whether anything is left.
#include "toolkit/vector/hidden_faces.h"

#include "toolkit/vector/face_index.h"

namespace rastrum::drawing {
namespace {

class Uncoverer {
public:
    explicit Uncoverer(const FaceIndex& index) : index_(index), faces_(index.faces()) {}

    void add_if_shown(uint32_t face, Faces& shown) {
        face_ = face;
        crossed_ = false;
        if (!shows(faces_.corners(face))) return;
        if (!crossed_ || !trim()) return shown.add(faces_, face);
        const Polygons pieces = left_;
        for (size_t i = 0; i < pieces.size(); ++i)
            if (shows(pieces[i])) shown.add(faces_[face], pieces[i]);
    }

private:
    // A region in more pieces than this is searched a piece at a time, or a large face would take quadratic time.
    static constexpr size_t kMostPieces = 12;

    bool shows(Corners part) {
        untried_.truncate(0);
        untried_.add(part);
        while (!untried_.empty()) {
            const Corners last = untried_[untried_.size() - 1];
            region_.assign(last.begin(), last.end());
            untried_.truncate(untried_.size() - 1);
            if (uncover(region_, [](uint32_t) { return true; })) return true;
            for (size_t i = 0; i < left_.size(); ++i) untried_.add(left_[i]);
        }
        return false;
    }

    // Shapes are painted a little too large, so one that is cut to another's outline could eat into it. A large face
    // is therefore cut only where it crosses a larger one.
    bool trim() {
        constexpr double kSmallArea = 100;
        const Corners corners = faces_.corners(face_);
        const double area = signed_area(corners);
        return uncover(corners, [&](uint32_t other) {
            return area < kSmallArea ||
                   (signed_area(faces_.corners(other)) >= area && clipper_.intersect(corners, faces_.corners(other)) &&
                    depth_order(faces_[other], faces_[face_], clipper_.result()) == Side::both);
        });
    }

    // Puts in `left_` what the chosen faces leave of a region. Stops, with false, at no piece or at too many.
    template <class Chosen>
    bool uncover(Corners region, Chosen chosen) {
        left_.truncate(0);
        left_.add(region);
        bool finished = true;
        index_.search(region, no_farther_than(Interval::of(faces_[face_].nearness, region).low), [&](uint32_t other) {
            if (other != face_ && faces_[other].opaque && chosen(other)) cover(other);
            return finished = !left_.empty() && left_.size() <= kMostPieces;
        });
        return finished;
    }

    void cover(uint32_t other) {
        const Corners window = faces_.corners(other);
        size_t first = 0;
        while (first < left_.size() && !overlap(left_[first], window)) ++first;
        if (first == left_.size()) return;

        next_.truncate(0);
        for (size_t i = 0; i < left_.size(); ++i) {
            const size_t before = next_.size();
            if (i >= first && clipper_.intersect(left_[i], window, &next_) && hides_some(faces_[other])) continue;
            next_.truncate(before);
            next_.add(left_[i]);
        }
        std::swap(left_, next_);
    }

    // A face never hides one that is truly nearer, even by less than a tie, or three could all hide each other.
    bool hides_some(const Face& other) {
        const Face& face = faces_[face_];
        const Corners shared = clipper_.result();
        const Linear lead = other.nearness - face.nearness;
        const Side order = depth_order(other, face, shared);
        if (order == Side::positive) return true;
        crossed_ |= order == Side::both;
        if (order == Side::both) return clipper_.keep(lead, 0, &next_);
        return order == Side::neither && other.wins_tie_with(face) &&
               Interval::of(lead, shared).low > -1e-6 * kTie * face.nearness(shared[0]);
    }

    const FaceIndex& index_;
    const Faces& faces_;
    uint32_t face_ = 0;
    bool crossed_ = false;
    Clipper clipper_;
    Polygon region_;
    Polygons untried_, left_, next_;
};

}  // namespace

Faces without_hidden(const Faces& faces, Work& work) {
    const FaceIndex index(faces, work);
    std::vector<Faces> shown(Work::batch_count(faces.size()));
    work.in_batches(faces.size(), [&](const Work::Batch& batch) {
        Uncoverer uncoverer(index);
        for (uint32_t face = batch.begin; face < batch.end; ++face) uncoverer.add_if_shown(face, shown[batch.number]);
    });
    Faces result;
    for (const Faces& batch : shown)
        for (uint32_t i = 0; i < batch.size(); ++i) result.add(batch, i);
    Work::check_pieces(result.size());
    return result;
}

}  // namespace rastrum::drawing

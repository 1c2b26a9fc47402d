// Bayer, "An optimum method for two-level rendition of continuous-tone pictures", 1973. Clustered dots as in Ulichney,
// "Digital Halftoning": the places in a cell are ranked by a spot function, so that a dot's area is its tone.
#include "toolkit/color/screen.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "toolkit/support/check.h"
#include "toolkit/support/portable_math.h"

namespace rastrum::detail {
namespace {

constexpr int kHalftoneCell = 64;

// Each doubling of the matrix visits its quarters in the order 0 2 / 3 1, and the finest position counts for most.
int bayer_rank(int x, int y, int size) {
    int rank = 0;
    for (int bit = 1; bit < size; bit *= 2) rank = rank * 4 + ((x ^ y) & bit ? 2 : 0) + (y & bit ? 1 : 0);
    return rank;
}

// Round light dots grow into a chequerboard at half tone, and then round dark dots shrink.
std::vector<float> ranked_spots() {
    const auto wave = [](int i) { return portable::direction(2 * kPi * (i + 0.5) / kHalftoneCell).x; };
    std::vector<std::pair<double, int>> spots(kHalftoneCell * kHalftoneCell);
    for (int i = 0; i < std::ssize(spots); ++i) spots[i] = {wave(i % kHalftoneCell) + wave(i / kHalftoneCell), i};
    std::sort(spots.begin(), spots.end());
    std::vector<float> cell(spots.size());
    for (size_t rank = 0; rank < spots.size(); ++rank)
        cell[spots[rank].second] = (float(rank) + 0.5F) / float(spots.size());
    return cell;
}

}  // namespace

Screen::Screen(const DitherStyle& style) {
    if (style.method == DitherMethod::ordered) {
        size_ = style.matrix_size;
        if (size_ < 2 || size_ > 64 || !std::has_single_bit(unsigned(size_)))
            fail({"the matrix size is ", size_, "; it must be a power of 2, from 2 to 64"});
        cell_.resize(size_t(size_) * size_);
        for (int i = 0; i < size_ * size_; ++i)
            cell_[i] = (float(bayer_rank(i % size_, i / size_, size_)) + 0.5F) / float(cell_.size());
    } else if (style.method == DitherMethod::halftone) {
        check_range(style.dot_spacing, 2, 1024, "the dot spacing");
        check_finite(style.screen_angle, "the screen's angle");
        size_ = kHalftoneCell;
        cell_ = ranked_spots();
        across_ = portable::direction(style.screen_angle) * (kHalftoneCell / style.dot_spacing);
    }
}

float Screen::threshold(int x, int y) const {
    const glm::ivec2 place(glm::floor(across_ * (x + 0.5) + perpendicular(across_) * (y + 0.5)));
    return cell_[(place.y & (size_ - 1)) * size_ + (place.x & (size_ - 1))];
}

}  // namespace rastrum::detail

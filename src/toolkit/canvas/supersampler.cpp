// The edge flag algorithm on a finer grid: Kallio, "Scanline edge-flag algorithm for antialiasing", 2007. A pixel's 16
// rows of samples are summed side by side, in two vectors.
#include "toolkit/canvas/supersampler.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace rastrum::detail {

namespace {

// The width of vector that every CPU has. A comparison gives -1 in each lane where it holds.
using Eight = uint16_t __attribute__((vector_size(16)));

Eight take_eight(uint16_t* values) {
    Eight taken;
    std::memcpy(&taken, values, sizeof taken);
    std::memset(values, 0, sizeof taken);
    return taken;
}

// Multiplying by ones adds four small numbers into the top one.
int sum_of(Eight values) {
    const auto halves = std::bit_cast<std::array<uint64_t, 2>>(values);
    return int((halves[0] + halves[1]) * 0x0001000100010001 >> 48);
}

}  // namespace

void Supersampler::start(const Rect& area) {
    area_ = area;
    stride_ = area.width() + 1;
    touched_.resize(std::max(touched_.size(), size_t(stride_) * area.height()));
    columns_.resize(touched_.size() * kColumns);
    coverage_.resize(stride_);
}

void Supersampler::add(const Edge& edge) {
    // Each row of samples is shifted by its own part of a column, so that upright edges get all 128 levels.
    static constexpr std::array<double, kRows> kShifts = [] {
        std::array<double, kRows> shifts{};
        for (int row = 0; row < kRows; ++row) shifts[row] = (row * 7 % kRows + 0.5) / kRows;
        return shifts;
    }();
    constexpr int kPitch = kOne / kRows;
    const int origin = area_.y0 * kOne;
    const auto first_row_from = [&](int y) {
        return unsigned(std::clamp(y - origin, 0, area_.height() * kOne) + kPitch / 2 - 1) / kPitch;
    };
    const unsigned first = first_row_from(edge.top), end = first_row_from(edge.bottom), row_length = stride_ * kColumns;
    const double step = edge.slope * kColumns / kRows;
    double x = (edge.x - area_.x0) * kColumns + (first + 0.5 + double(origin - edge.top) / kPitch) * step;
    Column* const columns = columns_.data();
    uint8_t* const touched = touched_.data();
    const auto sign = uint16_t(edge.sign);
    for (unsigned row = first; row < end; ++row, x += step) {
        const unsigned column = row / kRows * row_length + int(x + kShifts[row % kRows]);
        columns[column][row % kRows] += sign;
        touched[column / kColumns] = 1;
    }
}

std::span<const int> Supersampler::take_row(int y, FillRule rule) {
    const uint16_t deciding_bits = rule == FillRule::nonzero ? 0xFFFF : 1;
    Column* const columns = columns_.data();
    Eight upper{}, lower{};  // the winding numbers of the rows of samples
    bool steady = true;      // no edge touched the last pixel, so it has the coverage of this one if none touches that
    for (int x = 0; x < stride_; ++x) {
        const size_t pixel = size_t(y - area_.y0) * stride_ + x;
        const bool touched = std::exchange(touched_[pixel], 0) != 0;
        if (std::exchange(steady, !touched) && !touched) {
            coverage_[x] = x > 0 ? coverage_[x - 1] : 0;
            continue;
        }
        Eight outside{};
#pragma GCC unroll 8
        for (int column = 0; column < kColumns; ++column) {
            uint16_t* const changes = columns[pixel * kColumns + column].data();
            upper += take_eight(changes);
            lower += take_eight(changes + 8);
            outside -= Eight((upper & deciding_bits) == 0) + Eight((lower & deciding_bits) == 0);
        }
        coverage_[x] = kOne - sum_of(outside) * (kOne / (kRows * kColumns));
    }
    return coverage_;
}

}  // namespace rastrum::detail

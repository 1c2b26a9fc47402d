// Porter and Duff, "Compositing digital images", 1984. With premultiplied pixels, a colour at alpha a "over" any
// background is a plain mix of that background with the opaque colour, alpha included, so it is rounded only once.
// Division by 255 is from Blinn, "Three wrongs make a right", 1995. All is integer, and so the same at any lane count.
#include "toolkit/canvas/compositor.h"

#include <bit>
#include <climits>
#include <utility>

#include "toolkit/canvas/edges.h"
#include "toolkit/support/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "toolkit/canvas/compositor.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<uint32_t, kBlock> kWords;
constexpr hn::RebindToSigned<decltype(kWords)> kInts;
constexpr hn::Rebind<uint8_t, decltype(kWords)> kBytes;
constexpr int kLanes = int(hn::MaxLanes(kWords));
using Words = hn::Vec<decltype(kWords)>;
using Ints = hn::Vec<decltype(kInts)>;

HWY_INLINE Words all(uint32_t value) { return hn::Set(kWords, value); }
HWY_INLINE Words load_coverage(const uint8_t* bytes) { return hn::PromoteTo(kWords, hn::LoadU(kBytes, bytes)); }

// Channels are handled two at a time, each in its own half of a word.
HWY_INLINE Words even_bytes(Words words) { return hn::And(words, all(0x00FF00FF)); }
HWY_INLINE Words odd_bytes(Words words) { return even_bytes(hn::ShiftRight<8>(words)); }

// Leaves each half, divided by 255 and rounded, in its upper byte.
HWY_INLINE Words scale_halves(Words products) {
    const Words biased = hn::Add(products, all(0x00800080));
    return hn::And(hn::Add(biased, odd_bytes(biased)), all(0xFF00FF00));
}

HWY_INLINE Words times(Words a, Words b) { return hn::ShiftRight<8>(scale_halves(hn::Mul(a, b))); }

HWY_INLINE Words mix_pixels(Words below, Words above, Words alpha) {
    const Words rest = hn::Sub(all(255), alpha);
    const Words even = hn::Add(hn::Mul(even_bytes(below), rest), hn::Mul(even_bytes(above), alpha));
    const Words odd = hn::Add(hn::Mul(odd_bytes(below), rest), hn::Mul(odd_bytes(above), alpha));
    return hn::Or(hn::ShiftRight<8>(scale_halves(even)), scale_halves(odd));
}

// Each lane becomes the sum of the lanes up to it, in log2(lanes) steps.
HWY_INLINE Ints running_sum(Ints values) {
    const Ints lane = hn::Iota(kInts, 0);
#pragma GCC unroll 4
    for (int distance = 1; distance < kLanes; distance *= 2) {
        const auto source = hn::IndicesFromVec(kInts, hn::And(hn::Sub(lane, hn::Set(kInts, distance)), hn::Set(kInts, kLanes - 1)));
        values = hn::Add(values, hn::IfThenZeroElse(hn::FirstN(kInts, distance), hn::TableLookupLanes(values, source)));
    }
    return values;
}

HWY_INLINE Ints last_lane(Ints values) {
    return hn::TableLookupLanes(values, hn::IndicesFromVec(kInts, hn::Set(kInts, kLanes - 1)));
}

// Paints pixels by their alphas. `kPlain` promises no clip mask and no linear light.
template <bool kPlain>
struct Painter {
    Brush brush;

    HWY_INLINE void put(int x, int y, Words alpha) const {
        uint32_t* pixels = brush.pixels + y * brush.stride + x;
        if (!kPlain && brush.clip) alpha = times(alpha, load_coverage(brush.clip->at(x, y)));
        if (!kPlain && brush.linear_light) {
            uint32_t alphas[kLanes];
            hn::StoreU(alpha, kWords, alphas);
            for (int i = 0; i < kLanes; ++i) pixels[i] = blend_linear_light(pixels[i], brush.opaque, alphas[i]);
        } else {
            hn::StoreU(mix_pixels(hn::LoadU(kWords, pixels), all(brush.opaque), alpha), kWords, pixels);
        }
    }

    // Whole vectors, with one alpha in every lane.
    HWY_INLINE void put_run(int x0, int x1, int y, Words alpha) const {
        uint32_t* row = brush.pixels + y * brush.stride;
        if ((kPlain || !brush.clip) && hn::GetLane(alpha) == 255) {
            for (int x = x0; x < x1; x += kLanes) hn::StoreU(all(brush.opaque), kWords, row + x);
        } else {
            for (int x = x0; x < x1; x += kLanes) put(x, y, alpha);
        }
    }
};

struct MaskWriter {
    Mask& mask;

    HWY_INLINE void put(int x, int y, Words alpha) const {
        hn::StoreU(hn::DemoteTo(kBytes, hn::BitCast(kInts, alpha)), kBytes, mask.at(x, y));
    }

    HWY_INLINE void put_run(int x0, int x1, int y, Words alpha) const {
        for (int x = x0; x < x1; x += kLanes) put(x, y, alpha);
    }
};

// Even-odd folds the winding number like a triangle wave; nonzero is the same after capping it at one.
HWY_INLINE Words alpha_of(Ints winding, Ints cap, Words full_alpha) {
    const Ints phase = hn::And(hn::Min(hn::Abs(winding), cap), hn::Set(kInts, 2 * kOne - 1));
    const Words coverage = hn::BitCast(kWords, hn::Min(phase, hn::Sub(hn::Set(kInts, 2 * kOne), phase)));
    return hn::ShiftRight<kFractionBits>(hn::Add(hn::Mul(coverage, full_alpha), all(kOne / 2)));
}

// Only blocks that an edge has touched are summed. Between them coverage is constant: a run, or nothing.
template <class Sink>
void sweep_cells(const CellBand band, uint32_t alpha, const Sink sink) {
    const Ints cap = hn::Set(kInts, band.rule == FillRule::nonzero ? kOne : INT_MAX);
    for (int row = 0; row < band.rows; ++row) {
        int32_t* cells = band.cells + size_t(row) * band.stride;
        Ints winding = hn::Zero(kInts);
        int x = 0;
        for (int word = 0; word < band.words_per_row; ++word) {
            for (uint64_t bits = std::exchange(band.touched[row * band.words_per_row + word], 0); bits != 0; bits &= bits - 1) {
                const int block = (word * 64 + std::countr_zero(bits)) * kBlock;
                if (x < block && hn::GetLane(winding) != 0)
                    sink.put_run(band.x + x, band.x + block, band.y + row, alpha_of(winding, cap, all(alpha)));
                for (x = block; x < block + kBlock; x += kLanes) {
                    const Ints sums = hn::Add(winding, running_sum(hn::LoadU(kInts, cells + x)));
                    hn::StoreU(hn::Zero(kInts), kInts, cells + x);
                    sink.put(band.x + x, band.y + row, alpha_of(sums, cap, all(alpha)));
                    winding = last_lane(sums);
                }
            }
        }
    }
}

template <class Sink>
void sweep_mask(const Mask& mask, int dx, int dy, const Rect area, const Sink sink) {
    for (int y = area.y0; y < area.y1; ++y) {
        const uint8_t* coverage = mask.at(area.x0 - dx, y - dy);
        for (int x = area.x0; x < area.x1; x += kLanes, coverage += kLanes) {
            const Words alpha = hn::IfThenElseZero(hn::FirstN(kWords, std::min(area.x1 - x, kLanes)), load_coverage(coverage));
            sink.put(x, y, sink.brush.alpha == 255 ? alpha : times(alpha, all(sink.brush.alpha)));
        }
    }
}

template <class Sink>
void sweep_rect(const Rect area, const Sink sink) {
    const int tail = area.width() % kLanes;
    for (int y = area.y0; y < area.y1; ++y) {
        sink.put_run(area.x0, area.x1 - tail, y, all(sink.brush.alpha));
        if (tail > 0) sink.put(area.x1 - tail, y, hn::IfThenElseZero(hn::FirstN(kWords, tail), all(sink.brush.alpha)));
    }
}

bool is_plain(const Brush& brush) { return !brush.clip && !brush.linear_light; }

void paint_cells_kernel(const CellBand& band, const Brush& brush) {
    if (is_plain(brush)) sweep_cells(band, brush.alpha, Painter<true>{brush});
    else sweep_cells(band, brush.alpha, Painter<false>{brush});
}

void write_cells_kernel(const CellBand& band, Mask& mask) { sweep_cells(band, 255, MaskWriter{mask}); }

void paint_mask_kernel(const Mask& mask, int dx, int dy, const Rect& area, const Brush& brush) {
    if (is_plain(brush)) sweep_mask(mask, dx, dy, area, Painter<true>{brush});
    else sweep_mask(mask, dx, dy, area, Painter<false>{brush});
}

void paint_rect_kernel(const Rect& area, const Brush& brush) {
    if (is_plain(brush)) sweep_rect(area, Painter<true>{brush});
    else sweep_rect(area, Painter<false>{brush});
}

}  // namespace
}  // namespace rastrum::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastrum::detail {

void paint_cells(const CellBand& band, const Brush& brush) {
    static const auto kernel = RASTRUM_KERNEL(paint_cells_kernel);
    kernel(band, brush);
}

void write_cells(const CellBand& band, Mask& mask) {
    static const auto kernel = RASTRUM_KERNEL(write_cells_kernel);
    kernel(band, mask);
}

void paint_mask(const Mask& mask, int dx, int dy, const Rect& area, const Brush& brush) {
    static const auto kernel = RASTRUM_KERNEL(paint_mask_kernel);
    kernel(mask, dx, dy, area, brush);
}

void paint_rect(const Rect& area, const Brush& brush) {
    static const auto kernel = RASTRUM_KERNEL(paint_rect_kernel);
    kernel(area, brush);
}

}  // namespace rastrum::detail
#endif

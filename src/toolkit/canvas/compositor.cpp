// Porter and Duff, "Compositing digital images", 1984. With premultiplied pixels, a colour at alpha a "over" any
// background is a plain mix of that background with the opaque colour, alpha included, so it is rounded only once.
// Division by 255 is from Blinn, "Three wrongs make a right", 1995. All is integer, and so the same at any lane count.
#include "toolkit/canvas/compositor.h"

#include <bit>
#include <climits>
#include <utility>

#include "base/simd.h"
#include "toolkit/canvas/edges.h"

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

// Channels are handled two at a time, each in its own half of a word. Without SIMD the halves are not lanes, and masks
// keep them apart.
HWY_INLINE Words even_bytes(Words words) { return hn::And(words, all(0x00FF00FF)); }

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Words odd_bytes(Words words) { return even_bytes(hn::ShiftRight<8>(words)); }
HWY_INLINE Words scale_halves(Words halves, Words factor) { return hn::Mul(halves, factor); }
HWY_INLINE Words divide_halves(Words halves) { return odd_bytes(hn::Add(halves, odd_bytes(halves))); }
#else
constexpr hn::Repartition<uint16_t, decltype(kWords)> kHalves;

HWY_INLINE Words odd_bytes(Words words) { return hn::BitCast(kWords, hn::ShiftRight<8>(hn::BitCast(kHalves, words))); }

HWY_INLINE Words scale_halves(Words halves, Words factor) {
    const Words twice = hn::Or(factor, hn::ShiftLeft<16>(factor));
    return hn::BitCast(kWords, hn::Mul(hn::BitCast(kHalves, halves), hn::BitCast(kHalves, twice)));
}

HWY_INLINE Words divide_halves(Words halves) {
    return hn::BitCast(kWords, hn::MulHigh(hn::BitCast(kHalves, halves), hn::Set(kHalves, 257)));
}
#endif

// With this added first, `divide_halves` divides by 255 and rounds to nearest.
constexpr uint32_t kRounding = 0x00800080;

HWY_INLINE Words times(Words a, Words b) { return divide_halves(hn::Add(scale_halves(a, b), all(kRounding))); }

// A colour at some alpha, ready to be laid over pixels.
struct Glaze {
    Words even, odd, rest;

    HWY_INLINE Glaze(Words opaque, Words alpha)
        : even(hn::Add(scale_halves(even_bytes(opaque), alpha), all(kRounding))),
          odd(hn::Add(scale_halves(odd_bytes(opaque), alpha), all(kRounding))),
          rest(hn::Sub(all(255), alpha)) {}

    HWY_INLINE void lay_over(uint32_t* pixels) const {
        const Words below = hn::LoadU(kWords, pixels);
        const Words low = divide_halves(hn::Add(scale_halves(even_bytes(below), rest), even));
        const Words high = divide_halves(hn::Add(scale_halves(odd_bytes(below), rest), odd));
        hn::StoreU(hn::Or(low, hn::ShiftLeft<8>(high)), kWords, pixels);
    }
};

// Each lane becomes the sum of the lanes up to it, in log2(lanes) steps.
HWY_INLINE Ints running_sum(Ints values) {
    const Ints lane = hn::Iota(kInts, 0);
#pragma GCC unroll 4
    for (int distance = 1; distance < kLanes; distance *= 2) {
        const auto source =
            hn::IndicesFromVec(kInts, hn::And(hn::Sub(lane, hn::Set(kInts, distance)), hn::Set(kInts, kLanes - 1)));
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
            Glaze(all(brush.opaque), alpha).lay_over(pixels);
        }
    }

    // One vector, or several, with one alpha in every lane.
    HWY_INLINE void put_one(int x, int y, Words alpha) const {
        if (kPlain && hn::GetLane(alpha) == 255)
            hn::StoreU(all(brush.opaque), kWords, brush.pixels + y * brush.stride + x);
        else
            put(x, y, alpha);
    }

    HWY_INLINE void put_run(int x0, int x1, int y, Words alpha) const {
        uint32_t *first = brush.pixels + y * brush.stride + x0, *last = first + (x1 - x0);
        const Words opaque = all(brush.opaque);
        if ((kPlain || !brush.clip) && hn::GetLane(alpha) == 255) {
#pragma GCC unroll 4
            for (; first < last; first += kLanes) hn::StoreU(opaque, kWords, first);
        } else if (kPlain) {
            const Glaze glaze(opaque, alpha);
#pragma GCC unroll 2
            for (; first < last; first += kLanes) glaze.lay_over(first);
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
            for (uint64_t bits = std::exchange(band.touched[row * band.words_per_row + word], 0); bits != 0;
                 bits &= bits - 1) {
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
            const Words alpha =
                hn::IfThenElseZero(hn::FirstN(kWords, std::min(area.x1 - x, kLanes)), load_coverage(coverage));
            sink.put(x, y, sink.brush.alpha == 255 ? alpha : times(alpha, all(sink.brush.alpha)));
        }
    }
}

template <class Sink>
void sweep_strips(const Strips& strips, int dx, int dy, const Sink sink) {
    const Words alpha = all(sink.brush.alpha);
    const uint8_t* coverage = strips.coverage.data();
    for (const auto [x, y] : strips.partial) {
        sink.put(x + dx, y + dy,
                 sink.brush.alpha == 255 ? load_coverage(coverage) : times(load_coverage(coverage), alpha));
        coverage += kLanes;
        __builtin_prefetch(sink.brush.pixels + (y + dy) * sink.brush.stride + x + dx + 2 * kBlock,
                           1);  // for the next glyphs
    }
    for (const auto [x, y] : strips.full) sink.put_one(x + dx, y + dy, alpha);
}

// A box covers of a pixel the product of what it covers of the column and of the row. Only the first and last vectors
// of a row can hold columns that are not whole.
template <class Sink>
void sweep_box(const Rect box, const Sink sink) {
    const int first = (box.x0 >> kFractionBits) & -kLanes, last = ((box.x1 - 1) >> kFractionBits) & -kLanes;
    const auto columns_at = [&](int x) HWY_ATTR {
        const Ints left = hn::ShiftLeft<kFractionBits>(hn::Iota(kInts, x)), right = hn::Add(left, hn::Set(kInts, kOne));
        const Ints covered = hn::Sub(hn::Min(right, hn::Set(kInts, box.x1)), hn::Max(left, hn::Set(kInts, box.x0)));
        return hn::BitCast(kWords, hn::Max(covered, hn::Zero(kInts)));
    };
    const Words head = columns_at(first), tail = columns_at(last);
    for (int y = box.y0 >> kFractionBits; y * kOne < box.y1; ++y) {
        const uint32_t row = std::min((y + 1) * kOne, box.y1) - std::max(y * kOne, box.y0);
        const Words row_alpha = all(row * sink.brush.alpha >> (kFractionBits - 8));
        const auto alpha = [&](Words columns) HWY_ATTR {
            return hn::ShiftRight<kFractionBits + 8>(hn::Add(hn::Mul(columns, row_alpha), all(kOne << 7)));
        };
        sink.put(first, y, alpha(head));
        if (last > first + kLanes) sink.put_run(first + kLanes, last, y, alpha(all(kOne)));
        if (last > first) sink.put(last, y, alpha(tail));
    }
}

bool is_plain(const Brush& brush) { return !brush.clip && !brush.linear_light; }

void paint_cells_kernel(const CellBand& band, const Brush& brush) {
    if (is_plain(brush))
        sweep_cells(band, brush.alpha, Painter<true>{brush});
    else
        sweep_cells(band, brush.alpha, Painter<false>{brush});
}

void write_cells_kernel(const CellBand& band, Mask& mask) { sweep_cells(band, 255, MaskWriter{mask}); }

void paint_mask_kernel(const Mask& mask, int dx, int dy, const Rect& area, const Brush& brush) {
    if (is_plain(brush))
        sweep_mask(mask, dx, dy, area, Painter<true>{brush});
    else
        sweep_mask(mask, dx, dy, area, Painter<false>{brush});
}

void paint_strips_kernel(const Strips& strips, int dx, int dy, const Brush& brush) {
    if (is_plain(brush))
        sweep_strips(strips, dx, dy, Painter<true>{brush});
    else
        sweep_strips(strips, dx, dy, Painter<false>{brush});
}

int lane_count() { return kLanes; }

void paint_box_kernel(const Rect& box, const Brush& brush) {
    if (is_plain(brush))
        sweep_box(box, Painter<true>{brush});
    else
        sweep_box(box, Painter<false>{brush});
}

}  // namespace
}  // namespace rastrum::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastrum::detail {

void paint_cells(const CellBand& band, const Brush& brush) {
    static const auto kernel = RASTRUM_FOR_ISA(active_isa(), paint_cells_kernel);
    kernel(band, brush);
}

void write_cells(const CellBand& band, Mask& mask) {
    static const auto kernel = RASTRUM_FOR_ISA(active_isa(), write_cells_kernel);
    kernel(band, mask);
}

void paint_mask(const Mask& mask, int dx, int dy, const Rect& area, const Brush& brush) {
    static const auto kernel = RASTRUM_FOR_ISA(active_isa(), paint_mask_kernel);
    kernel(mask, dx, dy, area, brush);
}

Strips::Strips(const Mask& mask) {
    const int lanes = RASTRUM_FOR_ISA(active_isa(), lane_count)();
    const Rect& area = mask.area();
    for (int y = area.y0; y < area.y1; ++y) {
        for (int x = area.x0; x < area.x1; ++x) {
            const uint8_t* first = mask.at(x, y);
            if (*first == 0) continue;
            const int count = std::min(lanes, area.x1 - x);
            const bool is_full = std::count(first, first + count, 255) == lanes;
            (is_full ? full : partial).push_back({int16_t(x), int16_t(y)});
            if (!is_full) coverage.insert(coverage.end(), first, first + count);
            coverage.resize(partial.size() * lanes);
            x += lanes - 1;
        }
    }
}

void paint_strips(const Strips& strips, int dx, int dy, const Brush& brush) {
    static const auto kernel = RASTRUM_FOR_ISA(active_isa(), paint_strips_kernel);
    kernel(strips, dx, dy, brush);
}

void paint_box(const Rect& box, const Brush& brush) {
    static const auto kernel = RASTRUM_FOR_ISA(active_isa(), paint_box_kernel);
    if (!box.empty()) kernel(box, brush);
}

}  // namespace rastrum::detail
#endif

// GIF89a through giflib. Nothing flickers, because the frames share one palette and the dither's pattern stays put.
#include "toolkit/output/gif_writer.h"

#include <gif_lib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

#include "base/workers.h"
#include "toolkit/output/gif_palette.h"
#include "toolkit/support/check.h"

namespace rastrum::output {
namespace {

using Indices = Grid<uint8_t>;

// Browsers slow a frame that is any shorter, in hundredths of a second, to a tenth.
constexpr int kShortestGifDelay = 2, kLongestGifDelay = 65535;

// Times are rounded, and not their differences, so that the whole keeps its length.
int gif_delay(std::span<const GifFrame> frames, size_t index) {
    if (frames.size() == 1) return 0;
    const double start = frames[index].time;
    const double end = index + 1 < frames.size() ? frames[index + 1].time : 2 * start - frames[index - 1].time;
    return int(
        std::clamp<double>(std::round(end * 100) - std::round(start * 100), kShortestGifDelay, kLongestGifDelay));
}

struct GifArea {
    int left = 0, top = 0, right = 1, bottom = 1;
};

GifArea changed_area(const Indices& now, const Indices& before) {
    GifArea area{now.width(), now.height(), 0, 0};
    for (int y = 0; y < now.height(); ++y)
        for (int x = 0; x < now.width(); ++x)
            if (now(x, y) != before(x, y))
                area = {std::min(area.left, x), std::min(area.top, y), std::max(area.right, x + 1), y + 1};
    return area.right > 0 ? area : GifArea{};
}

class GifStream {
public:
    GifStream(int width, int height, const Palette& palette) : clear_(uint8_t(palette.size())) {
        const auto append = [](GifFileType* gif, const GifByteType* data, int size) {
            Bytes& bytes = *static_cast<Bytes*>(gif->UserData);
            bytes.insert(bytes.end(), data, data + size);
            return size;
        };
        gif_.reset(EGifOpen(&bytes_, append, nullptr));
        if (!gif_) throw std::bad_alloc();
        std::vector<GifColorType> colors(std::bit_ceil(palette.size() + 1));
        for (size_t i = 0; i < palette.size(); ++i) colors[i] = {palette[i].r, palette[i].g, palette[i].b};
        const ColorMapObject map{int(colors.size()), GifBitSize(int(colors.size())), false, colors.data()};
        EGifSetGifVersion(gif_.get(), true);
        check(EGifPutScreenDesc(gif_.get(), width, height, 8, clear_, &map));
    }

    void loop_for_ever() {
        constexpr GifByteType kNoLimit[] = {1, 0, 0};
        check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
        check(EGifPutExtensionBlock(gif_.get(), sizeof kNoLimit, kNoLimit));
        check(EGifPutExtensionTrailer(gif_.get()));
    }

    // With `before`, only what differs from it is stored.
    void add(const Indices& frame, const Indices* before, int delay, int disposal) {
        const GraphicsControlBlock control{disposal, false, delay,
                                           before || disposal == DISPOSE_BACKGROUND ? clear_ : NO_TRANSPARENT_COLOR};
        GifByteType extension[4];
        check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, int(EGifGCBToExtension(&control, extension)),
                               extension));
        const GifArea area = before ? changed_area(frame, *before) : GifArea{0, 0, frame.width(), frame.height()};
        Bytes line(area.right - area.left);
        check(EGifPutImageDesc(gif_.get(), area.left, area.top, int(line.size()), area.bottom - area.top, false,
                               nullptr));
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x)
                line[x - area.left] = before && (*before)(x, y) == frame(x, y) ? clear_ : frame(x, y);
            check(EGifPutLine(gif_.get(), line.data(), int(line.size())));
        }
    }

    Bytes finish() {
        gif_.reset();
        return std::move(bytes_);
    }

private:
    struct Closer {
        void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
    };

    void check(int status) const {
        if (status != GIF_OK) detail::fail({"cannot make a GIF: giflib's error ", gif_->Error});
    }

    uint8_t clear_;
    Bytes bytes_;
    std::unique_ptr<GifFileType, Closer> gif_;
};

Indices gif_indices(const Image& image, const Palette& palette, const DitherStyle& style) {
    Indices indices = dither_to_palette(image, palette, style);
    for (size_t i = 0; i < image.values().size(); ++i)
        if (!is_solid(image.values()[i])) indices.values()[i] = uint8_t(palette.size());
    return indices;
}

}  // namespace

Bytes make_gif(std::span<const GifFrame> frames, const std::optional<DitherStyle>& dither, int threads) {
    const Palette palette = shared_palette(frames);
    // Among so many colours, neighbours are close, and stored values tell dark ones apart better than light does.
    DitherStyle style = dither.value_or(DitherStyle{.method = DitherMethod::ordered});
    style.linear_light = false;
    std::vector<Indices> indices(frames.size(), Indices(1, 1));
    parallel_for(frames.size(), threads,
                 [&](size_t i, int /*thread*/) { indices[i] = gif_indices(frames[i].image, palette, style); });

    // A clear pixel shows the frame before, unless that is wiped.
    const bool wipes = std::any_of(frames.begin(), frames.end(), [](const GifFrame& frame) {
        return !std::all_of(frame.image.values().begin(), frame.image.values().end(), is_solid);
    });
    GifStream stream(indices[0].width(), indices[0].height(), palette);
    if (frames.size() > 1) stream.loop_for_ever();
    for (size_t i = 0; i < frames.size(); ++i)
        stream.add(indices[i], i > 0 && !wipes ? &indices[i - 1] : nullptr, gif_delay(frames, i),
                   wipes ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT);
    return stream.finish();
}

}  // namespace rastrum::output

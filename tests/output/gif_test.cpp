#include <gif_lib.h>

#include "output/support.h"
#include "toolkit/output/gif_writer.h"

namespace rastrum::test {
namespace {

using output::GifFrame;

// What a viewer shows, and from when.
std::vector<GifFrame> play_gif(const std::vector<GifFrame>& frames, const std::optional<DitherStyle>& dither = {}) {
    const output::Bytes bytes = output::make_gif(frames, dither, 2);
    const ScratchFile file(".gif", std::string(bytes.begin(), bytes.end()));
    GifFileType* gif = DGifOpenFileName(file.name.c_str(), nullptr);
    EXPECT_EQ(DGifSlurp(gif), GIF_OK);
    std::vector<GifFrame> shown;
    GifFrame screen{Image(gif->SWidth, gif->SHeight)};
    for (int i = 0; i < gif->ImageCount; ++i) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, i, &control);
        const GifImageDesc& area = gif->SavedImages[i].ImageDesc;
        for (int at = 0; at < area.Width * area.Height; ++at) {
            const int index = gif->SavedImages[i].RasterBits[at];
            const GifColorType color = gif->SColorMap->Colors[index];
            if (index != control.TransparentColor)
                screen.image(area.Left + at % area.Width, area.Top + at / area.Width) = {color.Red, color.Green,
                                                                                         color.Blue, 255};
        }
        shown.push_back(screen);
        screen.time += control.DelayTime / 100.0;
        if (control.DisposalMode == DISPOSE_BACKGROUND) screen.image = Image(gif->SWidth, gif->SHeight);
    }
    DGifCloseFile(gif, nullptr);
    return shown;
}

TEST(Gif, KeepsFewColoursAndClearPixelsExactly) {
    for (const Rgba8 ground : {Rgba8{}, Rgba8{9, 8, 7, 255}}) {
        std::vector<GifFrame> frames;
        for (int i = 0; i < 25; ++i) {
            frames.push_back({Image(20, 3, ground), i / 24.0});
            frames.back().image(i / 2, 1) = {200, uint8_t(i / 2), 0, 255};
        }
        const std::vector<GifFrame> shown = play_gif(frames);
        ASSERT_EQ(shown.size(), frames.size());
        for (size_t i = 0; i < shown.size(); ++i) EXPECT_TRUE(shown[i].image == frames[i].image) << i;
        EXPECT_NEAR(shown.back().time, 1, 1e-9);
    }
}

// A ramp of thousands of colours over a flat ground, and a patch that changes.
GifFrame ramp_frame(int index) {
    GifFrame frame{Image(128, 128, {31, 33, 35, 255}), index / 10.0};
    for (int y = 0; y < 96; ++y)
        for (int x = 0; x < 128; ++x)
            frame.image(x, y) = {uint8_t(2 * x), uint8_t(2 * y), uint8_t(y < 8 ? index * 100 : 60), 255};
    return frame;
}

TEST(Gif, NeverFlickersAndKeepsAFlatGround) {
    const std::vector<GifFrame> frames{ramp_frame(0), ramp_frame(1), ramp_frame(2)}, shown = play_gif(frames);
    for (int y = 8; y < 128; ++y)
        for (int x = 0; x < 128; ++x)
            ASSERT_EQ(shown[2].image(x, y), y < 96 ? shown[0].image(x, y) : frames[0].image(x, y));
}

// The mean over the picture of the error in each square's mean colour, and the worst of them, in bytes.
Vec2 errors_in_squares(const Image& shown, const Image& wanted, int side) {
    Vec2 errors(0);
    for (int top = 0; top < wanted.height(); top += side) {
        for (int left = 0; left < wanted.width(); left += side) {
            Vec3 sum(0);
            for (int y = top; y < top + side; ++y)
                for (int x = left; x < left + side; ++x)
                    sum += Color::from_rgba8(shown(x, y)).rgb() - Color::from_rgba8(wanted(x, y)).rgb();
            errors = {errors.x + glm::length(sum), std::max(errors.y, glm::length(sum))};
        }
    }
    return errors * 255.0 / Vec2(wanted.values().size(), side * side);
}

TEST(Gif, DithersBandsAwayWithoutSpecks) {
    GifFrame frame{Image(256, 256)};
    for (int y = 0; y < 256; ++y)
        for (int x = 0; x < 256; ++x) frame.image(x, y) = {uint8_t(x / 2), uint8_t(y / 2), 60, 255};
    const Image dithered = play_gif({frame})[0].image,
                banded = play_gif({frame}, DitherStyle{DitherMethod::none})[0].image;
    EXPECT_LT(errors_in_squares(dithered, frame.image, 4).x, errors_in_squares(banded, frame.image, 4).x / 2);
    // The palette's colours are 8 apart.
    EXPECT_LT(errors_in_squares(dithered, frame.image, 1).y, 32);
}

}  // namespace
}  // namespace rastrum::test

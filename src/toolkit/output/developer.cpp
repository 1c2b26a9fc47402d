#include "toolkit/output/developer.h"

#include <algorithm>

#include "base/workers.h"
#include "rastrum/pixel_canvas.h"
#include "toolkit/canvas/layers.h"
#include "toolkit/color/output_settings.h"
#include "toolkit/color/screen.h"
#include "toolkit/color/srgb_table.h"

namespace rastrum::output {
namespace {

using detail::RowBackdrop;
using detail::ToneCurve;

constexpr int kRowsPerTask = 16;

bool can_be_seen_through(const Frame& frame) {
    return std::any_of(frame.instances.begin(), frame.instances.end(), [&](const Instance& instance) {
        const Material& material = frame.materials[instance.material];
        return material.alpha_mode == AlphaMode::blend || material.transmission > 0;
    });
}

ToneCurve tone_curve(const OutputSettings& settings, const Transfer& transfer) {
    ToneCurve curve{.gain = float(detail::gain_of(settings)), .tone_map = settings.tone_map};
    // Between these points, the curve is within a fiftieth of a byte's step of a straight line. The toe is exact.
    constexpr int kStride = 16, kToe = 512;
    for (int i = 0; i <= ToneCurve::kSteps; i += i < kToe ? 1 : kStride) {
        const double root = double(i) / ToneCurve::kSteps;
        curve.stored[i] = float(255 * transfer.encode(root * root));
        for (int back = 1; i > kToe && back < kStride; ++back)
            curve.stored[i - back] = glm::mix(curve.stored[i], curve.stored[i - kStride], float(back) / kStride);
    }
    return curve;
}

// No pattern can be seen in steps of one byte, so Bayer's serves for every method.
Grid<float> rounding_thresholds(int width, bool dithered) {
    const DitherStyle style{.method = dithered ? DitherMethod::ordered : DitherMethod::none};
    const detail::Screen screen(style);
    Grid<float> thresholds(width, dithered ? style.matrix_size : 1);
    for (int y = 0; y < thresholds.height(); ++y)
        for (int x = 0; x < width; ++x) thresholds(x, y) = screen.threshold(x, y);
    return thresholds;
}

Float4 premultiplied(Float4 color) { return {Float3(color) * color.a, color.a}; }
Float4 light_over(Float4 top, Float4 under) { return top + under * (1 - top.a); }

Rgba8 pixel_over(Rgba8 top, Rgba8 under) {
    if (top.a == 0 || top.a == 255) return top.a == 0 ? under : top;
    const Float4 sum = light_over(premultiplied(linear_color(top)), premultiplied(linear_color(under)));
    const auto stored = [&](float light) { return detail::SrgbTable::get().encode(std::min(light / sum.a, 1.0F)); };
    return {stored(sum.r), stored(sum.g), stored(sum.b), uint8_t(std::lround(sum.a * 255))};
}

}  // namespace

Developer::Developer(const Shot& shot, double time)
    : shot_(shot),
      transfer_(detail::transfer_of(settings())),
      curve_(tone_curve(settings(), transfer_)),
      thresholds_(rounding_thresholds(shot.settings().width, !detail::reduces_colors(settings()) && settings().dither &&
                                                                 settings().dither->method != DitherMethod::none)) {
    set_time(time);
}

void Developer::set_time(double time) {
    time_ = time;
    // The same use as the renderer's, so that no mesh is made for this alone.
    const Frame frame =
        shot_.frame(time, shot_.settings().renderer == RendererKind::ray ? FrameUse::tracing : FrameUse::drawing);
    backdrop_ = frame.backdrop;
    // A highlight on glass has far more light than alpha, and must hide what is behind it. So has the edge of a bright
    // solid, which must not.
    curve_.brightest_surface = can_be_seen_through(frame) ? 1 : 64;
}

bool Developer::rows_stand_alone() const { return shot_.scene().layers.empty() && !detail::reduces_colors(settings()); }

Color Developer::backdrop_color(int y) const {
    const Color color = mix(backdrop_.top, backdrop_.bottom, (y + 0.5) / shot_.settings().height);
    return Color::from_rgb(glm::clamp(color.rgb(), 0.0, 1.0), std::clamp(color.a, 0.0, 1.0));
}

RowBackdrop Developer::backdrop_of(int y) const {
    const Color color = backdrop_color(y);
    if (color.a == 0) return {};
    return {premultiplied(Float4(transfer_.decode(color.rgb()), color.a)), color.rgb() * 255.0};
}

void Developer::row_over(const RowBackdrop& backdrop, const FloatImage& light, int y, Rgba8* pixels) const {
    detail::develop_row(curve_, backdrop, {&light(0, y), size_t(light.width())},
                        &thresholds_(0, y % thresholds_.height()), pixels);
}

bool Developer::has_layers(bool behind) const {
    const std::vector<Layer>& layers = shot_.scene().layers;
    return std::any_of(layers.begin(), layers.end(), [&](const Layer& layer) { return layer.behind == behind; });
}

Image Developer::with_layers(const Image& under, bool behind) const {
    PixelCanvas canvas(under);
    detail::paint_layers(shot_.scene(), behind, time_, canvas);
    return canvas.image();
}

Image Developer::backdrop_with_layers() const {
    Image image(shot_.settings().width, shot_.settings().height);
    for (int y = 0; y < image.height(); ++y) std::fill_n(&image(0, y), image.width(), backdrop_color(y).to_rgba8());
    return with_layers(image, true);
}

Image Developer::picture(const FloatImage& light, int threads) const {
    const std::optional<Image> under = has_layers(true) ? std::optional(backdrop_with_layers()) : std::nullopt;
    Image image(light.width(), light.height());
    parallel_for((image.height() + kRowsPerTask - 1) / kRowsPerTask, threads, [&](size_t task, int /*thread*/) {
        for (int y = int(task) * kRowsPerTask; y < std::min(int(task + 1) * kRowsPerTask, image.height()); ++y) {
            Rgba8* pixels = &image(0, y);
            row_over(under ? RowBackdrop{} : backdrop_of(y), light, y, pixels);
            if (under) std::transform(pixels, pixels + image.width(), &(*under)(0, y), pixels, pixel_over);
        }
    });
    if (has_layers(false)) image = with_layers(image, false);
    if (detail::reduces_colors(settings())) image = detail::with_few_colors(image, settings());
    return image;
}

FloatImage Developer::linear_picture(const FloatImage& light) const {
    std::optional<Image> under, over;
    if (has_layers(true)) under = backdrop_with_layers();
    if (has_layers(false)) over = with_layers(Image(light.width(), light.height()), false);
    FloatImage image = light;
    for (int y = 0; y < image.height(); ++y) {
        const Float4 backdrop = premultiplied(linear_color(backdrop_color(y)));
        for (int x = 0; x < image.width(); ++x) {
            Float4& pixel = image(x, y);
            pixel *= Float4(Float3(curve_.gain), 1);
            pixel = light_over(pixel, under ? premultiplied(linear_color((*under)(x, y))) : backdrop);
            if (over) pixel = light_over(premultiplied(linear_color((*over)(x, y))), pixel);
        }
    }
    return image;
}

}  // namespace rastrum::output

// Heckbert, "Color image quantization for frame buffer display", 1982. The box of colours that holds the most squared
// error is cut across its widest channel, where half its pixels lie on each side. Each box ends as its mean.
#include <algorithm>

#include "rastrum/dither.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

struct ColorCount {
    glm::ivec3 rgb{0};
    double pixels = 0;
};

struct ColorBox {
    explicit ColorBox(std::span<ColorCount> members) : colors(members) {
        for (const ColorCount& color : colors) {
            pixels += color.pixels;
            mean += Vec3(color.rgb) * color.pixels;
        }
        mean /= pixels;
        for (const ColorCount& color : colors)
            error += (Vec3(color.rgb) - mean) * (Vec3(color.rgb) - mean) * color.pixels;
    }

    double total_error() const { return error.r + error.g + error.b; }

    // Needs two colours or more.
    std::pair<ColorBox, ColorBox> cut() const {
        const int axis = error.r >= error.g && error.r >= error.b ? 0 : error.g >= error.b ? 1 : 2;
        std::stable_sort(colors.begin(), colors.end(),
                         [&](const ColorCount& a, const ColorCount& b) { return a.rgb[axis] < b.rgb[axis]; });
        size_t count = 1;
        for (double below = colors[0].pixels; count + 1 < colors.size() && below < pixels / 2;)
            below += colors[count++].pixels;
        return {ColorBox(colors.first(count)), ColorBox(colors.subspan(count))};
    }

    std::span<ColorCount> colors;
    double pixels = 0;
    Vec3 mean{0}, error{0};
};

std::vector<ColorCount> count_colors(const Image& image) {
    std::vector<int> codes;
    for (const Rgba8 pixel : image.values())
        if (pixel.a > 0) codes.push_back(pixel.r << 16 | pixel.g << 8 | pixel.b);
    std::sort(codes.begin(), codes.end());
    std::vector<ColorCount> colors;
    for (size_t i = 0; i < codes.size(); ++i) {
        if (i == 0 || codes[i] != codes[i - 1])
            colors.push_back({{codes[i] >> 16, codes[i] >> 8 & 255, codes[i] & 255}});
        ++colors.back().pixels;
    }
    return colors;
}

}  // namespace

Palette median_cut(const Image& image, int colors) {
    detail::check_range(colors, 1, 256, "the number of colours");
    std::vector<ColorCount> counts = count_colors(image);
    if (counts.empty()) return {{0, 0, 0, 255}};
    std::vector<ColorBox> boxes{ColorBox(counts)};
    while (boxes.size() < std::min<size_t>(colors, counts.size())) {
        const auto worst = std::max_element(boxes.begin(), boxes.end(), [](const ColorBox& a, const ColorBox& b) {
            return a.total_error() < b.total_error();
        });
        const auto [low, high] = worst->cut();
        *worst = low;
        boxes.push_back(high);
    }
    Palette palette;
    for (const ColorBox& box : boxes) palette.push_back(Color::from_rgb(box.mean / 255.0).to_rgba8());
    return palette;
}

}  // namespace rastrum

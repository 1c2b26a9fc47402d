#pragma once

#include <span>
#include <string>
#include <vector>

#include "rastrum/color.h"

namespace rastrum {

inline constexpr int kMaxImageSide = 32768;
inline constexpr size_t kMaxImagePixels = size_t{1} << 28;

// The number of pixels in an image of this size. Throws if it is empty or past the limits.
size_t checked_pixel_count(int width, int height);

// Values in rows from the top down, with no gaps.
template <class Value>
class Grid {
public:
    Grid(int width, int height, Value value = {})
        : width_(width), height_(height), values_(checked_pixel_count(width, height), value) {}

    int width() const { return width_; }
    int height() const { return height_; }

    // Unchecked, as a vector's operator[] is.
    Value& operator()(int x, int y) { return values_[size_t(y) * width_ + x]; }
    const Value& operator()(int x, int y) const { return values_[size_t(y) * width_ + x]; }

    std::span<Value> values() { return values_; }
    std::span<const Value> values() const { return values_; }
    bool operator==(const Grid&) const = default;

private:
    int width_, height_;
    std::vector<Value> values_;
};

using Image = Grid<Rgba8>;

// PNG or JPEG, told apart by their content. A damaged or cut-off file throws.
Image decode_image(std::span<const uint8_t> bytes);
Image read_image(const std::string& file);

std::vector<uint8_t> encode_png(const Image& image);
// `quality` is from 1 to 100. JPEG has no alpha, so the image is laid over white.
std::vector<uint8_t> encode_jpeg(const Image& image, int quality = 90);

// By the name's ending: .png, .jpg or .jpeg, in either case. A file of that name is replaced whole or not at all.
void write_image(const std::string& file, const Image& image);

}  // namespace rastrum

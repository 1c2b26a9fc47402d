// PNG through libpng's simplified interface, which turns every colour type, depth and gamma into 8-bit sRGB.
#include <png.h>

#include "toolkit/image/codecs.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

struct PngImage : png_image {
    PngImage() : png_image{} { version = PNG_IMAGE_VERSION; }
    PngImage(const PngImage&) = delete;
    PngImage& operator=(const PngImage&) = delete;
    ~PngImage() { png_image_free(this); }

    void check(int succeeded, const char* problem) const {
        if (succeeded == 0) detail::fail({problem, ": ", message});
    }
};

}  // namespace

Image detail::decode_png(std::span<const uint8_t> bytes) {
    PngImage png;
    png.check(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()), "the PNG is damaged");
    Image image(int(png.width), int(png.height));
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // a deep file with no gamma is sRGB to every viewer
    png.check(png_image_finish_read(&png, nullptr, image.values().data(), 0, nullptr), "the PNG is damaged");
    return image;
}

std::vector<uint8_t> encode_png(const Image& image) {
    PngImage png;
    png.width = image.width();
    png.height = image.height();
    png.format = PNG_FORMAT_RGBA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::vector<uint8_t> bytes(size);
    png.check(png_image_write_to_memory(&png, bytes.data(), &size, 0, image.values().data(), 0, nullptr),
              "cannot make a PNG");
    return {bytes.begin(), bytes.begin() + ptrdiff_t(size)};
}

}  // namespace rastrum

#include "rastrum/error.h"
#include "toolkit/image/codecs.h"
#include "toolkit/support/check.h"
#include "toolkit/support/file.h"
#include "toolkit/support/text.h"

namespace rastrum {

size_t checked_pixel_count(int width, int height) {
    detail::check_range(width, 1, kMaxImageSide, "the width");
    detail::check_range(height, 1, kMaxImageSide, "the height");
    const size_t count = size_t(width) * height;
    if (count > kMaxImagePixels)
        detail::fail({width, " by ", height, " is ", count, " pixels; the limit is ", kMaxImagePixels});
    return count;
}

Image decode_image(std::span<const uint8_t> bytes) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (text.starts_with("\x89PNG")) return detail::decode_png(bytes);
    if (text.starts_with("\xFF\xD8")) return detail::decode_jpeg(bytes);
    detail::fail({bytes.empty() ? "the image is empty" : "the image is neither PNG nor JPEG"});
}

Image read_image(const std::string& file) {
    const std::vector<uint8_t> bytes = detail::read_file(file);
    try {
        return decode_image(bytes);
    } catch (const Error& error) {
        detail::fail({file, ": ", error.what()});
    }
}

void write_image(const std::string& file, const Image& image) {
    const std::string name = detail::lower_case(file);
    const bool png = name.ends_with(".png");
    if (!png && !name.ends_with(".jpg") && !name.ends_with(".jpeg"))
        detail::fail({"cannot write ", file, ": the name must end in .png, .jpg or .jpeg"});
    const std::vector<uint8_t> bytes = png ? encode_png(image) : encode_jpeg(image);
    detail::write_file(file, std::as_bytes(std::span(bytes)));
}

}  // namespace rastrum

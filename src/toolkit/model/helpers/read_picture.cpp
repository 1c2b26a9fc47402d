// Decodes the picture on standard input, with the codecs that are too heavy or too trusting for the caller's process.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <stb/stb_image.h>
#include <tiffio.h>
#include <unistd.h>
#include <webp/decode.h>

#include <bit>

#include "base/settings.h"
#include "toolkit/canvas/pixel.h"
#include "toolkit/model/helpers/limits.h"
#include "toolkit/support/check.h"

namespace rastrum::model {
namespace {

// A plain picture packs into next to nothing, so its size counts as well as its file's.
void allow_for_pixels(int64_t width, int64_t height, Limits& limits) {
    const size_t pixels =
        checked_pixel_count(int(std::min<int64_t>(width, INT32_MAX)), int(std::min<int64_t>(height, INT32_MAX)));
    limits.allow(2 * sizeof(Float4) * pixels, double(pixels) * 3e-7);
}

// One NaN or infinity in an environment would spread to every pixel.
Texture with_finite_light(FloatImage image) {
    for (Float4& texel : image.values())
        for (int k = 0; k < 4; ++k) texel[k] = texel[k] > 0 ? std::min(texel[k], k == 3 ? 1 : 1e9f) : 0;
    return {std::move(image)};
}

// This interface gives half floats, but is the one that knows luminance and chroma.
void read_exr_luminance(Imf::IStream& stream, FloatImage& image) {
    Imf::RgbaInputFile file(stream);
    const Imath::Box2i window = file.dataWindow();
    std::vector<Imf::Rgba> texels(image.values().size());
    file.setFrameBuffer(texels.data() - (window.min.x + ptrdiff_t(window.min.y) * image.width()), 1, image.width());
    file.readPixels(window.min.y, window.max.y);
    std::transform(texels.begin(), texels.end(), image.values().begin(),
                   [](const Imf::Rgba& t) { return Float4(float(t.r), float(t.g), float(t.b), float(t.a)); });
}

Texture decode_exr(const std::string& bytes, Limits& limits) {
    Imf::setGlobalThreadCount(std::min(thread_count(), 8));
    Imf::StdISStream stream;
    stream.str(bytes);
    Imf::InputFile file(stream);
    const Imath::Box2i window = file.header().dataWindow();
    allow_for_pixels(int64_t(window.max.x) - window.min.x + 1, int64_t(window.max.y) - window.min.y + 1, limits);
    FloatImage image(window.size().x + 1, window.size().y + 1);
    if (file.header().channels().findChannel("R")) {
        Imf::FrameBuffer buffer;
        for (int k = 0; k < 4; ++k)
            buffer.insert(std::string(1, "RGBA"[k]),
                          Imf::Slice::Make(Imf::FLOAT, &image(0, 0)[k], window, sizeof(Float4),
                                           sizeof(Float4) * image.width(), 1, 1, k == 3));
        file.setFrameBuffer(buffer);
        file.readPixels(window.min.y, window.max.y);
    } else {
        if (!file.header().channels().findChannel("Y")) detail::fail({"the EXR has no channel named R or Y"});
        stream.seekg(0);
        read_exr_luminance(stream, image);
    }
    // EXR's colours are multiplied by alpha.
    for (Float4& texel : image.values())
        if (texel.a > 0 && texel.a < 1) texel = Float4(Float3(texel) / texel.a, texel.a);
    return with_finite_light(std::move(image));
}

Texture decode_webp(const std::string& bytes, Limits& limits) {
    const auto* const data = reinterpret_cast<const uint8_t*>(bytes.data());
    int width = 0, height = 0;
    if (!WebPGetInfo(data, bytes.size(), &width, &height)) detail::fail({"the WebP is damaged"});
    allow_for_pixels(width, height, limits);
    Image image(width, height);
    if (!WebPDecodeRGBAInto(data, bytes.size(), &image(0, 0).r, image.values().size_bytes(), 4 * width))
        detail::fail({"the WebP is damaged, cut short or animated"});
    return {std::move(image)};
}

Texture decode_tiff(Limits& limits) {
    lseek(STDIN_FILENO, 0, SEEK_SET);
    const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(TIFFFdOpen(STDIN_FILENO, "", "r"), TIFFClose);
    uint32_t width = 0, height = 0;
    if (!tiff || !TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width) ||
        !TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height))
        detail::fail({"the TIFF is damaged"});
    if (uint16_t scheme = 0; TIFFGetField(tiff.get(), TIFFTAG_COMPRESSION, &scheme) && scheme == COMPRESSION_JBIG)
        detail::fail({"the TIFF is compressed with JBIG, which is not read; save it with another compression"});
    allow_for_pixels(width, height, limits);
    Image image(static_cast<int>(width), static_cast<int>(height));
    if (!TIFFReadRGBAImageOriented(tiff.get(), width, height, reinterpret_cast<uint32_t*>(&image(0, 0)),
                                   ORIENTATION_TOPLEFT, 1))
        detail::fail({"the TIFF is damaged, or has samples of more than 16 bits"});
    // The library multiplies colours by alpha.
    for (Rgba8& texel : image.values()) texel = detail::straight(std::bit_cast<uint32_t>(texel));
    return {std::move(image)};
}

// stb_image reads zeros past the end of a file that is cut short. Given its input piecemeal, it shows that by asking
// for more when there is none.
class StbInput {
public:
    explicit StbInput(std::string_view bytes) : rest_(bytes) {}

    bool ran_out() const { return ran_out_; }
    static stbi_io_callbacks callbacks() {
        return {[](void* self, char* target, int size) { return static_cast<StbInput*>(self)->take(target, size); },
                [](void* self, int size) { static_cast<StbInput*>(self)->take(nullptr, size); },
                [](void* self) { return int(static_cast<StbInput*>(self)->rest_.empty()); }};
    }

private:
    int take(char* target, int size) {
        constexpr int kReadAhead = 128;
        const size_t count = std::min<size_t>(std::max(size, 0), rest_.size());
        ran_out_ |= count < size_t(size) && (count == 0 || size != kReadAhead);
        if (target) rest_.copy(target, count);
        rest_.remove_prefix(count);
        return int(count);
    }

    std::string_view rest_;
    bool ran_out_ = false;
};

template <class Texel, class Load>
Grid<Texel> load_with_stb(const std::string& bytes, const Load& load) {
    StbInput input(bytes);
    const stbi_io_callbacks callbacks = StbInput::callbacks();
    int width = 0, height = 0, channels = 0;
    const std::unique_ptr<void, void (*)(void*)> texels(load(&callbacks, &input, &width, &height, &channels, 4),
                                                        stbi_image_free);
    if (input.ran_out()) detail::fail({"it is cut short"});
    if (!texels) detail::fail({"it is damaged: ", stbi_failure_reason()});
    Grid<Texel> image(width, height);
    std::copy_n(static_cast<const Texel*>(texels.get()), image.values().size(), image.values().begin());
    return image;
}

Texture decode_with_stb(const std::string& bytes, Limits& limits) {
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    int width = 0, height = 0, channels = 0;
    if (!stbi_info_from_memory(data, int(bytes.size()), &width, &height, &channels))
        detail::fail({"it is not PNG, JPEG, WebP, TIFF, TGA, BMP, GIF, PSD, PNM, Radiance HDR or OpenEXR"});
    allow_for_pixels(width, std::abs(int64_t(height)), limits);
    if (stbi_is_hdr_from_memory(data, int(bytes.size())))
        return with_finite_light(load_with_stb<Float4>(bytes, stbi_loadf_from_callbacks));
    return {load_with_stb<Rgba8>(bytes, stbi_load_from_callbacks)};
}

Texture decode_input(Limits& limits) {
    const off_t size = lseek(STDIN_FILENO, 0, SEEK_END);
    if (size < 0) detail::fail({"there is no picture on standard input"});
    limits.allow_for_input(size);
    std::string bytes(size, '\0');
    if (pread(STDIN_FILENO, bytes.data(), size, 0) != size) detail::fail({"cannot read it from shared memory"});
    if (bytes.starts_with("\x76\x2F\x31\x01")) return decode_exr(bytes, limits);
    if (bytes.starts_with("RIFF")) return decode_webp(bytes, limits);
    if (bytes.starts_with("II") || bytes.starts_with("MM")) return decode_tiff(limits);
    return decode_with_stb(bytes, limits);
}

}  // namespace
}  // namespace rastrum::model

int main() { return rastrum::model::serve(rastrum::model::decode_input); }

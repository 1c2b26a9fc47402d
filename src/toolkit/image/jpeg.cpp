// JPEG through libjpeg-turbo.
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <memory>

// This header needs <cstdio> before it, and the next needs this one.
#include <jpeglib.h>

#include <jerror.h>

#include "toolkit/canvas/pixel.h"
#include "toolkit/image/codecs.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

// A compressor or decompressor whose errors become exceptions, where libjpeg's own handler would end the process.
template <class Codec>
class JpegSession : jpeg_error_mgr {
public:
    explicit JpegSession(const char* problem) : problem_(problem) {
        codec.err = jpeg_std_error(this);
        error_exit = [](j_common_ptr common) { std::longjmp(static_cast<JpegSession*>(common->err)->escape_, 1); };
        // libjpeg only warns of missing pixels, and paints them grey.
        emit_message = [](j_common_ptr common, int /*level*/) {
            for (const int code : {JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC})
                if (common->err->msg_code == code) common->err->error_exit(common);
        };
    }
    JpegSession(const JpegSession&) = delete;
    JpegSession& operator=(const JpegSession&) = delete;
    ~JpegSession() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&codec)); }

    // An error jumps out of `calls`, so they must own nothing.
    template <class Calls>
    void run(const Calls& calls) {
        if (setjmp(escape_) == 0) return calls();
        std::array<char, JMSG_LENGTH_MAX> text{};
        format_message(reinterpret_cast<j_common_ptr>(&codec), text.data());
        detail::fail({problem_, ": ", text.data()});
    }

    Codec codec{};

private:
    const char* problem_;
    std::jmp_buf escape_{};
};

// libjpeg allocates this as it writes.
struct JpegOutput {
    unsigned char* bytes = nullptr;
    unsigned long size = 0;

    ~JpegOutput() { std::free(bytes); }
};

Rgba8 over_white(Rgba8 pixel) {
    const auto channel = [&](uint8_t value) { return uint8_t(255 - detail::multiply_bytes(255 - value, pixel.a)); };
    return {channel(pixel.r), channel(pixel.g), channel(pixel.b), 255};
}

}  // namespace

Image detail::decode_jpeg(std::span<const uint8_t> bytes) {
    JpegSession<jpeg_decompress_struct> session("cannot decode the JPEG");
    jpeg_decompress_struct& jpeg = session.codec;
    session.run([&] {
        jpeg_create_decompress(&jpeg);
        jpeg_mem_src(&jpeg, bytes.data(), bytes.size());
        jpeg_read_header(&jpeg, TRUE);
    });
    Image image(int(jpeg.image_width), int(jpeg.image_height));
    jpeg.out_color_space = JCS_EXT_RGBA;
    session.run([&] {
        for (jpeg_start_decompress(&jpeg); jpeg.output_scanline < jpeg.output_height;) {
            auto* row = reinterpret_cast<JSAMPLE*>(&image(0, int(jpeg.output_scanline)));
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
    });
    return image;
}

std::vector<uint8_t> encode_jpeg(const Image& image, int quality) {
    detail::check_range(quality, 1, 100, "the JPEG quality");
    JpegOutput output;
    std::vector<Rgba8> pixels(image.width());
    JpegSession<jpeg_compress_struct> session("cannot make a JPEG");
    jpeg_compress_struct& jpeg = session.codec;
    session.run([&] {
        jpeg_create_compress(&jpeg);
        jpeg_mem_dest(&jpeg, &output.bytes, &output.size);
        jpeg.image_width = image.width();
        jpeg.image_height = image.height();
        jpeg.input_components = 4;
        jpeg.in_color_space = JCS_EXT_RGBX;
        jpeg_set_defaults(&jpeg);
        jpeg_set_quality(&jpeg, quality, TRUE);
        jpeg_start_compress(&jpeg, TRUE);
        for (int y = 0; y < image.height(); ++y) {
            std::transform(&image(0, y), &image(0, y) + image.width(), pixels.begin(), over_white);
            auto* row = reinterpret_cast<JSAMPLE*>(pixels.data());
            jpeg_write_scanlines(&jpeg, &row, 1);
        }
        jpeg_finish_compress(&jpeg);
    });
    return {output.bytes, output.bytes + output.size};
}

}  // namespace rastrum

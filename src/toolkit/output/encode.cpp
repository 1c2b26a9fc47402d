#include "toolkit/output/encode.h"

#include <cstring>

#include "base/settings.h"
#include "toolkit/output/data_files.h"
#include "toolkit/output/exr_writer.h"
#include "toolkit/output/formats.h"
#include "toolkit/output/gif_writer.h"
#include "toolkit/output/npy_writer.h"
#include "toolkit/output/png_writer.h"
#include "toolkit/output/tiff_writer.h"
#include "toolkit/support/check.h"

namespace rastrum::output {
namespace {

constexpr float kLargestHalf = 65504;

// Each pixel's alpha is written too, and then overwritten by the next, or left in the row's slack.
void pack_row(std::span<const Rgba8> pixels, int channels, uint8_t* row) {
    for (const Rgba8& pixel : pixels) std::memcpy(std::exchange(row, row + channels), &pixel, sizeof pixel);
}

// Where it can, this develops each row just before it is compressed, and the picture is never in memory.
Bytes color_png(const Encoder& encoder) {
    const Developer& developer = encoder.developer;
    const FloatImage& light = encoder.result.color;
    const std::optional<double>& gamma = developer.shot().settings().output.gamma;
    const PngLayout layout{light.width(), light.height(), developer.is_opaque() ? 3 : 4, 8, !gamma, gamma};
    const std::optional<Image> whole = developer.rows_stand_alone() ? std::nullopt : std::optional(encoder.picture());
    return make_png(layout, encoder.threads, [&](int y, uint8_t* row) {
        if (whole) return pack_row({&(*whole)(0, y), size_t(layout.width)}, layout.channels, row);
        std::vector<Rgba8> pixels(layout.width);
        developer.row(light, y, pixels.data());
        pack_row(pixels, layout.channels, row);
    });
}

Bytes color_exr(FloatImage image) {
    for (Float4& pixel : image.values()) pixel = glm::min(pixel, kLargestHalf);
    const auto channel = [&](const char* name, int i) {
        return ExrChannel{name, ExrType::half, &image(0, 0)[i], sizeof(Float4)};
    };
    return make_exr(image.width(), image.height(),
                    {channel("R", 0), channel("G", 1), channel("B", 2), channel("A", 3)});
}

Bytes color_file(const Encoder& encoder, FileFormat format) {
    const auto linear = [&] { return encoder.developer.linear_picture(encoder.result.color); };
    switch (format) {
        case FileFormat::png: return color_png(encoder);
        case FileFormat::jpeg: return encode_jpeg(encoder.picture(), encoder.settings.jpeg_quality);
        case FileFormat::tiff: return make_cmyk_tiff(encoder.picture(), encoder.settings.print, encoder.threads);
        case FileFormat::exr: return color_exr(linear());
        case FileFormat::npy: return make_npy(linear(), "<f4");
        case FileFormat::gif: {
            const GifFrame frame{encoder.picture()};
            return make_gif({&frame, 1}, encoder.developer.shot().settings().output.dither, encoder.threads);
        }
        default: detail::fail({"pixels cannot be written as ", format_name(format)});
    }
}

template <class Value>
const Value& rendered(const std::optional<Value>& image, const char* setting) {
    if (!image) detail::fail({"the result has no such image; set RenderSettings::", setting, " before rendering"});
    return *image;
}

void check_size(const Shot& shot, const RenderResult& result) {
    if (result.color.width() != shot.settings().width || result.color.height() != shot.settings().height)
        detail::fail({"the result is ", result.color.width(), " by ", result.color.height(), ", and the shot is ",
                      shot.settings().width, " by ", shot.settings().height});
}

}  // namespace

Image Encoder::picture() const { return developer.picture(result.color, threads); }

Bytes Encoder::file(Content content, FileFormat format) const {
    switch (content) {
        case Content::color: return color_file(*this, format);
        case Content::depth: return depth_file(rendered(result.depth, "depth"), format, settings.depth_scale, threads);
        case Content::normals: return normal_file(rendered(result.normals, "normals"), format, threads);
        case Content::object_ids: return object_id_file(rendered(result.object_ids, "object_ids"), format, threads);
        case Content::object_names: break;
    }
    return object_name_file(developer.shot());
}

}  // namespace rastrum::output

namespace rastrum {

Image develop(const Shot& shot, const RenderResult& result, double time) {
    output::check_size(shot, result);
    return output::Developer(shot, time).picture(result.color, thread_count());
}

std::vector<uint8_t> encode(const Shot& shot, const RenderResult& result, double time, Content content,
                            FileFormat format, const FileSettings& settings) {
    output::check_size(shot, result);
    const output::Developer developer(shot, time);
    output::check_format(format, content, !developer.is_opaque());
    return output::Encoder{developer, settings, result, thread_count()}.file(content, format);
}

}  // namespace rastrum

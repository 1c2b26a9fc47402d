#include "winsys/osmesa/buffer.h"

#include <string_view>

#include "engine/convert.h"

namespace rastrum::winsys::osmesa {
namespace {

std::string_view channel_order(GLenum format) {
    switch (format) {
        case OSMESA_RGBA: return "rgba";
        case OSMESA_BGRA: return "bgra";
        case OSMESA_ARGB: return "argb";
        case OSMESA_RGB: return "rgb";
        case OSMESA_BGR: return "bgr";
        default: return "";
    }
}

Format ordered_format(std::string_view order, ChannelType type, int bits) {
    Format format{uint8_t(order.size() * bits / 8), type};
    for (size_t place = 0; place < order.size(); ++place)
        format.channels[std::string_view("rgba").find(order[place])] = {uint8_t(place * bits), uint8_t(bits)};
    return format;
}

}  // namespace

bool is_pixel_format(GLenum format) { return format == OSMESA_RGB_565 || !channel_order(format).empty(); }

std::optional<Format> client_format(GLenum format, GLenum type) {
    if (format == OSMESA_RGB_565)
        return type == GL_UNSIGNED_SHORT_5_6_5 ? std::optional(formats::kRgb565) : std::nullopt;
    switch (type) {
        case GL_UNSIGNED_BYTE: return ordered_format(channel_order(format), ChannelType::unorm, 8);
        case GL_UNSIGNED_SHORT: return ordered_format(channel_order(format), ChannelType::unorm, 16);
        case GL_FLOAT: return ordered_format(channel_order(format), ChannelType::floating, 32);
        default: return std::nullopt;
    }
}

Format image_format(const Format& client) {
    if (client == formats::kRgb565 || client == formats::kBgra8) return client;
    Format format = array_format(client.type, client.channels[0].bits, 4);
    if (client.channels[3].bits == 0) format.channels[3] = {};
    return format;
}

void ClientBuffer::show(const ImagePointer& image, engine::Renderer& renderer) {
    const ptrdiff_t pitch = ptrdiff_t{row_length ? row_length : image->width()} * format.bytes;
    copy(image, renderer, {static_cast<std::byte*>(pixels), pitch, format});
}

void ClientBuffer::copy(const ImagePointer& image, engine::Renderer& renderer, engine::PixelRows target) const {
    // A row shorter than the picture gets what fits.
    const int width = int(std::min<ptrdiff_t>(image->width(), target.pitch / target.format.bytes));
    if (!y_up) target = {target.at(0, image->height() - 1), -target.pitch, target.format};
    engine::convert_pixels(renderer.read({image}, image->bounds()), target, width, image->height());
}

}  // namespace rastrum::winsys::osmesa

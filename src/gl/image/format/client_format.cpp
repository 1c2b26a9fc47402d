#include "gl/image/format/client_format.h"

#include <algorithm>
#include <iterator>

namespace rastrum::gl {
namespace {

struct PixelFormatRow {
    GLenum name;
    PixelKind kind;
    int components;
    std::array<int, 4> component_of;  // For red, green, blue and alpha; -1 if absent.
    bool is_integer = false;
};

constexpr PixelFormatRow kPixelFormats[] = {
    {GL_RGBA, PixelKind::color, 4, {0, 1, 2, 3}},
    {GL_RGB, PixelKind::color, 3, {0, 1, 2, -1}},
    {GL_BGRA, PixelKind::color, 4, {2, 1, 0, 3}},
    {GL_BGR, PixelKind::color, 3, {2, 1, 0, -1}},
    {GL_ABGR_EXT, PixelKind::color, 4, {3, 2, 1, 0}},
    {GL_RED, PixelKind::color, 1, {0, -1, -1, -1}},
    {GL_RG, PixelKind::color, 2, {0, 1, -1, -1}},
    {GL_GREEN, PixelKind::color, 1, {-1, 0, -1, -1}},
    {GL_BLUE, PixelKind::color, 1, {-1, -1, 0, -1}},
    {GL_ALPHA, PixelKind::color, 1, {-1, -1, -1, 0}},
    {GL_LUMINANCE, PixelKind::color, 1, {0, 0, 0, -1}},
    {GL_LUMINANCE_ALPHA, PixelKind::color, 2, {0, 0, 0, 1}},
    {GL_RGBA_INTEGER, PixelKind::color, 4, {0, 1, 2, 3}, true},
    {GL_RGB_INTEGER, PixelKind::color, 3, {0, 1, 2, -1}, true},
    {GL_BGRA_INTEGER, PixelKind::color, 4, {2, 1, 0, 3}, true},
    {GL_BGR_INTEGER, PixelKind::color, 3, {2, 1, 0, -1}, true},
    {GL_RED_INTEGER, PixelKind::color, 1, {0, -1, -1, -1}, true},
    {GL_RG_INTEGER, PixelKind::color, 2, {0, 1, -1, -1}, true},
    {GL_GREEN_INTEGER, PixelKind::color, 1, {-1, 0, -1, -1}, true},
    {GL_BLUE_INTEGER, PixelKind::color, 1, {-1, -1, 0, -1}, true},
    {GL_ALPHA_INTEGER, PixelKind::color, 1, {-1, -1, -1, 0}, true},
    {GL_LUMINANCE_INTEGER_EXT, PixelKind::color, 1, {0, 0, 0, -1}, true},
    {GL_LUMINANCE_ALPHA_INTEGER_EXT, PixelKind::color, 2, {0, 0, 0, 1}, true},
    {GL_COLOR_INDEX, PixelKind::color_index, 1, {0, -1, -1, -1}},
    {GL_STENCIL_INDEX, PixelKind::stencil, 1, {0, -1, -1, -1}},
    {GL_DEPTH_COMPONENT, PixelKind::depth, 1, {0, -1, -1, -1}},
    {GL_DEPTH_STENCIL, PixelKind::depth_stencil, 2, {0, -1, -1, -1}},
};

struct PixelTypeRow {
    GLenum name;
    int bytes;  // Of a component, or of a packed pixel.
    ChannelType channel_type;
    int packed_components = 0;
    std::array<Channel, 4> fields{};  // Of a packed pixel, from its first component.
};

constexpr PixelTypeRow kPixelTypes[] = {
    {GL_UNSIGNED_BYTE, 1, ChannelType::unorm},
    {GL_BYTE, 1, ChannelType::snorm},
    {GL_UNSIGNED_SHORT, 2, ChannelType::unorm},
    {GL_SHORT, 2, ChannelType::snorm},
    {GL_UNSIGNED_INT, 4, ChannelType::unorm},
    {GL_INT, 4, ChannelType::snorm},
    {GL_FLOAT, 4, ChannelType::floating},
    {GL_HALF_FLOAT, 2, ChannelType::floating},
    {kHalfFloatOes, 2, ChannelType::floating},
    {GL_BITMAP, 0, ChannelType::unorm},
    {GL_UNSIGNED_BYTE_3_3_2, 1, ChannelType::unorm, 3, {{{5, 3}, {2, 3}, {0, 2}}}},
    {GL_UNSIGNED_BYTE_2_3_3_REV, 1, ChannelType::unorm, 3, {{{0, 3}, {3, 3}, {6, 2}}}},
    {GL_UNSIGNED_SHORT_5_6_5, 2, ChannelType::unorm, 3, {{{11, 5}, {5, 6}, {0, 5}}}},
    {GL_UNSIGNED_SHORT_5_6_5_REV, 2, ChannelType::unorm, 3, {{{0, 5}, {5, 6}, {11, 5}}}},
    {GL_UNSIGNED_SHORT_4_4_4_4, 2, ChannelType::unorm, 4, {{{12, 4}, {8, 4}, {4, 4}, {0, 4}}}},
    {GL_UNSIGNED_SHORT_4_4_4_4_REV, 2, ChannelType::unorm, 4, {{{0, 4}, {4, 4}, {8, 4}, {12, 4}}}},
    {GL_UNSIGNED_SHORT_5_5_5_1, 2, ChannelType::unorm, 4, {{{11, 5}, {6, 5}, {1, 5}, {0, 1}}}},
    {GL_UNSIGNED_SHORT_1_5_5_5_REV, 2, ChannelType::unorm, 4, {{{0, 5}, {5, 5}, {10, 5}, {15, 1}}}},
    {GL_UNSIGNED_INT_8_8_8_8, 4, ChannelType::unorm, 4, {{{24, 8}, {16, 8}, {8, 8}, {0, 8}}}},
    {GL_UNSIGNED_INT_8_8_8_8_REV, 4, ChannelType::unorm, 4, {{{0, 8}, {8, 8}, {16, 8}, {24, 8}}}},
    {GL_UNSIGNED_INT_10_10_10_2, 4, ChannelType::unorm, 4, {{{22, 10}, {12, 10}, {2, 10}, {0, 2}}}},
    {GL_UNSIGNED_INT_2_10_10_10_REV, 4, ChannelType::unorm, 4, {{{0, 10}, {10, 10}, {20, 10}, {30, 2}}}},
    {GL_UNSIGNED_INT_10F_11F_11F_REV, 4, ChannelType::floating, 3, {{{0, 11}, {11, 11}, {22, 10}}}},
    {GL_UNSIGNED_INT_5_9_9_9_REV, 4, ChannelType::shared_exponent, 3, {{{0, 9}, {9, 9}, {18, 9}}}},
    {GL_UNSIGNED_INT_24_8, 4, ChannelType::unorm, 2, {{{8, 24}, {0, 8}}}},
    {GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8, ChannelType::floating, 2, {{{0, 32}, {32, 8}}}},
};

template <class Row, size_t N>
const Row* find_row(const Row (&rows)[N], GLenum name) {
    const Row* found = std::find_if(std::begin(rows), std::end(rows), [&](const Row& row) { return row.name == name; });
    return found == std::end(rows) ? nullptr : found;
}

constexpr bool holds_indices(PixelKind kind) { return kind == PixelKind::color_index || kind == PixelKind::stencil; }

constexpr Format describe_pixel(const PixelFormatRow& format, const PixelTypeRow& type) {
    const bool packed = type.packed_components != 0;
    Format result{uint8_t(packed ? type.bytes : type.bytes * format.components), type.channel_type};
    for (int channel = 0; channel < 4; ++channel) {
        const int component = format.component_of[channel];
        if (component < 0) continue;
        result.channels[channel] =
            packed ? type.fields[component] : Channel{uint8_t(component * type.bytes * 8), uint8_t(type.bytes * 8)};
    }
    return result;
}

constexpr Format as_integers(Format format) {
    if (format.type == ChannelType::unorm) format.type = ChannelType::uint;
    if (format.type == ChannelType::snorm) format.type = ChannelType::sint;
    return format;
}

constexpr ClientFormat describe_client_format(const PixelFormatRow& format, const PixelTypeRow& type) {
    const Format pixel = describe_pixel(format, type);
    ClientFormat result{format.kind, {}, {}, pixel.bytes, std::clamp(type.bytes, 1, 4)};
    if (holds_indices(result.kind))
        result.indices = as_integers(pixel);
    else
        result.values = format.is_integer ? as_integers(pixel) : pixel;
    if (result.kind == PixelKind::depth_stencil) result.indices = {pixel.bytes, ChannelType::uint, {type.fields[1]}};
    return result;
}

// Describing one at each call would be much of the cost of a small upload.
constexpr auto kClientFormats = [] {
    std::array<std::array<ClientFormat, std::size(kPixelTypes)>, std::size(kPixelFormats)> table{};
    for (size_t format = 0; format < table.size(); ++format)
        for (size_t type = 0; type < table[format].size(); ++type)
            table[format][type] = describe_client_format(kPixelFormats[format], kPixelTypes[type]);
    return table;
}();

}  // namespace

bool is_integer_pixel_format(GLenum format) {
    const PixelFormatRow* row = find_row(kPixelFormats, format);
    return row && row->is_integer;
}

Error check_client_format(GLenum format, GLenum type) {
    const PixelFormatRow* format_row = find_row(kPixelFormats, format);
    const PixelTypeRow* type_row = find_row(kPixelTypes, type);
    if (!format_row) return {GL_INVALID_ENUM, "format is not a pixel format"};
    if (!type_row) return {GL_INVALID_ENUM, "type is not a pixel type"};
    if (type == GL_BITMAP && !holds_indices(format_row->kind))
        return {GL_INVALID_ENUM, "BITMAP holds only colour and stencil indices"};
    const int packed = type_row->packed_components;
    if (format == GL_DEPTH_STENCIL) return require(packed == 2, GL_INVALID_ENUM, "DEPTH_STENCIL needs a packed type");
    if (packed != 0 &&
        (packed == 2 || packed != format_row->components || format == GL_BGR || format == GL_BGR_INTEGER))
        return {GL_INVALID_OPERATION, "the packed type does not fit the format"};
    const bool holds_floats =
        type_row->channel_type != ChannelType::unorm && type_row->channel_type != ChannelType::snorm;
    return require(!format_row->is_integer || !holds_floats, GL_INVALID_ENUM,
                   "an integer format needs an integer type");
}

ClientFormat client_format(GLenum format, GLenum type) {
    return kClientFormats[find_row(kPixelFormats, format) - kPixelFormats][find_row(kPixelTypes, type) - kPixelTypes];
}

}  // namespace rastrum::gl

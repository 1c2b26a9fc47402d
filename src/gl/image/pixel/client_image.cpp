#include "gl/image/pixel/client_image.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "base/memory.h"
#include "gl/image/strips.h"

namespace rastrum::gl {

using engine::PixelRows;

std::optional<ClientLayout> client_layout(const PixelStore& store, const ClientFormat& format, const Extent& size,
                                          int dimensions) {
    using Wide = __uint128_t;  // Holds any product of three sizes.
    constexpr Wide kAddressSpace = Wide{1} << 47;
    if (size.empty()) return ClientLayout{};

    const size_t pixel_bits = format.is_bitmap() ? 1 : format.pixel_bytes * 8;
    const auto bytes = [&](size_t pixels) { return divide_up<size_t>(pixels * pixel_bits, 8); };
    const size_t pitch = round_up<size_t>(bytes(store.row_length > 0 ? store.row_length : size.width), store.alignment);
    const bool layered = dimensions == 3;
    const Wide layer_pitch = Wide{pitch} * (layered && store.image_height > 0 ? store.image_height : size.height);
    const Wide first_row = layer_pitch * (layered ? store.skip_images : 0) + Wide{pitch} * store.skip_rows;
    const Wide last_row = first_row + layer_pitch * (size.depth - 1) + Wide{pitch} * (size.height - 1);
    const Wide end = last_row + bytes(size_t(store.skip_pixels) + size.width);
    if (end > kAddressSpace) return std::nullopt;
    const size_t skipped_bits = store.skip_pixels * pixel_bits;
    return ClientLayout{size_t(first_row) + skipped_bits / 8, size_t(end), pitch,
                        size.depth > 1 ? size_t(layer_pitch) : 0, int(skipped_bits % 8)};
}

ClientImage::ClientImage(std::byte* pointer, const ClientLayout& layout, const PixelStore& store,
                         const ClientFormat& format)
    : data_(pointer ? pointer + layout.first : nullptr),
      pitch_(layout.pitch),
      layer_pitch_(layout.layer_pitch),
      format_(format),
      first_bit_(layout.first_bit),
      lsb_first_(store.lsb_first),
      swapped_(store.swap_bytes && format.element_bytes > 1) {}

ClientImage ClientImage::from(int x, int y, int layer) const {
    ClientImage result = *this;
    result.data_ += layer * layer_pitch_ + y * pitch_ + ptrdiff_t{x} * format_.pixel_bytes;
    if (format_.is_bitmap()) {
        result.data_ += x / 8;
        result.first_bit_ += x % 8;
    }
    return result;
}

ClientImage ClientImage::upside_down(int height) const {
    ClientImage result = from(0, height - 1);
    result.pitch_ = -pitch_;
    return result;
}

std::byte ClientImage::mask_of_bit(int x) const {
    const unsigned position = (unsigned(first_bit_) + x) % 8;
    return std::byte(lsb_first_ ? 1 << position : 0x80 >> position);
}

bool ClientImage::bit(int x, int y) const { return (byte_of_bit(x, y) & mask_of_bit(x)) != std::byte{0}; }

void ClientImage::set_bit(int x, int y, bool value) const {
    std::byte& byte = byte_of_bit(x, y);
    byte = value ? byte | mask_of_bit(x) : byte & ~mask_of_bit(x);
}

void ClientImage::expand_bits(const PixelRows& bytes, int width, int height) const {
    static_assert(std::endian::native == std::endian::little);
    constexpr uint64_t kEachByte = 0x0101010101010101;
    const uint64_t places = lsb_first_ ? 0x8040201008040201 : 0x0102040810204080;
    const int whole = first_bit_ % 8 == 0 ? width / 8 * 8 : 0;
    for (int y = 0; y < height; ++y) {
        std::byte* row = bytes.at(0, y);
        for (int x = 0; x < whole; x += 8) {
            // Each byte keeps its own bit, and the sum carries that to its top.
            const uint64_t kept = (uint64_t(byte_of_bit(x, y)) * kEachByte) & places;
            const uint64_t spread = (kept + 0x7f * kEachByte) >> 7 & kEachByte;
            std::memcpy(row + x, &spread, sizeof spread);
        }
        for (int x = whole; x < width; ++x) row[x] = std::byte(bit(x, y));
    }
}

void ClientImage::swap_bytes(int width, int height) const {
    for (int y = 0; y < height; ++y) {
        std::byte* element = data_ + y * pitch_;
        const std::byte* end = element + ptrdiff_t{width} * format_.pixel_bytes;
        for (; element < end; element += format_.element_bytes) std::reverse(element, element + format_.element_bytes);
    }
}

// A Format can describe neither single bits nor swapped bytes, so those become bytes and native order first.
ClientImage ClientImage::plain_copy(std::vector<std::byte>& storage, int width, int height) const {
    ClientImage copy;
    copy.format_ = format_.is_bitmap() ? ClientFormat{format_.kind, {}, formats::kStencil8, 1} : format_;
    copy.pitch_ = ptrdiff_t{width} * copy.format_.pixel_bytes;
    storage.resize(copy.pitch_ * height);
    copy.data_ = storage.data();
    if (format_.is_bitmap())
        expand_bits(copy.rows(formats::kStencil8), width, height);
    else
        for (int y = 0; y < height; ++y) std::memcpy(copy.data_ + y * copy.pitch_, data_ + y * pitch_, copy.pitch_);
    if (swapped_) copy.swap_bytes(width, height);
    return copy;
}

void ClientImage::unpack(const Transfer& transfer, const Planes& target, int width, int height) const {
    if (format_.is_bitmap() || swapped_) {
        std::vector<std::byte> storage;
        return plain_copy(storage, width, height).unpack(transfer, target, width, height);
    }
    const PixelRows values = rows(format_.values), indices = rows(format_.indices);
    if (format_.has_stencil() && target.stencil.data) transfer.stencils(indices, target.stencil, width, height);
    if (!target.values.data) return;
    if (format_.kind == PixelKind::color) transfer.colors(values, target.values, width, height);
    if (format_.kind == PixelKind::color_index) transfer.color_indices(indices, target.values, width, height);
    if (format_.has_depth()) transfer.client_depths(values, target.values, width, height);
}

void ClientImage::pack_bits(const Transfer& transfer, const PixelRows& stencil, int width, int height) const {
    std::vector<std::byte> row(width);
    for (int y = 0; y < height; ++y) {
        transfer.stencils(stencil.from(0, y), {row.data(), width, formats::kStencil8}, width, 1);
        for (int x = 0; x < width; ++x) set_bit(x, y, (int(row[x]) & 1) != 0);
    }
}

void ClientImage::pack(const Transfer& transfer, const Planes& source, int width, int height,
                       Luminance luminance) const {
    if (format_.is_bitmap()) return pack_bits(transfer, source.stencil, width, height);
    const PixelRows values = rows(format_.values);
    if (format_.is_luminance() && !format_.is_integer() && luminance == Luminance::sum)
        transfer.luminances(source.values, values, width, height);
    else if (format_.has_color())
        transfer.colors(source.values, values, width, height);
    // Depth fills its whole pixel, so stencil goes in after it, while the strip is in the cache.
    if (format_.has_stencil()) {
        for_each_strip(width, height, [&](int y, int count) {
            if (format_.has_depth()) transfer.depths(source.values.from(0, y), values.from(0, y), width, count);
            transfer.stencils(source.stencil.from(0, y), rows(format_.indices).from(0, y), width, count);
        });
    } else if (format_.has_depth()) {
        transfer.depths(source.values, values, width, height);
    }
    if (swapped_) swap_bytes(width, height);
}

}  // namespace rastrum::gl

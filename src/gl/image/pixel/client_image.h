// Images in the application's memory or in a pixel buffer: where their pixels are, and how they enter and leave.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/image.h"
#include "gl/image/extent.h"
#include "gl/image/format/client_format.h"
#include "gl/image/pixel/pixel_state.h"
#include "gl/image/pixel/transfer.h"
#include "gl/image/planes.h"

namespace rastrum::gl {

// GL 2.1 §3.6.4, "Unpacking". Offsets are from the application's pointer.
struct ClientLayout {
    size_t first = 0, end = 0;  // Of the first pixel, and past the last.
    size_t pitch = 0, layer_pitch = 0;
    int first_bit = 0;
};

// Only three-dimensional images follow the store's image height and skipped images. Gives nothing if the image
// would not fit in an address space.
std::optional<ClientLayout> client_layout(const PixelStore& store, const ClientFormat& format, const Extent& size,
                                          int dimensions);

class ClientImage {
public:
    ClientImage() = default;
    ClientImage(std::byte* pointer, const ClientLayout& layout, const PixelStore& store, const ClientFormat& format);

    explicit operator bool() const { return data_ != nullptr; }
    const ClientFormat& format() const { return format_; }
    std::byte* data() const { return data_; }

    // The same image, starting at another pixel.
    ClientImage from(int x, int y, int layer = 0) const;
    ClientImage upside_down(int height) const;

    // For GL_BITMAP.
    bool bit(int x, int y) const;
    void set_bit(int x, int y, bool value) const;
    void expand_bits(const engine::PixelRows& bytes, int width, int height) const;  // To 0 and 1.

    // Unpacking skips a plane that either side lacks. Packing needs each plane that this format has.
    void unpack(const Transfer& transfer, const Planes& target, int width, int height) const;
    enum class Luminance { sum, red };
    void pack(const Transfer& transfer, const Planes& source, int width, int height, Luminance luminance) const;

private:
    engine::PixelRows rows(const Format& format) const { return {data_, pitch_, format}; }
    std::byte& byte_of_bit(int x, int y) const { return data_[y * pitch_ + (ptrdiff_t{first_bit_} + x) / 8]; }
    std::byte mask_of_bit(int x) const;
    ClientImage plain_copy(std::vector<std::byte>& storage, int width, int height) const;
    void pack_bits(const Transfer& transfer, const engine::PixelRows& stencil, int width, int height) const;
    void swap_bytes(int width, int height) const;

    std::byte* data_ = nullptr;
    ptrdiff_t pitch_ = 0, layer_pitch_ = 0;
    ClientFormat format_;
    int first_bit_ = 0;
    bool lsb_first_ = false, swapped_ = false;
};

}  // namespace rastrum::gl

#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/format.h"
#include "base/memory.h"
#include "base/rect.h"

namespace rastrum::engine {

inline constexpr int kMaxImageSize = 16384;
inline constexpr int kMaxSamples = 8;

// One pixel in an image's format.
using Texel = std::array<uint32_t, 4>;

// Pixels in memory. `data` is pixel (0, 0), and the pitch may be negative.
struct PixelRows {
    std::byte* data = nullptr;
    ptrdiff_t pitch = 0;
    Format format;

    std::byte* at(int x, int y) const { return data + y * pitch + ptrdiff_t{x} * format.bytes; }
    PixelRows from(int x, int y) const { return {at(x, y), pitch, format}; }
};

// The distance between rows of that length that suits the caches.
ptrdiff_t choose_pitch(size_t row_bytes);

// Clearing a tile only notes the value here. Memory is filled when somebody needs it.
struct TileState {
    enum class Content : uint8_t { stored, cleared, cleared_and_filled };

    Content content = Content::stored;
    Texel clear_value{};

    void clear(const Texel& value) {
        if (content == Content::stored || clear_value != value) *this = {Content::cleared, value};
    }
};

// One level of a texture, one face of a cube, or a renderbuffer. Row 0 is the bottom. A multisampled image is kept in
// the tile order of engine/tile_layout.h; any other is plain rows. Reach its pixels through Renderer::read and
// Renderer::write, which first finish what is pending.
class Image {
public:
    // Zeroed. `samples` is 1, 2, 4 or 8. Throws std::bad_alloc.
    Image(Format format, int width, int height, int layers = 1, int samples = 1);
    // Rows in `memory` with the top one first, as window systems want them.
    Image(Format format, int width, int height, std::shared_ptr<Memory> memory, size_t pitch);

    const Format& format() const { return format_; }
    int width() const { return width_; }
    int height() const { return height_; }
    int layers() const { return layers_; }
    int samples() const { return samples_; }
    Rect bounds() const { return {0, 0, width_, height_}; }

    // The rest is for the engine.
    const std::shared_ptr<Memory>& memory() const { return memory_; }
    size_t offset() const { return offset_; }  // Of the image's lowest address in its memory.
    size_t layer_bytes() const { return layer_bytes_; }
    size_t bytes() const { return layer_bytes_ * layers_; }
    PixelRows rows(int layer) const;
    std::byte* multisampled_tile(int layer, int tile_x, int tile_y) const;

    // Copies the pixels to another place, and lives there from now on.
    void move_to(std::shared_ptr<Memory> memory, size_t offset);

    // Makes tile_state usable, and notes that tiles may be left cleared.
    void become_target();
    bool is_target() const { return !tiles_.empty(); }
    TileState& tile_state(int layer, int tile_x, int tile_y);
    Rect tile_bounds(int tile_x, int tile_y) const;

    // Make memory hold the true pixels of a tile, of `area`, or of everything.
    void fill_if_cleared(int layer, int tile_x, int tile_y);
    void fill_cleared_tiles(int layer, const Rect& area);
    void fill_cleared_tiles();
    // Readies `area` for having each of its pixels written straight to memory.
    void prepare_overwrite(int layer, const Rect& area);

private:
    size_t tile_index(int layer, int tile_x, int tile_y) const;

    Format format_;
    int width_, height_, layers_, samples_;
    ptrdiff_t pitch_ = 0;
    size_t layer_bytes_ = 0;
    std::shared_ptr<Memory> memory_;
    size_t offset_ = 0;
    std::vector<TileState> tiles_;
    std::atomic<bool> may_have_unfilled_tiles_ = false;
};

// One layer of an image.
struct Surface {
    std::shared_ptr<Image> image;
    int layer = 0;
    // For drawing to a whole cube, whose layers are images of their own. `image` is then the first.
    std::shared_ptr<const std::array<std::shared_ptr<Image>, 6>> faces;
    // The image's bytes are on the sRGB curve although its format is unorm, as a window's may be.
    bool holds_srgb = false;

    Format format() const {
        Format format = image->format();
        if (holds_srgb) format.type = ChannelType::srgb;
        return format;
    }

    // Counting from this one.
    Image& image_of_layer(int index) const { return faces ? *(*faces)[index] : *image; }
    int layer_in_image(int index) const { return faces ? 0 : layer + index; }

    explicit operator bool() const { return image != nullptr; }
    bool operator==(const Surface&) const = default;
};

}  // namespace rastrum::engine

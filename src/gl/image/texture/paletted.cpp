#include "gl/image/texture/paletted.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "base/memory.h"
#include "gl/dispatch.h"
#include "gl/image/texture/definition.h"

namespace rastrum::gl {
namespace {

constexpr std::array<GLenum, 10> kPalettedFormats{
    GL_PALETTE4_RGB8_OES,    GL_PALETTE4_RGBA8_OES,  GL_PALETTE4_R5_G6_B5_OES, GL_PALETTE4_RGBA4_OES,
    GL_PALETTE4_RGB5_A1_OES, GL_PALETTE8_RGB8_OES,   GL_PALETTE8_RGBA8_OES,    GL_PALETTE8_R5_G6_B5_OES,
    GL_PALETTE8_RGBA4_OES,   GL_PALETTE8_RGB5_A1_OES};

struct PaletteEntry {
    GLenum format, type;
    size_t bytes;
};

constexpr std::array<PaletteEntry, 5> kPaletteEntries{{{GL_RGB, GL_UNSIGNED_BYTE, 3},
                                                       {GL_RGBA, GL_UNSIGNED_BYTE, 4},
                                                       {GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 2},
                                                       {GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, 2},
                                                       {GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1, 2}}};

// A palette, then each level's indices with no padding between rows.
class PalettedLayout {
public:
    explicit PalettedLayout(const ImageRequest& request)
        : entry(kPaletteEntries[(request.internal_format - kPalettedFormats[0]) % kPaletteEntries.size()]),
          bits_(request.internal_format < GL_PALETTE8_RGB8_OES ? 4 : 8),
          size_(request.size) {}

    int width(int level) const { return std::max(size_.width >> level, std::min(size_.width, 1)); }
    int height(int level) const { return std::max(size_.height >> level, std::min(size_.height, 1)); }

    size_t offset_of(int level) const {
        size_t offset = entry.bytes << bits_;
        for (int i = 0; i < level; ++i) offset += divide_up<size_t>(size_t(width(i)) * height(i) * bits_, 8);
        return offset;
    }

    std::vector<uint8_t> expand(const uint8_t* data, int level, size_t alignment) const {
        const size_t pitch = round_up(width(level) * entry.bytes, alignment);
        std::vector<uint8_t> texels(pitch * height(level));
        const uint8_t* const indices = data + offset_of(level);
        size_t i = 0;
        for (int y = 0; y < height(level); ++y) {
            for (int x = 0; x < width(level); ++x, ++i) {
                const int index = bits_ == 8 ? indices[i] : indices[i / 2] >> (i % 2 == 0 ? 4 : 0) & 0xf;
                std::copy_n(data + index * entry.bytes, entry.bytes, &texels[y * pitch + x * entry.bytes]);
            }
        }
        return texels;
    }

    const PaletteEntry entry;

private:
    int bits_;
    Extent size_;
};

Error check_paletted_request(const ImageRequest& request) {
    const Extent& size = request.size;
    if (request.target != GL_TEXTURE_2D) return kBadTextureTarget;
    if (request.border != 0) return {GL_INVALID_VALUE, "border must be 0"};
    const int longest = std::max(size.width, size.height);
    if (size.negative() || longest > traits(TextureTarget::texture_2d).max_size)
        return {GL_INVALID_VALUE, "the size is out of range"};
    const auto levels = int(std::bit_width(unsigned(std::max(longest, 1))));
    return require(request.level <= 0 && request.level > -levels, GL_INVALID_VALUE,
                   "level must be 0, or minus the last level that the image has");
}

}  // namespace

bool is_paletted(const Context& context, GLenum format) {
    return context.profile.is_es1() && format - kPalettedFormats[0] < kPalettedFormats.size();
}

bool answer_paletted_formats(const Context& context, GLenum name, Answer& answer) {
    if (!context.profile.is_es1()) return false;
    std::array<GLenum, kPalettedFormats.size() + 1> formats{};
    *std::copy(kPalettedFormats.begin(), kPalettedFormats.end(), formats.begin()) = kEtc1Format;
    if (name == GL_NUM_COMPRESSED_TEXTURE_FORMATS) return answer.set(formats.size());
    return name == GL_COMPRESSED_TEXTURE_FORMATS && answer.set(formats);
}

Error define_paletted_images(Context& context, const ImageRequest& request, GLsizei bytes, const void* data) {
    if (const Error error = check_paletted_request(request)) return error;
    const PalettedLayout layout(request);
    const int levels = 1 - request.level;
    if (size_t(bytes) != layout.offset_of(levels))
        return {GL_INVALID_VALUE, "imageSize does not fit the format and size"};
    for (int level = 0; level < levels; ++level) {
        std::vector<uint8_t> texels;
        if (data) texels = layout.expand(static_cast<const uint8_t*>(data), level, context.images.unpack.alignment);
        context.execution->TexImage2D(context, request.target, level, GLint(layout.entry.format), layout.width(level),
                                      layout.height(level), 0, layout.entry.format, layout.entry.type,
                                      data ? texels.data() : nullptr);
    }
    return {};
}

}  // namespace rastrum::gl

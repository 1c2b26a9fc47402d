#include "engine/convert_kernel.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "stages/format_codec.h"

namespace rastrum::engine {
namespace {

using ir::U32;

// Bytes that lie end to end in words.
using ByteString = std::vector<U32>;
// For each byte of a result, which byte of the source it is.
using BytePicks = std::vector<int>;
constexpr int kZeroByte = -1;

ByteString load_item_bytes(ir::Ptr base, int bytes) {
    ByteString words;
    while (const int left = bytes / 4 - int(words.size())) {
        const int count = left == 3 ? 2 : std::min(left, 4);  // Three might be read as four, past the last pixel.
        const ir::Words loaded = ir::load_items(base + words.size() * 4, bytes, count);
        words.insert(words.end(), loaded.begin(), loaded.begin() + count);
    }
    return words;
}

void store_item_bytes(ir::Ptr base, std::span<const U32> words) {
    for (size_t first = 0; first < words.size(); first += 4)
        ir::store_items(base + first * 4, words.size() * 4,
                        words.subspan(first, std::min<size_t>(4, words.size() - first)));
}

U32 pick_word(const ByteString& source, std::span<const int, 4> picks) {
    std::optional<U32> result;
    for (int word = 0; word < int(source.size()); ++word) {
        std::array<int, 4> from{};
        for (int i = 0; i < 4; ++i) from[i] = picks[i] >= 0 && picks[i] / 4 == word ? picks[i] % 4 : kZeroByte;
        if (*std::max_element(from.begin(), from.end()) == kZeroByte) continue;
        const U32 part = from == std::array{0, 1, 2, 3} ? source[word] : ir::shuffle_bytes(source[word], from);
        result = result ? *result | part : part;
    }
    return result.value_or(U32(0U));
}

ByteString pick_bytes(const ByteString& source, BytePicks picks) {
    while (picks.size() % 4 != 0) picks.push_back(kZeroByte);
    ByteString result;
    for (size_t i = 0; i < picks.size(); i += 4)
        result.push_back(pick_word(source, std::span(picks).subspan(i).first<4>()));
    return result;
}

BytePicks byte_range(int first, int count) {
    BytePicks picks(count);
    std::iota(picks.begin(), picks.end(), first);
    return picks;
}

// Between an integer format and another, integers keep their value as far as the target can hold it.
ir::F32 adapt_integer(const Conversion& conversion, ir::F32 channel) {
    const ChannelType from = conversion.source.type, to = conversion.target.type;
    if (from == ChannelType::sint && to == ChannelType::uint)
        return ir::as<ir::F32>(ir::max(ir::as<ir::I32>(channel), ir::I32(0)));
    if (from == ChannelType::uint && to == ChannelType::sint)
        return ir::as<ir::F32>(ir::min(ir::as<U32>(channel), U32(0x7fffffffU)));
    return channel;
}

Format with_integers_as_floats(Format format) {
    if (format.type == ChannelType::uint) format.type = ChannelType::uscaled;
    if (format.type == ChannelType::sint) format.type = ChannelType::sscaled;
    return format;
}

// Packs each of `pixels`, and lays them end to end.
ByteString pack_pixels(const Format& format, std::span<const ir::Vec4> pixels) {
    ByteString padded;
    BytePicks picks;
    for (const ir::Vec4& pixel : pixels) {
        for (const int byte : byte_range(int(padded.size()) * 4, format.bytes)) picks.push_back(byte);
        for (int first = 0; first < format.words(); first += 4) {
            const ir::Words words = stages::emit_pack(format, pixel, first);
            padded.insert(padded.end(), words.begin(), words.begin() + std::min(4, format.words() - first));
        }
    }
    return pick_bytes(padded, picks);
}

std::vector<ir::Vec4> unpack_pixels(const Format& format, const ByteString& bytes, int count) {
    std::vector<ir::Vec4> pixels(count);
    for (int i = 0; i < count; ++i)
        pixels[i] = stages::emit_unpack(format, pick_bytes(bytes, byte_range(i * format.bytes, format.bytes)));
    return pixels;
}

ByteString recode(Conversion conversion, const ByteString& source) {
    if (conversion.source.is_integer() != conversion.target.is_integer())
        conversion = {with_integers_as_floats(conversion.source), with_integers_as_floats(conversion.target)};
    std::vector<ir::Vec4> pixels = unpack_pixels(conversion.source, source, conversion.pixels_per_item());
    for (ir::Vec4& pixel : pixels)
        for (ir::F32& channel : pixel) channel = adapt_integer(conversion, channel);
    return pack_pixels(conversion.target, pixels);
}

// The picks that make an item, if channels only change places.
std::optional<BytePicks> find_permutation(const Conversion& conversion) {
    const auto& [source, target] = conversion;
    if (source.type != target.type) return std::nullopt;
    BytePicks picks(size_t(target.bytes) * conversion.pixels_per_item(), kZeroByte);
    for (int i = 0; i < 4; ++i) {
        const Channel from = source.channels[i], to = target.channels[i];
        if (!stages::is_stored(target, i) || from.bits == 0) continue;
        if (from.bits != to.bits || (from.bits | from.offset | to.offset) % 8 != 0) return std::nullopt;
        for (int pixel = 0; pixel < conversion.pixels_per_item(); ++pixel)
            std::iota(&picks[pixel * target.bytes + to.offset / 8],
                      &picks[pixel * target.bytes + to.offset / 8] + to.bits / 8,
                      pixel * source.bytes + from.offset / 8);
    }
    return picks;
}

ByteString permute(const Conversion& conversion, const ByteString& source, const BytePicks& picks) {
    constexpr int kAlpha = 3;
    ByteString result = pick_bytes(source, picks);
    if (conversion.source.channels[kAlpha].bits > 0 || !stages::is_stored(conversion.target, kAlpha)) return result;
    const ir::Vec4 opaque{0.0F, 0.0F, 0.0F, stages::emit_absent_channel(conversion.target, kAlpha)};
    const ByteString alphas = pack_pixels(conversion.target, std::vector(conversion.pixels_per_item(), opaque));
    for (size_t i = 0; i < result.size(); ++i) result[i] = result[i] | alphas[i];
    return result;
}

}  // namespace

int Conversion::pixels_per_item() const { return 4 / std::gcd(4, std::gcd(int{source.bytes}, int{target.bytes})); }

std::vector<ir::Vec4> emit_load_pixels(const Format& format, ir::Ptr base, int pixels_per_item) {
    return unpack_pixels(format, load_item_bytes(base, format.bytes * pixels_per_item), pixels_per_item);
}

void emit_store_pixels(const Format& format, ir::Ptr base, std::span<const ir::Vec4> pixels) {
    store_item_bytes(base, pack_pixels(format, pixels));
}

void emit_conversion(const Conversion& conversion) {
    const ir::Ptr from = ir::load_pointer(ir::arguments() + offsetof(ConversionArguments, source));
    const ir::Ptr to = ir::load_pointer(ir::arguments() + offsetof(ConversionArguments, target));
    const ByteString source = load_item_bytes(from, conversion.source.bytes * conversion.pixels_per_item());
    const std::optional<BytePicks> picks = find_permutation(conversion);
    store_item_bytes(to, picks ? permute(conversion, source, *picks) : recode(conversion, source));
}

}  // namespace rastrum::engine

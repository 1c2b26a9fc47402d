// PNG (ISO/IEC 15948), with strips of rows compressed side by side. libpng can use only zlib, on one thread, which
// takes longer than rendering the picture does; ISA-L's deflate is over ten times as fast. Each strip ends on a byte,
// with a flush, so the strips join into one zlib stream (RFC 1950).
#include "toolkit/output/png_writer.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <string_view>

#include "base/workers.h"
#include "toolkit/support/check.h"

namespace rastrum::output {
namespace {

constexpr size_t kStripBytes = 128 << 10;
constexpr uint8_t kFilterUp = 2;  // on rendered pictures it compresses as well as Paeth's

void append_big_endian(Bytes& bytes, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(uint8_t(value >> shift));
}

Bytes big_endian(std::initializer_list<uint32_t> values) {
    Bytes bytes;
    for (const uint32_t value : values) append_big_endian(bytes, value);
    return bytes;
}

void append_chunk(Bytes& file, std::string_view type, std::span<const uint8_t> data) {
    append_big_endian(file, uint32_t(data.size()));
    const size_t start = file.size();
    file.insert(file.end(), type.begin(), type.end());
    file.insert(file.end(), data.begin(), data.end());
    append_big_endian(file, crc32_gzip_refl(0, &file[start], file.size() - start));
}

Bytes png_heading(const PngLayout& layout) {
    Bytes file{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    Bytes header = big_endian({uint32_t(layout.width), uint32_t(layout.height)});
    const uint8_t color_type = layout.channels == 1 ? 0 : layout.channels == 3 ? 2 : 6;
    for (const int field : {layout.bits, int{color_type}, 0, 0, 0}) header.push_back(uint8_t(field));
    append_chunk(file, "IHDR", header);
    if (layout.srgb) append_chunk(file, "sRGB", Bytes{0});
    if (layout.gamma) append_chunk(file, "gAMA", big_endian({uint32_t(std::lround(100000 / *layout.gamma))}));
    for (const auto& [keyword, text] : layout.notes) {
        Bytes note(keyword.c_str(), keyword.c_str() + keyword.size() + 1);
        note.insert(note.end(), text.begin(), text.end());
        append_chunk(file, "tEXt", note);
    }
    return file;
}

struct PngStrip {
    Bytes chunk;
    uint32_t checksum = 0;
    size_t plain_size = 0;
};

// One thread's working memory.
class StripCompressor {
public:
    StripCompressor(size_t row_bytes, int rows)
        : row_bytes_(row_bytes),
          row_(row_bytes + kPngRowSlack),
          above_(row_.size()),
          plain_((row_bytes + 1) * rows),
          packed_(new uint8_t[packed_room()]) {}

    PngStrip compress(int first, int end, bool is_last, FunctionRef<void(int, uint8_t*)> fill_row) {
        std::fill(above_.begin(), above_.end(), 0);
        if (first > 0) fill_row(first - 1, above_.data());
        for (int y = first; y < end; ++y) {
            fill_row(y, row_.data());
            uint8_t* line = &plain_[(row_bytes_ + 1) * (y - first)];
            *line = kFilterUp;
            std::transform(row_.data(), row_.data() + row_bytes_, above_.data(), line + 1, std::minus<uint8_t>());
            row_.swap(above_);
        }
        PngStrip strip{.plain_size = (row_bytes_ + 1) * (end - first)};
        strip.checksum = isal_adler32(1, plain_.data(), strip.plain_size);
        append_chunk(strip.chunk, "IDAT", deflated(strip.plain_size, is_last));
        return strip;
    }

private:
    size_t packed_room() const { return plain_.size() + plain_.size() / 8 + 1024; }

    std::span<const uint8_t> deflated(size_t size, bool is_last) {
        isal_deflate_stateless_init(&stream_);
        stream_.level = 2;
        stream_.level_buf = tables_.data();
        stream_.level_buf_size = uint32_t(tables_.size());
        stream_.flush = is_last ? NO_FLUSH : FULL_FLUSH;
        stream_.end_of_stream = is_last;
        stream_.next_in = plain_.data();
        stream_.avail_in = uint32_t(size);
        stream_.next_out = packed_.get();
        stream_.avail_out = uint32_t(packed_room());
        if (const int status = isal_deflate_stateless(&stream_); status != COMP_OK)
            detail::fail({"cannot make a PNG: compression failed with status ", status});
        return {packed_.get(), stream_.total_out};
    }

    size_t row_bytes_;
    Bytes row_, above_, plain_, tables_ = Bytes(ISAL_DEF_LVL2_MEDIUM);
    std::unique_ptr<uint8_t[]> packed_;
    isal_zstream stream_{};
};

}  // namespace

Bytes make_png(const PngLayout& layout, int threads, FunctionRef<void(int y, uint8_t* row)> fill_row) {
    const int rows = std::min(layout.height, int(std::max<size_t>(8, kStripBytes / layout.row_bytes())));
    std::vector<PngStrip> strips((layout.height + rows - 1) / rows);
    std::vector<std::unique_ptr<StripCompressor>> compressors(threads);
    parallel_for(strips.size(), threads, [&](size_t index, int thread) {
        if (!compressors[thread]) compressors[thread] = std::make_unique<StripCompressor>(layout.row_bytes(), rows);
        const int first = int(index) * rows, end = std::min(first + rows, layout.height);
        strips[index] = compressors[thread]->compress(first, end, end == layout.height, fill_row);
    });

    Bytes file = png_heading(layout);
    append_chunk(file, "IDAT", Bytes{0x78, 0x01});
    uLong checksum = 1;
    for (const PngStrip& strip : strips) {
        file.insert(file.end(), strip.chunk.begin(), strip.chunk.end());
        checksum = adler32_combine(checksum, strip.checksum, z_off_t(strip.plain_size));
    }
    append_chunk(file, "IDAT", big_endian({uint32_t(checksum)}));
    append_chunk(file, "IEND", {});
    return file;
}

}  // namespace rastrum::output

// PLY's container: a header that declares elements, and then each element's rows, as text or binary.
#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "toolkit/model/input/scanner.h"

namespace rastrum::model {

enum class PlyType : uint8_t { int8, uint8, int16, uint16, int32, uint32, float32, float64 };
enum class PlyEncoding { ascii, little_endian, big_endian };

constexpr size_t size_of(PlyType type) { return std::array{1, 1, 2, 2, 4, 4, 4, 8}[size_t(type)]; }

struct PlyProperty {
    std::string name;
    PlyType type = PlyType::uint8;
    bool is_list = false;
    PlyType count_type = PlyType::uint8;
};

// Rows that one thread reads.
struct PlyBlock {
    Source bytes;
    size_t first = 0, count = 0;
    size_t lines_before = 0;  // of text that belongs to earlier elements
};

struct PlyElement {
    std::string name;
    size_t count = 0;
    std::vector<PlyProperty> properties;
    std::vector<PlyBlock> blocks;
    // In place of blocks, if each row is just a byte of 3 and three little-endian indices of 32 bits, as in most large
    // files.
    SharedArray<uint32_t> plain_triangles;
};

struct PlyFile {
    PlyEncoding encoding = PlyEncoding::ascii;
    std::vector<PlyElement> elements;
    std::vector<std::string> texture_files;
    bool has_surplus = false;  // whether whole rows could follow the last element

    // Reads the header and finds the blocks. Throws if the file is too short for them.
    explicit PlyFile(const Source& file);
};

template <bool kBigEndian>
class BinaryValues {
public:
    explicit BinaryValues(const PlyBlock& block) : source_(block.bytes), bytes_(source_.text()) {}

    void start_row() {}
    void end_row() {}
    bool has_more() const { return true; }
    [[gnu::always_inline]] double next(PlyType type) { return decode(take(size_of(type)), type); }
    [[noreturn]] void reject(const std::string& cause) const { source_.reject(cause); }

    [[gnu::always_inline]] static double decode(const char* bytes, PlyType type) {
        switch (type) {
            case PlyType::int8: return load<int8_t>(bytes);
            case PlyType::uint8: return load<uint8_t>(bytes);
            case PlyType::int16: return load<int16_t>(bytes);
            case PlyType::uint16: return load<uint16_t>(bytes);
            case PlyType::int32: return load<int32_t>(bytes);
            case PlyType::uint32: return load<uint32_t>(bytes);
            case PlyType::float32: return load<float>(bytes);
            default: return load<double>(bytes);
        }
    }

private:
    template <class Number>
    static Number load(const char* bytes) {
        std::array<char, sizeof(Number)> own{};
        std::memcpy(own.data(), bytes, own.size());
        if (kBigEndian) std::reverse(own.begin(), own.end());
        return std::bit_cast<Number>(own);
    }

    [[noreturn, gnu::noinline]] void reject_change() const { reject("it changed while it was being read"); }

    [[gnu::always_inline]] const char* take(size_t size) {
        if (size > bytes_.size() - at_) reject_change();
        return bytes_.data() + std::exchange(at_, at_ + size);
    }

    const Source& source_;
    std::string bytes_;
    size_t at_ = 0;
};

// Each row is a line.
class TextValues {
public:
    explicit TextValues(const PlyBlock& block) : scanner_(block.bytes) {
        for (size_t i = 0; i < block.lines_before && scanner_.skip_to_word(); ++i) scanner_.skip_line();
    }

    void start_row() { scanner_.skip_to_word(); }
    void end_row() {
        if (scanner_.has_word()) reject("the line has more values than the header declares");
        scanner_.skip_line();
    }
    bool has_more() { return scanner_.has_word(); }
    double next(PlyType /*type*/) { return scanner_.number(); }
    [[noreturn]] void reject(const std::string& cause) const { scanner_.reject(cause); }

private:
    Scanner scanner_;
};

// Calls `read(values, row)` for each row of a block. It must take all of the row's values.
template <class Read>
void for_each_row(PlyEncoding encoding, const PlyBlock& block, const Read& read) {
    const auto read_all = [&](auto&& values) {
        for (size_t row = block.first; row < block.first + block.count; ++row) {
            values.start_row();
            read(values, row);
            values.end_row();
        }
    };
    if (encoding == PlyEncoding::ascii) return read_all(TextValues(block));
    if (encoding == PlyEncoding::big_endian) return read_all(BinaryValues<true>(block));
    read_all(BinaryValues<false>(block));
}

template <class Values>
size_t list_length(Values& values, const PlyProperty& property) {
    const double count = values.next(property.count_type);
    if (!(count >= 0 && count <= INT32_MAX)) values.reject("a list's length is out of range");
    return size_t(int32_t(count));
}

// Blender has declared lists of vertices' own that it then did not write.
template <class Values>
void skip_list(Values& values, const PlyProperty& property) {
    if (!values.has_more()) return;
    for (size_t left = list_length(values, property); left > 0; --left) values.next(property.type);
}

}  // namespace rastrum::model

#include "toolkit/model/formats/ply_rows.h"

#include <atomic>

#include "toolkit/model/model.h"
#include "toolkit/support/array.h"
#include "toolkit/support/check.h"
#include "toolkit/support/text.h"

namespace rastrum::model {
namespace {

constexpr size_t kMaxPlyHeaderBytes = size_t{1} << 18, kPlyBlockBytes = size_t{256} << 10, kPlainTriangleBytes = 13;

PlyType ply_type(std::string_view word, const Scanner& scanner) {
    constexpr std::array<std::string_view, 16> kNames{"char",  "uchar",  "short",   "ushort", "int",   "uint",
                                                      "float", "double", "int8",    "uint8",  "int16", "uint16",
                                                      "int32", "uint32", "float32", "float64"};
    const auto* const found = std::find(kNames.begin(), kNames.end(), detail::lower_case(word));
    if (found == kNames.end()) scanner.reject(in_quotes(word) + " is no type of PLY");
    return PlyType((found - kNames.begin()) % 8);
}

PlyProperty read_ply_property(Scanner& scanner) {
    PlyProperty property;
    std::string_view type = scanner.word();
    property.is_list = type == "list";
    if (property.is_list) {
        property.count_type = ply_type(scanner.word(), scanner);
        type = scanner.word();
    }
    property.type = ply_type(type, scanner);
    property.name = detail::lower_case(scanner.word());
    return property;
}

PlyEncoding read_ply_encoding(Scanner& scanner) {
    const std::string_view word = scanner.word();
    if (word == "binary_little_endian") return PlyEncoding::little_endian;
    if (word == "binary_big_endian") return PlyEncoding::big_endian;
    if (word != "ascii") scanner.reject(in_quotes(word) + " is no format of PLY");
    return PlyEncoding::ascii;
}

// Old exporters write comments without the keyword, so unknown lines are passed over.
void read_ply_header(const Source& header, PlyFile& ply) {
    Scanner scanner(header);
    scanner.for_each_line([&] {
        const std::string keyword = detail::lower_case(scanner.word());
        if (keyword == "format") {
            ply.encoding = read_ply_encoding(scanner);
        } else if (keyword == "element") {
            const std::string name = detail::lower_case(scanner.word());
            const double count = scanner.number();
            if (!(count >= 0 && count <= kMaxSourceBytes)) scanner.reject("the count is out of range");
            ply.elements.push_back({name, size_t(count)});
        } else if (keyword == "property") {
            if (ply.elements.empty()) scanner.reject("a property must follow an element");
            ply.elements.back().properties.push_back(read_ply_property(scanner));
        } else if (keyword == "comment" && detail::lower_case(scanner.word()) == "texturefile") {
            ply.texture_files.emplace_back(scanner.rest_of_line());
        } else if (keyword.starts_with("element") || keyword.starts_with("property")) {
            scanner.reject(in_quotes(keyword) + " is no keyword of PLY");
        }
    });
    std::erase_if(ply.elements, [](const PlyElement& element) { return element.properties.empty(); });
}

// Binary data may start with a line feed, so the first line tells how lines end.
size_t ply_header_size(const Source& file) {
    const std::string start = file.slice(0, kMaxPlyHeaderBytes).text();
    const size_t first_end = start.find_first_of("\r\n"), magic = start.find_first_not_of(" \t\r\n");
    if (first_end == start.npos || magic == start.npos || detail::lower_case(start.substr(magic, 3)) != "ply")
        file.reject("it is not PLY: it does not start with \"ply\"");
    const char line_end = start[first_end] == '\r' && start[first_end + 1] != '\n' ? '\r' : '\n';
    const size_t end = start.find(line_end, start.find("end_header"));
    if (end == start.npos) file.reject("it is cut short: \"end_header\" is missing");
    return end + 1;
}

[[noreturn]] void fail_short(const PlyElement& element, size_t held) {
    detail::fail(
        {"it is cut short: it declares ", element.count, " of ", in_quotes(element.name), ", and holds ", held});
}

void find_text_blocks(const Source& body, PlyFile& ply) {
    const std::vector<Source> pieces = split_at_lines(body);
    std::vector<size_t> lines(pieces.size());
    for_each_task(pieces.size(), [&](size_t i) {
        size_t count = 0;
        Scanner(pieces[i]).for_each_line([&] { ++count; });
        lines[i] = count;
    });
    size_t piece = 0, used = 0;
    for (PlyElement& element : ply.elements) {
        for (size_t row = 0; row < element.count;) {
            if (piece == pieces.size()) fail_short(element, row);
            const size_t count = std::min(lines[piece] - used, element.count - row);
            element.blocks.push_back({pieces[piece], row, count, used});
            row += count;
            used = (used + count) % std::max<size_t>(lines[piece], 1);
            if (used == 0) ++piece;
        }
    }
    ply.has_surplus =
        std::any_of(lines.begin() + ptrdiff_t(piece), lines.end(), [](size_t count) { return count > 0; });
}

// The offset after the row that starts at `at`, or more than the size of `bytes` if they end first.
template <bool kBigEndian>
size_t end_of_row(std::string_view bytes, size_t at, const PlyElement& element) {
    for (const PlyProperty& property : element.properties) {
        size_t count = 1;
        if (property.is_list) {
            if (at + size_of(property.count_type) > bytes.size()) return SIZE_MAX;
            const double length = BinaryValues<kBigEndian>::decode(bytes.data() + at, property.count_type);
            if (!(length >= 0 && length <= INT32_MAX)) detail::fail({"a list's length is out of range"});
            count = size_t(int32_t(length));
            at += size_of(property.count_type);
        }
        at += count * size_of(property.type);
    }
    return at;
}

// The whole rows, from `first` on, in the next `window` bytes.
template <bool kBigEndian>
PlyBlock next_binary_block(const Source& rest, size_t window, const PlyElement& element, size_t first) {
    const auto& properties = element.properties;
    const size_t most = element.count - first;
    if (std::none_of(properties.begin(), properties.end(), [](const PlyProperty& p) { return p.is_list; })) {
        const size_t row_size = end_of_row<kBigEndian>({}, 0, element);
        const size_t count = std::min(most, std::min(window, rest.size()) / row_size);
        return {rest.slice(0, count * row_size), first, count};
    }
    const std::string bytes = rest.slice(0, window).text();
    size_t size = 0, count = 0;
    for (size_t end = 0; count < most && (end = end_of_row<kBigEndian>(bytes, size, element)) <= bytes.size(); ++count)
        size = end;
    return {rest.slice(0, size), first, count};
}

// Rows of one known size are read on all threads, where rows in general must be walked one after another. The indices
// are checked with the mesh.
bool read_plain_triangles(const Source& rest, PlyElement& element) {
    const PlyProperty& list = element.properties[0];
    if (element.name != "face" || element.properties.size() > 1 || !list.is_list || size_of(list.count_type) != 1 ||
        (list.type != PlyType::int32 && list.type != PlyType::uint32) ||
        rest.size() < element.count * kPlainTriangleBytes)
        return false;
    check_mesh_size(0, element.count);
    const Array<uint32_t> indices(3 * element.count);
    std::atomic<bool> is_plain = true;
    for_each_range(element.count, kPlyBlockBytes / kPlainTriangleBytes, [&](size_t first, size_t end) {
        if (!is_plain) return;
        const std::string bytes = rest.slice(first * kPlainTriangleBytes, (end - first) * kPlainTriangleBytes).text();
        uint32_t* corners = &indices[3 * first];
        for (const char *row = bytes.data(), *last = row + bytes.size(); row < last;
             row += kPlainTriangleBytes, corners += 3) {
            if (row[0] != 3) return void(is_plain = false);
            std::memcpy(corners, row + 1, kPlainTriangleBytes - 1);
        }
    });
    if (is_plain) element.plain_triangles = indices;
    return is_plain;
}

template <bool kBigEndian>
void find_binary_blocks(Source rest, PlyFile& ply) {
    for (PlyElement& element : ply.elements) {
        if (!kBigEndian && read_plain_triangles(rest, element)) {
            rest = rest.slice(element.count * kPlainTriangleBytes);
            continue;
        }
        for (size_t row = 0, window = kPlyBlockBytes; row < element.count;) {
            const PlyBlock block = next_binary_block<kBigEndian>(rest, window, element, row);
            if (block.count == 0 && window >= rest.size()) fail_short(element, row);
            window = block.count == 0 ? 4 * window : kPlyBlockBytes;
            row += block.count;
            rest = rest.slice(block.bytes.size());
            element.blocks.push_back(block);
        }
    }
    ply.has_surplus = rest.size() > 2;
}

}  // namespace

PlyFile::PlyFile(const Source& file) {
    const Source text = file.as_text();
    const size_t header_size = ply_header_size(text);
    read_ply_header(text.slice(0, header_size), *this);
    const Source body = text.slice(header_size);
    if (encoding == PlyEncoding::ascii) find_text_blocks(body, *this);
    if (encoding == PlyEncoding::little_endian) find_binary_blocks<false>(body, *this);
    if (encoding == PlyEncoding::big_endian) find_binary_blocks<true>(body, *this);
}

}  // namespace rastrum::model

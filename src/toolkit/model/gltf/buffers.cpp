#include "toolkit/model/gltf/buffers.h"

#include <meshoptimizer.h>

#include "base/text.h"
#include "toolkit/model/input/paths.h"
#include "toolkit/model/input/scanner.h"

namespace rastrum::model {
namespace {

std::vector<char> decode_base64(std::string_view text, const Json& uri) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int8_t, 256> values{};
    values.fill(-1);
    for (size_t i = 0; i < kDigits.size(); ++i) values[uint8_t(kDigits[i])] = int8_t(i);
    std::vector<char> bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    uint32_t bits = 0, held = 0;
    for (const uint8_t letter : text) {
        if (letter == '=' || letter <= ' ') continue;
        if (values[letter] < 0) uri.reject("is not valid base64");
        bits = bits << 6 | uint8_t(values[letter]);
        if ((held += 6) >= 8) bytes.push_back(char(bits >> (held -= 8)));
    }
    return bytes;
}

template <class Stored, class Number>
void convert_components(const char* bytes, size_t stride, size_t width, float unit, std::span<Number> numbers) {
    for (size_t i = 0; i < numbers.size(); bytes += stride) {
        for (size_t k = 0; k < width; ++k, ++i) {
            Stored stored{};
            std::memcpy(&stored, bytes + k * sizeof stored, sizeof stored);
            numbers[i] = Number(stored);  // NOLINT(bugprone-signed-char-misuse): it is a number
            if constexpr (std::is_floating_point_v<Number>)
                if (unit != 1) numbers[i] = std::max(numbers[i] / unit, -1.0f);
        }
    }
}

// Calls `visit` with a value of the type. Indices, which are read as integers, have no sign.
template <class Number, class Visit>
void visit_component_type(const Json& type, const Visit& visit) {
    const size_t code = type.count();
    if (code == 5121) return visit(uint8_t{});
    if (code == 5123) return visit(uint16_t{});
    if (code == 5125) return visit(uint32_t{});
    if constexpr (std::is_floating_point_v<Number>) {
        if (code == 5120) return visit(int8_t{});
        if (code == 5122) return visit(int16_t{});
        if (code == 5126) return visit(float{});
    }
    type.reject(std::to_string(code) + " is not allowed here");
}

}  // namespace

std::optional<Source> decode_data_uri(const Json& uri, const std::string& file) {
    const std::string_view text = uri.text();
    const size_t comma = text.find(',');
    if (!text.starts_with("data:") || comma == text.npos) return std::nullopt;
    if (text.substr(0, comma).ends_with(";base64")) return Source(file, decode_base64(text.substr(comma + 1), uri));
    const std::string bytes = decode_percents(text.substr(comma + 1));
    return Source(file, std::vector<char>(bytes.begin(), bytes.end()));
}

GltfBuffers::GltfBuffers(const Json& root, const Source& file, Source binary)
    : file_(file),
      binary_(std::move(binary)),
      buffers_(root["buffers"].items()),
      views_(root["bufferViews"].items()),
      accessors_(root["accessors"].items()),
      bytes_read_(file.size()) {}

void GltfBuffers::charge(size_t bytes, const Json& cause) {
    constexpr size_t kAlwaysAllowed = size_t{256} << 20, kMostGrowth = 256;
    bytes_made_ += bytes;
    if (bytes > Memory::kMaxSize || bytes_made_ > kAlwaysAllowed + kMostGrowth * bytes_read_)
        cause.reject("asks for " + std::to_string(bytes_made_) + " bytes in all, too many for a file of this size");
}

Source GltfBuffers::load_buffer(const Json& buffer) {
    const Json uri = buffer["uri"];
    if (!uri && binary_.size() == 0) uri.reject("is missing");
    if (!uri) return binary_;
    if (const std::optional<Source> bytes = decode_data_uri(uri, file_.name())) return *bytes;
    const std::string reference = path_in_uri(uri.text(), file_.name());
    const std::optional<std::string> path = find_file(file_.name(), reference);
    if (!path) uri.reject("the file " + reference + why_missing(reference));
    Source bytes = Source::open(*path);
    bytes_read_ += bytes.size();
    files_.push_back(*path);
    return bytes;
}

const Source& GltfBuffers::buffer(const Json& index) {
    const auto [entry, is_new] = loaded_buffers_.try_emplace(index.index(buffers_.size()));
    if (!is_new) return entry->second;
    const Json length = buffers_[entry->first]["byteLength"];
    const Source& bytes = entry->second = load_buffer(buffers_[entry->first]);
    if (bytes.size() < length.count())
        length.reject("is " + std::to_string(length.count()) + ", but " + bytes.name() + " is cut short, at " +
                      std::to_string(bytes.size()));
    return bytes;
}

Source GltfBuffers::range(const Json& view) {
    const size_t length = view["byteLength"].count();
    Source bytes = buffer(view["buffer"]).slice(view["byteOffset"].count(0), length);
    if (bytes.size() < length) view.reject("reaches past the end of its buffer");
    return bytes;
}

// The library checks its streams, but only asserts the rules for their sizes.
Source GltfBuffers::decompress(const Json& meshopt) {
    const size_t count = meshopt["count"].count(), stride = meshopt["byteStride"].count();
    const std::string_view mode = meshopt["mode"].text(), filter = meshopt["filter"].text("NONE");
    const bool is_index = (stride == 2 || stride == 4) && filter == "NONE";
    const bool is_attribute = stride > 0 && stride <= 256 && stride % 4 == 0;
    int (*decode)(void*, size_t, size_t, const unsigned char*, size_t) = nullptr;
    if (mode == "ATTRIBUTES" && is_attribute) decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES" && is_index && count % 3 == 0) decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES" && is_index) decode = meshopt_decodeIndexSequence;
    if (!decode) meshopt.reject("has a mode that does not suit its count and stride");
    charge(count * stride, meshopt);
    const std::string stream = range(meshopt).text();
    const Array<char> bytes(count * stride);
    char* const data = bytes.values().data();
    if (decode(data, count, stride, reinterpret_cast<const unsigned char*>(stream.data()), stream.size()) != 0)
        meshopt.reject("is damaged");
    if (filter == "OCTAHEDRAL" && stride <= 8)
        meshopt_decodeFilterOct(data, count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(data, count, stride);
    else if (filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(data, count, stride);
    else if (filter != "NONE")
        meshopt.reject("has a filter that does not suit its stride");
    return {file_.name(), bytes};
}

Source GltfBuffers::view(const Json& index) {
    const auto [entry, is_new] = loaded_views_.try_emplace(index.index(views_.size()));
    if (!is_new) return entry->second;
    const Json meshopt = views_[entry->first].extension("EXT_meshopt_compression");
    return entry->second = meshopt ? decompress(meshopt) : range(views_[entry->first]);
}

size_t GltfBuffers::width_of(const Json& accessor) {
    const std::string_view type = accessor["type"].text();
    if (!lists("SCALAR,VEC2,VEC3,VEC4,MAT4", type)) accessor["type"].reject(in_quotes(type) + " is not allowed here");
    return type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type[3] - '0';
}

float GltfBuffers::unit_of(const Json& accessor) {
    float unit = 1;
    if (accessor["normalized"].flag(false))
        visit_component_type<float>(accessor["componentType"], [&]<class Stored>(Stored /*type*/) {
            if (std::is_integral_v<Stored>) unit = float(std::numeric_limits<Stored>::max());
        });
    return unit;
}

template <class Number>
Array<Number> GltfBuffers::read_elements(const Json& where, const Json& type, size_t count, size_t width) {
    const Json view_index = where["bufferView"];
    const Source bytes = view_index ? view(view_index).slice(where["byteOffset"].count(0)) : Source();
    charge(count * width * sizeof(Number), where);
    Array<Number> numbers(count * width);
    if (!view_index || count == 0) return numbers;
    const float unit = unit_of(type);
    visit_component_type<Number>(type["componentType"], [&]<class Stored>(Stored /*type*/) {
        const size_t size = width * sizeof(Stored),
                     stride = std::max(size, views_[view_index.count()]["byteStride"].count(0));
        if (bytes.size() < size || (bytes.size() - size) / stride < count - 1)
            where.reject("reaches past the end of its buffer view");
        if (std::is_same_v<Stored, Number> && stride == size)
            return bytes.read(0, numbers.values().data(), count * size);
        for_each_range(count, kValuesPerTask / 8, [&](size_t begin, size_t end) {
            convert_components<Stored>(bytes.slice(begin * stride, (end - begin) * stride).text().data(), stride, width,
                                       unit, numbers.values().subspan(begin * width, (end - begin) * width));
        });
    });
    return numbers;
}

template <class Number>
Array<Number> GltfBuffers::read(const Json& accessor) {
    const size_t count = accessor["count"].count(), width = width_of(accessor);
    Array<Number> numbers = read_elements<Number>(accessor, accessor, count, width);
    const Json sparse = accessor["sparse"];
    if (!sparse) return numbers;
    const size_t changes = sparse["count"].count();
    const Array<uint32_t> places = read_elements<uint32_t>(sparse["indices"], sparse["indices"], changes, 1);
    const Array<Number> values = read_elements<Number>(sparse["values"], accessor, changes, width);
    for (size_t i = 0; i < changes; ++i) {
        if (places[i] >= count) sparse.reject("has an index that is out of range");
        std::copy_n(&values[i * width], width, &numbers[places[i] * width]);
    }
    return numbers;
}

SharedArray<float> GltfBuffers::floats(const Json& index, size_t width) {
    if (width_of(accessor(index)) != width)
        index.reject("must be an accessor with " + std::to_string(width) + " numbers in each element");
    const auto [entry, is_new] = floats_.try_emplace(index.index(accessors_.size()));
    if (is_new) entry->second = read<float>(accessor(index));
    return entry->second;
}

SharedArray<uint32_t> GltfBuffers::indices(const Json& index) {
    const auto [entry, is_new] = indices_.try_emplace(index.index(accessors_.size()));
    if (is_new) entry->second = read<uint32_t>(accessor(index));
    return entry->second;
}

}  // namespace rastrum::model

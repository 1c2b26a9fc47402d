#include <cstring>
#include <filesystem>

#include "base/settings.h"
#include "base/workers.h"
#include "toolkit/scene_file/colors.h"
#include "toolkit/scene_file/keyframes.h"
#include "toolkit/scene_file/noise.h"
#include "toolkit/scene_file/shapes.h"
#include "toolkit/support/file.h"

namespace rastrum::scene_file {
namespace {

constexpr int kMaxVolumeSide = 2048;

struct RawLayout {
    size_t type = 0;
    bool big_endian = false;
    int header_bytes = 0;
};

template <class Stored>
std::vector<float> raw_values(const std::string& path, size_t count, const RawLayout& layout) {
    const size_t needed = layout.header_bytes + count * sizeof(Stored);
    std::error_code unreadable;
    if (const uintmax_t size = std::filesystem::file_size(path, unreadable); !unreadable && size != needed)
        detail::fail({path, " has ", size, " bytes, and these cells of this type need ", needed});
    std::vector<uint8_t> bytes = detail::read_file(path);
    bytes.resize(needed);
    std::vector<float> values(count);
    for (size_t i = 0; i < count; ++i) {
        uint8_t* const first = &bytes[layout.header_bytes + i * sizeof(Stored)];
        if (layout.big_endian) std::reverse(first, first + sizeof(Stored));
        Stored stored{};
        std::memcpy(&stored, first, sizeof(Stored));
        values[i] = float(stored);
    }
    return values;
}

// A cloud, which thins to nothing on the ball that fits the box.
std::vector<float> cloud_values(const Value& value, glm::ivec3 cells, Source& source) {
    Noise noise;
    read(value, noise.fields());
    source.spend(0, noise.steps() * cells.x * cells.y * cells.z);
    std::vector<float> values(size_t(cells.x) * cells.y * cells.z);
    parallel_for(size_t(cells.y) * cells.z, thread_count(), [&](size_t row, int /*thread*/) {
        const size_t y = row % cells.y, z = row / cells.y;
        for (int x = 0; x < cells.x; ++x) {
            const Vec3 place = (Vec3(x, y, z) + 0.5) / Vec3(cells);
            const double thickness = 1 - glm::smoothstep(0.15, 0.5, glm::length(place - 0.5));
            values[row * cells.x + x] = thickness > 0 ? float(noise.at(place) * thickness) : 0;
        }
    });
    return values;
}

std::vector<Volume::Stop> read_transfer(const Value& value, Source& source) {
    std::vector<Volume::Stop> stops;
    for (const auto& entry : by_number(value)) {
        Volume::Stop stop{float(entry.first)};
        read(*entry.second,
             {{"color", stop.color, in(source, linear_rgb)}, required({"density", stop.density, not_negative})});
        stops.push_back(stop);
    }
    return stops;
}

// The stops are written in the data's own units. Both are brought to the range from 0 to 1, and a gap in the data to 0.
void normalize_volume(std::vector<float>& values, std::vector<Volume::Stop>& stops) {
    double low = std::numeric_limits<double>::infinity(), high = -low;
    for (const float value : values) {
        if (!std::isfinite(value)) continue;
        low = std::min<double>(low, value);
        high = std::max<double>(high, value);
    }
    if (low > high) detail::fail({"the volume has no finite value"});
    const double scale = high > low ? 1 / (high - low) : 1;
    for (float& value : values) value = std::isfinite(value) ? float((value - low) * scale) : 0;
    for (Volume::Stop& stop : stops) stop.value = float(std::clamp((stop.value - low) * scale, -1e9, 1e9));
}

}  // namespace

Geometry read_volume(const Value& value, Source& source) {
    using V = const Value&;
    Volume volume;
    RawLayout layout;
    std::vector<float> values;
    size_t count = 0;
    const auto read_cells = [&](V v) {
        const std::vector<int> sides =
            v.is_scalar() ? std::vector(3, whole_in(v, 1, kMaxVolumeSide)) : list_of(whole(1, kMaxVolumeSide), 3, 3)(v);
        volume.cells = {sides[0], sides[1], sides[2]};
        volume.size = Vec3(volume.cells) / double(std::max({sides[0], sides[1], sides[2]}));
        count = size_t(sides[0]) * sides[1] * sides[2];
        source.spend(double(count) * sizeof(float));
    };
    static constexpr std::array kReaders{raw_values<uint8_t>, raw_values<int8_t>,   raw_values<uint16_t>,
                                         raw_values<int16_t>, raw_values<uint32_t>, raw_values<int32_t>,
                                         raw_values<float>,   raw_values<double>};
    const Fields origins{
        {"file", values, [&](V v) { return kReaders[layout.type](source.path(v), count, layout); }},
        {"values", values, [&](V v) { return list_of([](V each) { return float(number(each)); }, count, count)(v); }},
        {"noise", values, [&](V v) { return cloud_values(v, volume.cells, source); }}};
    read(value, Fields{required({"cells", read_cells}),
                       {"size", volume.size, factors3},
                       {"type", layout.type,
                        [](V v) { return word_index(v, "uint8 int8 uint16 int16 uint32 int32 float32 float64"); }},
                       {"big_endian", layout.big_endian, boolean},
                       {"header_bytes", layout.header_bytes, whole(0, 1 << 30)},
                       {"transfer", volume.transfer, in(source, read_transfer)}} +
                    origins);
    check_alternatives(value, origins, true);
    for (int axis = 0; axis < 3; ++axis) detail::check_positive(volume.size[axis], "a volume's size");
    normalize_volume(values, volume.transfer);
    if (volume.transfer.empty())
        volume.transfer = {{0.1f, {0.05f, 0.2f, 0.7f}, 0}, {1, {1, 0.9f, 0.7f}, float(20 / glm::length(volume.size))}};
    volume.values = std::move(values);
    return volume;
}

}  // namespace rastrum::scene_file

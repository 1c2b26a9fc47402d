#include "toolkit/output/data_files.h"

#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "toolkit/output/exr_writer.h"
#include "toolkit/output/npy_writer.h"
#include "toolkit/output/png_writer.h"
#include "toolkit/support/check.h"

namespace rastrum::output {
namespace {

constexpr double kMostIn16Bits = 65535;
constexpr uint32_t kMostIn24Bits = (1 << 24) - 1;

uint8_t* put_16_bits(uint8_t* to, double value) {
    const auto bits = unsigned(value * 2 + 1) / 2;
    *to++ = uint8_t(bits >> 8);
    *to++ = uint8_t(bits);
    return to;
}

// `put` writes one value's bytes, and returns their end.
template <class Value, class Put>
Bytes png_of_values(const Grid<Value>& grid, PngLayout layout, int threads, Put put) {
    layout.width = grid.width();
    layout.height = grid.height();
    return make_png(layout, threads, [&](int y, uint8_t* row) {
        for (int x = 0; x < grid.width(); ++x) row = put(row, grid(x, y));
    });
}

double depth_scale_for(const Grid<float>& depth, std::optional<double> asked) {
    float farthest = 0;
    for (const float each : depth.values())
        if (std::isfinite(each)) farthest = std::max(farthest, each);
    if (!asked) return farthest > 0 ? kMostIn16Bits / farthest : 1;
    detail::check_positive(*asked, "the depth scale");
    if (farthest * *asked >= kMostIn16Bits + 0.5)
        detail::fail({"a depth of ", detail::to_text(farthest, 3), " at a scale of ", *asked,
                      " is past a PNG's 65535; lower the scale, or write EXR or NPY"});
    return *asked;
}

std::string json_string(const std::string& text) {
    std::string quoted = "\"";
    for (const char letter : utf8::replace_invalid(text)) {
        char escape[8];
        std::snprintf(escape, sizeof escape, "\\u%04x", uint8_t(letter));
        quoted += uint8_t(letter) < ' ' || letter == '"' || letter == '\\' ? escape : std::string(1, letter);
    }
    return quoted + '"';
}

}  // namespace

Bytes depth_file(const Grid<float>& depth, FileFormat format, std::optional<double> scale, int threads) {
    if (format == FileFormat::npy) return make_npy(depth, "<f4");
    if (format == FileFormat::exr)
        return make_exr(depth.width(), depth.height(), {{"Z", ExrType::full, &depth(0, 0), sizeof(float)}});
    const double steps = depth_scale_for(depth, scale);
    const PngLayout layout{.channels = 1, .bits = 16, .notes = {{"depth_scale", detail::to_text(steps)}}};
    return png_of_values(depth, layout, threads, [&](uint8_t* to, float value) {
        return put_16_bits(to, std::isfinite(value) ? std::clamp(value * steps, 1.0, kMostIn16Bits) : 0);
    });
}

Bytes normal_file(const Grid<Float3>& normals, FileFormat format, int threads) {
    if (format == FileFormat::npy) return make_npy(normals, "<f4");
    if (format == FileFormat::exr) {
        const auto axis = [&](const char* name, int i) {
            return ExrChannel{name, ExrType::full, &normals(0, 0)[i], sizeof(Float3)};
        };
        return make_exr(normals.width(), normals.height(), {axis("R", 0), axis("G", 1), axis("B", 2)});
    }
    return png_of_values(normals, {.channels = 3, .bits = 16}, threads, [](uint8_t* to, Float3 normal) {
        const bool is_surface = glm::dot(normal, normal) > 0;
        for (int i = 0; i < 3; ++i)
            to = put_16_bits(to, is_surface ? std::clamp(normal[i] * 0.5 + 0.5, 0.0, 1.0) * kMostIn16Bits : 0);
        return to;
    });
}

Bytes object_id_file(const Grid<uint32_t>& ids, FileFormat format, int threads) {
    if (format == FileFormat::npy) return make_npy(ids, "<u4");
    if (format == FileFormat::exr)
        return make_exr(ids.width(), ids.height(), {{"id", ExrType::whole, &ids(0, 0), sizeof(uint32_t)}});
    if (const uint32_t most = *std::max_element(ids.values().begin(), ids.values().end()); most > kMostIn24Bits)
        detail::fail({"the object id ", most, " is past a PNG's ", kMostIn24Bits, "; write EXR or NPY"});
    return png_of_values(ids, {.channels = 3}, threads, [](uint8_t* to, uint32_t id) {
        for (int shift = 0; shift < 24; shift += 8) *to++ = uint8_t(id >> shift);
        return to;
    });
}

Bytes object_name_file(const Shot& shot) {
    std::string text = "{";
    for (const auto& [id, name] : shot.object_names())
        text += (text.size() > 1 ? ",\n  \"" : "\n  \"") + std::to_string(id) + "\": " + json_string(name);
    text += "\n}\n";
    return {text.begin(), text.end()};
}

}  // namespace rastrum::output

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "toolkit/output/bytes.h"

namespace rastrum::output {

struct PngLayout {
    int width = 0, height = 0;
    int channels = 3;             // grey, RGB or RGBA: 1, 3 or 4
    int bits = 8;                 // or 16, with the high byte first
    bool srgb = false;            // says that the values are sRGB, where the next says that they are a power of light
    std::optional<double> gamma;  // with neither, they are data
    std::vector<std::pair<std::string, std::string>> notes;  // keywords and their ASCII texts

    size_t row_bytes() const { return size_t(width) * channels * bits / 8; }
};

// `fill_row` is called from several threads, in any order, and for some rows twice. It may write up to
// kPngRowSlack bytes past the row's end. The file does not depend on the number of threads.
inline constexpr size_t kPngRowSlack = 64;
Bytes make_png(const PngLayout& layout, int threads, FunctionRef<void(int y, uint8_t* row)> fill_row);

}  // namespace rastrum::output

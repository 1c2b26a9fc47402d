#pragma once

#include <span>
#include <string>

#include "rastrum/image.h"
#include "toolkit/output/bytes.h"

namespace rastrum::output {

// NumPy's array file, version 1.0. `type` is that of a value's 32-bit parts: "<f4" or "<u4".
template <class Value>
Bytes make_npy(const Grid<Value>& grid, const char* type) {
    constexpr size_t kChannels = sizeof(Value) / 4, kHeaderBytes = 118;  // the data starts at a multiple of 64
    std::string header = std::string("{'descr': '") + type + "', 'fortran_order': False, 'shape': (" +
                         std::to_string(grid.height()) + ", " + std::to_string(grid.width()) +
                         (kChannels > 1 ? ", " + std::to_string(kChannels) : "") + ")}";
    header.resize(kHeaderBytes - 1, ' ');
    header = std::string("\x93NUMPY\x01\x00", 8) + char(kHeaderBytes) + '\0' + header + '\n';
    Bytes file(header.begin(), header.end());
    const auto* data = reinterpret_cast<const uint8_t*>(grid.values().data());
    file.insert(file.end(), data, data + grid.values().size_bytes());
    return file;
}

}  // namespace rastrum::output

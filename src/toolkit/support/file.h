#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace rastrum::detail {

inline constexpr size_t kMaxFileBytes = size_t{1} << 30;

std::vector<uint8_t> read_file(const std::string& name);

// A file that is already there is replaced whole or not at all. A pipe or a device is just written to.
void write_file(const std::string& name, std::span<const std::byte> bytes);

}  // namespace rastrum::detail

#pragma once

#include <cstdint>
#include <vector>

namespace rastrum::output {

using Bytes = std::vector<uint8_t>;

}  // namespace rastrum::output

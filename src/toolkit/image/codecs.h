#pragma once

#include "rastrum/image.h"

namespace rastrum::detail {

Image decode_png(std::span<const uint8_t> bytes);
Image decode_jpeg(std::span<const uint8_t> bytes);

}  // namespace rastrum::detail
